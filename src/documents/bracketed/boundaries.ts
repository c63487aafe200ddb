/**
 * Keeps statements apart where no semicolon does. `a = 1` above `(b)()` parses, but as one call. The indentation shows
 * what was meant: a line that is no deeper than the statement above it starts a new one.
 */
import type { Automaton } from '../../syntax/automaton';
import { LINE_GAP, TOP_LEVEL, makeFork, type ParserState, type Stack } from '../../syntax/parser-state';
import { holdsCode, startsClause } from '../../syntax/skim';
import { isBlank, leadingSpace } from '../../syntax/text';
import type { Document } from '../document';
import type { Site } from '../site';
import type { Edit } from '../suffix-checker';
import type { BracketedReader } from './reader';

/** No more of a line is read to see whether it can start a statement. */
const LINE_START = 200;

/** By nesting: the indentation of the last statement that began on a line up to the cursor's, at that nesting or less. */
export function marginsAt(document: Document, line: number, linePrefix: string): number[] {
  const { reader } = document;
  const margins: number[] = [];
  for (let above = line, lowest = Infinity; above >= 0 && lowest > 0; above--) {
    const text = above === line ? linePrefix : document.text(above);
    const { edge } = above === line ? reader.read(document.checkpoint(line), linePrefix) : document.result(above);
    if (edge?.kind !== 'starts' || edge.nesting >= lowest) continue;
    margins.length = Math.max(margins.length, edge.nesting + 1);
    margins.fill(leadingSpace(text).length, edge.nesting, lowest);
    lowest = edge.nesting;
  }
  return margins;
}

/** Whether a line of the edit, or the first line of code below it, runs on from a statement against its indentation. */
export function mergesStatements(reader: BracketedReader, site: Site, { text, replace }: Edit): boolean {
  const { automaton } = reader;
  const { surface } = automaton.tables;
  const { linePrefix, lineSuffix, following } = site;
  const margins = [...following.margins];
  const lines = `${linePrefix}${text}${lineSuffix.slice(replace)}`.split('\n');
  // A word at the line's start may still become a name or an operator, such as `in`.
  const start = /^\s*\w+$/.test(linePrefix) ? following.known?.checkpoint(-1).parserState : undefined;
  const lineStart = start && automaton.readOn(start, linePrefix).length > 0 ? start : undefined;
  let parserState = lineStart ?? site.parserState;
  /** Whether the last line of code decorates what follows. */
  let decorates = false;

  /** The block in which the line stands, if it goes on with that block's last statement and is not indented for it. */
  const continued = (line: string, deepest = Infinity): Stack | null => {
    const margin = leadingSpace(line).length;
    const edge = reader.edgeOf(parserState, `${line.slice(0, LINE_START)}\n`);
    // A statement that stands further left than its neighbours does not make theirs look indented.
    if (edge?.kind === 'starts')
      [margins.length, margins[edge.nesting]] = [edge.nesting, Math.max(margin, margins[edge.nesting] ?? 0)];
    const block = edge || decorates || startsClause(surface, line) ? null : blockAround(automaton, parserState);
    // A statement that began on its block's opening line has no margin to be deeper than.
    const unindented = block && Math.min(margin, deepest) <= (margins[block.nesting] ?? Infinity);
    return unindented && !separates(automaton, parserState, line) ? block : null;
  };
  const isCode = (line: string): boolean => !reader.checkpointAt(parserState).quote && holdsCode(surface, line);

  const firstCode = lines.findIndex((line) => holdsCode(surface, line));
  for (const [index, line] of lines.entries()) {
    const isOurs = index > 0 || isBlank(linePrefix) || lineStart;
    // After blank lines and comments, the first code is still held to the cursor's indentation.
    const deepest = index === firstCode ? leadingSpace(lines[0]).length : Infinity;
    if (isOurs && isCode(line) && continued(line, deepest) && automaton.betweenStatements(parserState)) return true;
    if (holdsCode(surface, line)) decorates = !!surface.decorator && line.trimStart().startsWith(surface.decorator);
    parserState = automaton.readOn(parserState, `${line.slice(index || lineStart ? 0 : linePrefix.length)}\n`);
  }
  // A header that the user has closed, as in `if (▸)`, is still to get its body.
  const leftOpenByUser = holdsCode(surface, lineSuffix) && lines.at(-1)!.endsWith(lineSuffix);
  if (leftOpenByUser && !automaton.betweenStatements(parserState)) return false;
  for (let index = 0; index < following.count && parserState.length > 0; index++) {
    const line = following.text(index).slice(0, LINE_START);
    if (!isCode(line)) {
      if (reader.checkpointAt(parserState).quote && !automaton.inComment(parserState)) return false;
      parserState = automaton.readOn(parserState, `${following.text(index)}\n`);
      continue;
    }
    const block = continued(line);
    const before = following.known?.result(index);
    const wasStatement = before?.edge?.kind === 'starts' && !before.fault;
    return !!block && (wasStatement || automaton.readOn([makeFork(block, TOP_LEVEL, LINE_GAP, null)], line).length > 0);
  }
  return false;
}

/** The stack under the open statement; null within that statement's own brackets. */
function blockAround(automaton: Automaton, parserState: ParserState): Stack | null {
  const top = automaton.settled(parserState).at(0)?.stack ?? null;
  let stack = top;
  // The body of a function that has just been closed is still on the stack.
  while (stack && (stack.nesting > top!.nesting || !automaton.holdsStatements(stack))) stack = stack.below;
  return stack?.nesting === top?.nesting ? stack : null;
}

/** Whether the line's first token ends the open statement, as a semicolon does, or opens its block. */
function separates(automaton: Automaton, parserState: ParserState, line: string): boolean {
  // The space ends a word, since `in` could still become a name.
  const after = automaton.readOn(parserState, `${/^\s*(\w+|.?)/.exec(line)![0]} `);
  return automaton.betweenStatements(after);
}
