/** A document's statements, as its checkpoints divide them. */
import type { Statement } from '../languages/definition';
import { marginOf } from '../syntax/layout';
import { holdsCode } from '../syntax/skim';
import type { Document, Position } from './document';
import { LONG_LINE } from './line-reader';

const LINES_ABOVE = 80;
const LINES_BELOW = 40;
/** However many lines of comments or strings lie between, this many statements on either side are looked at. */
const NEIGHBOURS = 2;
const LONGEST_STATEMENT = 200;

export function startsStatement(document: Document, line: number): boolean {
  return document.reader.structure.startsStatement(document, line);
}

export function resumesStatement(document: Document, line: number): boolean {
  return document.reader.structure.resumesStatement(document, line);
}

/** The lines of the statement that starts at `line`. A long one is left empty. */
export function statementLines(document: Document, line: number): string[] {
  const textOf = (at: number): string => (document.text(at).length > LONG_LINE ? '' : document.text(at));
  const lines = [textOf(line)];
  for (let next = line + 1; next < document.lineCount && lines.length < LONGEST_STATEMENT; next++) {
    if (!document.reader.structure.continuesLine(document, next)) break;
    lines.push(textOf(next));
  }
  return lines;
}

/** Whether the last statement above `line` is a string, and the first of its block. */
export function followsDocstring(document: Document, line: number): boolean {
  const { automaton } = document.reader;
  const { surface } = automaton.tables;
  for (let above = line - 1; above >= 0; above--) {
    const { parserState } = document.checkpoint(above);
    const text = document.text(above);
    if (!automaton.betweenStatements(parserState) || !holdsCode(surface, text)) continue;
    return automaton.expectsBlock(parserState) && surface.quotes.includes(text.trimStart().replace(/^\w/, '')[0]);
  }
  return false;
}

/** The first lines of the statements that hold `line`, outermost first: its own if it began earlier, and its headers. */
export function enclosingStatements(document: Document, line: number): number[] {
  const found: number[] = [];
  let columns = startsStatement(document, line) ? marginOf(document.text(line)).columns : Infinity;
  for (let above = line - 1; above >= 0 && columns > 0; above--) {
    const margin = marginOf(document.text(above)).columns;
    if (margin >= columns || !startsStatement(document, above)) continue;
    found.unshift(above);
    columns = margin;
  }
  return found;
}

/**
 * The statements near a written range, after the headers that they stand under. With `opensScope`, which knows a
 * scope by its header, they are all that an error of scope may involve.
 */
export function statementsAround(
  document: Document,
  from: Position,
  to: Position,
  opensScope?: (header: string) => boolean,
): Statement[] {
  const [top, end] = opensScope ? scopeAround(document, from.line, to.line, opensScope) : [from.line, to.line];
  const first = Math.max(0, Math.min(top, from.line - LINES_ABOVE));
  const starts = enclosingStatements(document, first);
  for (let line = first; line < Math.min(document.lineCount, Math.max(end, to.line + LINES_BELOW)); line++) {
    if (startsStatement(document, line)) starts.push(line);
  }
  return starts.map((start) => {
    const lines = statementLines(document, start);
    const offset = ({ line, column }: Position): number =>
      line < start ? 0 : lines.slice(0, line - start).reduce((sum, { length }) => sum + length + 1, column);
    return {
      indent: marginOf(lines[0]).columns,
      text: lines.join('\n'),
      from: offset(from),
      to: offset(to),
      cutOff: start < first,
    };
  });
}

/** The lines of the outermost scope around a range, of the blocks that the range opens, and of its neighbours. */
function scopeAround(
  document: Document,
  first: number,
  last: number,
  opensScope: (header: string) => boolean,
): [first: number, end: number] {
  const marginAt = (line: number): number => marginOf(document.text(line)).columns;
  const enclosing = enclosingStatements(document, first);
  let top = enclosing.find((line) => opensScope(document.text(line))) ?? first;
  let margin = marginAt(top === first && !startsStatement(document, first) ? (enclosing.at(-1) ?? first) : top);
  for (let line = first; line <= last; line++)
    if (startsStatement(document, line)) margin = Math.min(margin, marginAt(line));
  let end = last + 1;
  for (let left = NEIGHBOURS; left > 0 && end < document.lineCount; end++) {
    if (startsStatement(document, end) && (left < NEIGHBOURS || marginAt(end) <= margin)) left--;
  }
  for (let left = NEIGHBOURS; left > 0 && top > 0;) if (startsStatement(document, --top)) left--;
  return [top, end];
}
