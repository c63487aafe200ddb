/** What the rest of a document says about the brackets that must be open near a cursor. */
import { skim, startsClause } from '../../syntax/skim';
import type { Document } from '../document';

export interface BracketContext {
  /** How many brackets are open at the last unindented statement. */
  anchor: number;
  /** Whether the text above has an error, or a block that was never closed. */
  brokenAbove: boolean;
}

export function bracketContextAt(document: Document, line: number): BracketContext {
  const { statement, surface } = document.reader.automaton.tables;
  const brokenAbove = document.hasFaultAbove(line);
  let anchor: number | undefined;
  for (let above = statement === null ? -1 : line - 1; above >= 0 && anchor !== 0; above--) {
    const { edge } = document.result(above);
    // A clause such as Lua's `else` stands left of its block.
    if (edge?.kind !== 'starts' || startsClause(surface, document.text(above))) continue;
    const indented = /^\s/.test(document.text(above));
    if (anchor === undefined) anchor = indented ? undefined : edge.nesting;
    else if (edge.nesting < anchor) break;
    // A block whose statements were indented, and then no longer are, has lost its closer.
    else if (edge.nesting === anchor && indented) return { anchor, brokenAbove: true };
  }
  return { anchor: anchor ?? 0, brokenAbove };
}

/** The nesting at which an unindented statement shows that the cursor's brackets are closed. */
export function topNestingOf({ anchor, brokenAbove }: BracketContext): number {
  return brokenAbove ? anchor : 0;
}

export function nestingNeededAt(document: Document, from: number, context: BracketContext): number {
  const { surface } = document.reader.automaton.tables;
  const home = topNestingOf(context);
  const nestingAt = (line: number): number => document.checkpoint(line).parserState[0].stack.nesting;
  let closed = 0;
  for (let line = from; line < document.contentLines; line++) {
    const { fault, edge } = document.result(line);
    if (context.anchor === home && edge?.kind === 'starts' && /^\S/.test(document.text(line))) break;
    // The document's own reading lacks what the cursor's line is to open, and repairs what it then cannot read.
    const brackets = fault ? [...skim(surface, document.text(line), document.checkpoint(line).quote).brackets] : null;
    if (!brackets) closed += nestingAt(line) - nestingAt(line + 1);
    else if (brackets.length === 0) closed += Number(fault === 'misplaced');
    else for (const bracket of brackets) closed += surface.closers.includes(bracket) ? 1 : -1;
  }
  return home + closed;
}
