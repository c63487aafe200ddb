/** Lets the imports that new code needs join the file's own. */
import type { Document, Position } from '../automaton/document';
import { isBlank } from '../automaton/text';
import type { RichLanguage } from '../language/registry';
import type { Import } from '../language/writing';
import { isCommentLine } from './comments';
import type { Place } from './place';

export interface Insertion {
  at: Position;
  text: string;
}

/** Takes the standard library's imports out of the code, unless that would change what a name means. */
export function withoutImports(
  { writing }: RichLanguage,
  { outline, margin, indent, form }: Place,
  code: string,
): { code: string; lifted: Import[] } {
  const top = outline.filter(({ parent }) => parent === null);
  const clashes = ({ name, statement }: Import): boolean =>
    outline.some(
      ({ offer, parent }) =>
        offer?.names.includes(name) && offer.kind !== 'field' && (!parent || offer.kind === 'variable'),
    ) && !top.some(({ text }) => writing.standardImports(text)?.some((own) => own.statement === statement));
  const lifted: Import[] = [];
  let inString = false;
  const kept = code.split('\n').filter((line) => {
    inString = inString !== (line.split(/"""|'''/).length % 2 === 0);
    // One that stands deeper may be under a `try` or an `if`.
    const own = [margin, ...(form === 'definition' ? [margin + indent] : [])].find(
      (start) => line.startsWith(start) && /^\S/.test(line.slice(start.length)),
    );
    const imports =
      own === undefined || inString || /\((?!.*\))/.test(line) ? null : writing.standardImports(line.trim());
    if (!imports || imports.some(clashes)) return true;
    lifted.push(...imports);
    return false;
  });
  // Imports alone are what was asked for.
  if (kept.every(isBlank)) return { code, lifted: [] };
  return {
    code: kept
      .join('\n')
      .replace(/^\n+|(?<=[:{]\n)\n+/g, '')
      .trimEnd(),
    lifted,
  };
}

/** Above the place, in the order of the text. What the file imports there already is left out. */
export function importInsertions(
  language: RichLanguage,
  document: Document,
  place: Place,
  statements: string[],
): Insertion[] {
  const { writing } = language;
  const above = place.outline.filter(({ parent, lastLine }) => parent === null && lastLine <= place.cursor.line);
  const imports = above.filter(({ offer }) => offer?.kind === 'import');
  const present = imports.flatMap(({ text }) => writing.standardImports(text) ?? []).map(({ statement }) => statement);
  const insertions: Insertion[] = [];
  const lines: string[] = [];
  const endOf = (line: number): Position => ({ line, column: document.text(line).length });
  for (const statement of statements.filter((one) => !present.includes(one))) {
    const host = imports.find(({ text }) => writing.joinImport(text, statement));
    if (host) insertions.push({ at: endOf(host.lastLine), text: writing.joinImport(host.text, statement)! });
    else if (lines.length && writing.joinImport(lines.at(-1)!, statement))
      lines.push(lines.at(-1)! + writing.joinImport(lines.pop()!, statement));
    else lines.push(statement);
  }
  if (lines.length === 0) return insertions.sort((a, b) => a.at.line - b.at.line);

  const isDocstring = above.length > 0 && writing.docstringIn(above[0].text) !== null;
  const end = above.findIndex(({ offer }, index) => offer?.kind !== 'import' && !(index === 0 && isDocstring));
  const opening = above.slice(0, end < 0 ? above.length : end);
  // Among the standard library's own, or else after whatever opens the file.
  const last = opening.findLast(({ text }) => writing.standardImports(text)) ?? opening.at(-1);
  const text = lines.join('\n');
  if (last) insertions.push({ at: endOf(last.lastLine), text: `${last.offer ? '\n' : '\n\n'}${text}` });
  else {
    const line = linesOfPreamble(document, place);
    insertions.push({
      at: { line, column: 0 },
      text: `${text}\n${isBlank(document.text(line)) ? '' : '\n'}${writing.documentsAbove || (place.form === 'statements' && !place.parent) ? '' : '\n'}`,
    });
  }
  return insertions.sort((a, b) => a.at.line - b.at.line);
}

/** The first lines that must stay first: marks for the system, and comments that a blank line sets off. */
function linesOfPreamble(document: Document, { outline, cursor }: Place): number {
  let limit = Math.min(outline[0]?.line ?? Infinity, cursor.line);
  if (limit === cursor.line) while (limit > 0 && isBlank(document.text(limit))) limit--;
  let line = limit;
  while (isCommentLine(document, line - 1) && !/^#!|coding[:=]/.test(document.text(line - 1))) line--;
  return line;
}
