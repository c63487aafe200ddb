/**
 * Keeps statements apart where no semicolon does. `a = 1` above `(b)()` parses, but as one call. The indentation shows
 * what was meant: a line that is no deeper than the statement above it starts a new one.
 */
import type { Automaton } from '../automaton';
import { LINE_GAP, TOP_LEVEL, makeFork, type Configuration, type Stack } from '../configuration';
import type { Document } from '../document';
import type { Edit } from '../joiner';
import type { Site } from '../site';
import { holdsCode, startsClause } from '../skim';
import { isBlank, leadingSpace } from '../text';
import type { FreeReader } from './reader';

/** No more of a line is read to see whether it can start a statement. */
const LINE_START = 200;

/** By nesting: the indentation of the last statement that began on a line up to the cursor's, at that nesting or less. */
export function marginsAt(document: Document, line: number, head: string): number[] {
  const { reader } = document;
  const margins: number[] = [];
  if (reader.automaton.tables.indentation) return margins;
  for (let above = line, lowest = Infinity; above >= 0 && lowest > 0; above--) {
    const text = above === line ? head : document.text(above);
    const { edge } = above === line ? reader.read(document.checkpoint(line), head) : document.result(above);
    if (edge?.kind !== 'starts' || edge.nesting >= lowest) continue;
    margins.length = Math.max(margins.length, edge.nesting + 1);
    margins.fill(leadingSpace(text).length, edge.nesting, lowest);
    lowest = edge.nesting;
  }
  return margins;
}

/** Whether a line of the edit, or the first line of code below it, runs on from a statement against its indentation. */
export function mergesStatements(reader: FreeReader, site: Site, { text, replace }: Edit): boolean {
  const { automaton } = reader;
  const { surface } = automaton.tables;
  const { head, rest, following } = site;
  const margins = [...following.margins];
  const lines = `${head}${text}${rest.slice(replace)}`.split('\n');
  let configuration = site.configuration;
  /** Whether the last line of code decorates what follows. */
  let decorates = false;

  /** The block in which the line stands, if it goes on with that block's last statement and is not indented for it. */
  const continued = (line: string): Stack | null => {
    const edge = reader.edgeOf(configuration, `${line.slice(0, LINE_START)}\n`);
    const margin = leadingSpace(line).length;
    if (edge?.kind === 'starts') margins.splice(edge.nesting, Infinity, margin);
    const block = edge || decorates || startsClause(surface, line) ? null : blockAround(automaton, configuration);
    const unindented = block && margin <= (margins[block.nesting] ?? margins.at(-1) ?? leadingSpace(head).length);
    return unindented && !separates(automaton, configuration, line) ? block : null;
  };
  const isCode = (line: string): boolean => !reader.checkpointAt(configuration).quote && holdsCode(surface, line);

  for (const [index, line] of lines.entries()) {
    const isOurs = index > 0 || isBlank(head);
    if (isOurs && isCode(line) && continued(line) && automaton.betweenStatements(configuration)) return true;
    if (holdsCode(surface, line)) decorates = !!surface.decorator && line.trimStart().startsWith(surface.decorator);
    configuration = automaton.readOn(configuration, `${line.slice(index ? 0 : head.length)}\n`);
  }
  // A header that the user has closed, as in `if (▸)`, is still to get its body.
  const leftOpenByUser = holdsCode(surface, rest) && lines.at(-1)!.endsWith(rest);
  if (leftOpenByUser && !automaton.betweenStatements(configuration)) return false;
  for (let index = 0; index < following.count && configuration.length > 0; index++) {
    const line = following.text(index).slice(0, LINE_START);
    if (!isCode(line)) {
      if (reader.checkpointAt(configuration).quote && !automaton.inComment(configuration)) return false;
      configuration = automaton.readOn(configuration, `${following.text(index)}\n`);
      continue;
    }
    const block = continued(line);
    return block !== null && automaton.readOn([makeFork(block, TOP_LEVEL, LINE_GAP, null)], line).length > 0;
  }
  return false;
}

/** The stack under the open statement; null within that statement's own brackets. */
function blockAround(automaton: Automaton, configuration: Configuration): Stack | null {
  const top = automaton.settled(configuration).at(0)?.stack ?? null;
  let stack = top;
  while (stack && !automaton.holdsStatements(stack)) stack = stack.below;
  return stack?.nesting === top?.nesting ? stack : null;
}

/** Whether the line's first token ends the open statement, as a semicolon does, or opens its block. */
function separates(automaton: Automaton, configuration: Configuration, line: string): boolean {
  const after = automaton.readOn(configuration, /^\s*(\w+|.?)/.exec(line)![0]);
  return automaton.betweenStatements(after);
}
