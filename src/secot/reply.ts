/** Finds the new code in the reply of a model that writes whole answers, and puts it where the lead would go on. */
import { isBlank, leadingSpace } from '../automaton/text';
import { TAB_AS_SPACES, withoutTabs } from '../completion/pen';
import type { Writing } from '../language/writing';
import { definedName } from './outline';
import type { GenerationRequest } from './request';
import { FENCE } from './strategies';

/** `reply` may be only the start of one. Once its code is closed, the result ends with a fence. */
export function codeIn(reply: string, { lead, depth, form }: GenerationRequest, writing: Writing): string {
  const [, block, closed] =
    /^[ \t]*```.*\n([^]*?)(?:(^[ \t]*```)|(?![^]))/m.exec(withoutTabs(reply.replaceAll('\r', ''))) ?? [];
  if (block === undefined) return '';
  const lines = block.trimEnd().split('\n');
  const nameOf = (line: string): string | undefined => definedName(writing, line);
  // Such a model mostly writes the whole function or class again.
  const owner = lead
    .split('\n')
    .flatMap((line) => nameOf(line) ?? [])
    .at(-1);
  const header = owner ? lines.findIndex((line) => nameOf(line) === owner) : -1;
  const above = header < 0 ? [] : lines.slice(0, header);
  const own = withoutEcho(
    header < 0 ? lines : afterHeader(lines.slice(header), writing),
    form === 'statements' ? lead : '',
  );
  const imports = above.filter((line) => writing.offerIn(line)?.kind === 'import');
  const helpers = form === 'body' && closed ? above.slice(above.findIndex(nameOf) >>> 0) : [];

  const parts = [
    ...atDepth(imports, depth),
    ...atDepth(own, depth),
    ...(helpers.length ? ['', ...atDepth(helpers, depth - 1)] : []),
  ];
  return `${parts.join('\n').replace(/^\n+/, '')}${closed ? `\n${FENCE}` : ''}`;
}

/** The lines after a definition's header and docstring. */
function afterHeader(lines: string[], writing: Writing): string[] {
  const body = lines.slice(lines.findIndex((line) => writing.endsHeader(line)) + 1);
  return body.slice(
    body.findIndex((_, index) => writing.docstringIn(body.slice(0, index + 1).join('\n')) !== null) + 1,
  );
}

function withoutEcho(lines: string[], lead: string): string[] {
  const known = new Set(lead.split('\n').map((line) => line.trim()));
  return lines.slice(lines.findIndex((line) => !known.has(line.trim())) >>> 0);
}

/** Moves the first line to `depth`, and the others with it, at four spaces to a level. */
function atDepth(lines: string[], depth: number): string[] {
  const margins = lines.filter((line) => !isBlank(line)).map((line) => leadingSpace(line).length);
  const scale = margins.find((margin) => margin > margins[0]) === margins[0] + 2 ? 2 : 1;
  const marginOf = (line: string): number =>
    depth * TAB_AS_SPACES.length + (leadingSpace(line).length - margins[0]) * scale;
  return lines.map((line) => (isBlank(line) ? '' : ' '.repeat(Math.max(0, marginOf(line))) + line.trim()));
}
