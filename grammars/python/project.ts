/** The oldest Python that a project supports, from `requires-python`. */
import { satisfies, validRange } from '@renovatebot/pep440';
import { parse } from 'smol-toml';

/** The grammar tells these apart. Anything older is written as the first, anything newer as the last. */
const MINOR_VERSIONS = [7, 8, 9, 10, 11, 12, 13, 14];
const PATCH_LEVELS = Array.from({ length: 30 }, (_, patch) => patch);

export function versionInPyproject(text: string): string | null {
  const { project } = parse(text) as { project?: { 'requires-python'?: unknown } };
  const range = project?.['requires-python'];
  if (typeof range !== 'string' || !validRange(range)) return null;
  const admits = (minor: number): boolean => PATCH_LEVELS.some((patch) => satisfies(`3.${minor}.${patch}`, range));
  const oldest =
    MINOR_VERSIONS.find(admits) ?? ([15, 16, 17, 18, 19].some(admits) ? MINOR_VERSIONS.at(-1) : MINOR_VERSIONS[0]);
  return `3.${oldest}`;
}
