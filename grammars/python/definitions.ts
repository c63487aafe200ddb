/** The lines that would define a name which the code reads. */
import { MODULES } from './library';

const ALIASES = new Map([
  ['np', 'numpy'],
  ['pd', 'pandas'],
  ['plt', 'matplotlib.pyplot'],
]);

/** `dotted` says whether the code reads an attribute of it: a `string` or `time` alone is a variable. */
export function definingLines(name: string, dotted: boolean): [string, string][] {
  if (dotted && MODULES.has(name)) return [[`import ${name}`, '']];
  if (ALIASES.has(name)) return [[`import ${ALIASES.get(name)} as ${name}`, '']];
  return [
    [`${name} =`, ' 0'],
    [`for ${name} in`, ' x:'],
  ];
}
