/** Where the code below reads a name that nothing defines, the cursor's line is a likely place to define it. */
import type { StopGate } from '../automaton/gate';
import type { Cursor } from '../automaton/site';
import { isBlank, leadingSpace } from '../automaton/text';
import { statementsAround } from '../completion/statements';
import type { OpenDocument } from './open-document';

const MAX_NAMES = 2;

/** Texts at the cursor that begin such a definition, and from which the line can join the file. */
export function openingsAt(open: OpenDocument, cursor: Cursor, gate: StopGate, indent: string): string[] {
  const { document, language, someLine } = open;
  const { line, head, rest } = cursor;
  // The line may hold a statement that will move down.
  if (!isBlank(rest) && !isBlank(head)) return [];
  const at = { line, column: head.length };
  const names = language.missingNames(statementsAround(document, at, at), someLine).slice(0, MAX_NAMES);
  if (names.length === 0) return [];

  let below = line + Number(isBlank(rest));
  while (below < document.lineCount - 1 && isBlank(document.text(below))) below++;
  const next = leadingSpace(document.text(Math.min(below, document.lineCount - 1)));
  const margins = [next, next.slice(indent.length), next + indent];
  const joins = (text: string): boolean =>
    gate.judge({ text: isBlank(rest) ? text : `${text}\n${head}`, replace: 0 }) === 'whole';
  return names.flatMap((name) => {
    const lines = language
      .definingLines(name)
      .flatMap(([start, end]) => margins.map((margin) => [margin + start, end]));
    const fitting = lines.find(
      ([start, end]) => start.startsWith(head) && start !== head && joins(start.slice(head.length) + end),
    );
    return fitting?.[0].slice(head.length) ?? [];
  });
}
