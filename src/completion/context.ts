/** What the host takes from a document for a request: the prompt, the lines below, and the file's habits. */
import type { Level } from '../automaton/configuration';
import type { Document } from '../automaton/document';
import type { StopGate } from '../automaton/gate';
import { marginOf } from '../automaton/layout';
import type { Cursor, Site } from '../automaton/site';
import { holdsCode } from '../automaton/skim';
import { isBlank } from '../automaton/text';

/** The prompt holds at least this many characters above the cursor's line, and its start moves in steps of the same. */
const WINDOW = 1000;
const MAX_PROMPT = 4000;
const BELOW_CHARACTERS = 4000;
const HABIT_LINES = 200;

export function promptAt(document: Document, { line, head }: Cursor): string {
  const lines: string[] = [];
  for (let index = windowStart(document, line); index < line; index++) lines.push(document.text(index));
  lines.push(head);
  return lines.join('\n').slice(-MAX_PROMPT).toWellFormed();
}

/** A cold prompt is the main cost, so its start is tied to the file, not to the cursor. */
function windowStart(document: Document, line: number): number {
  let offset = 0;
  for (let index = 0; index < line; index++) offset += document.text(index).trim().length;
  const wanted = Math.floor(offset / WINDOW - 1) * WINDOW;
  let start = line;
  while (start > 0 && offset >= wanted) offset -= document.text(--start).trim().length;
  return start;
}

export function linesBelow({ following }: Site): string[] {
  const lines: string[] = [];
  for (let room = BELOW_CHARACTERS; lines.length < following.count;) {
    const text = following.text(lines.length);
    if ((room -= text.length + 1) < 0) break;
    lines.push(text);
  }
  return lines;
}

/** One level of indentation, as in the nearest block; null if there is none near. */
export function indentNear(document: Document, line: number): string | null {
  const unit = ({ columns, characters, outer, stray }: Level): string | null => {
    if (!outer || stray) return null;
    return columns - outer.columns > characters - outer.characters ? '\t' : ' '.repeat(characters - outer.characters);
  };
  for (let distance = 0; distance < HABIT_LINES; distance++) {
    for (const near of [line - distance, line + 1 + distance]) {
      const found = near >= 0 && near <= document.lineCount && unit(document.checkpoint(near).configuration[0].level);
      if (found) return found;
    }
  }
  return null;
}

/** Whether the cursor is where a block's body belongs and none is written, a docstring aside. */
export function blockIsDue(document: Document, line: number, gate: StopGate): boolean {
  const { automaton } = document.reader;
  const { head, rest, following } = gate.site;
  const atLineEnd = gate.writer.leave('');
  if (!isBlank(rest) || !automaton.betweenStatements(atLineEnd) || automaton.inComment(gate.site.configuration))
    return false;
  const opened = automaton.expectsBlock(atLineEnd);
  if (!opened && !(isBlank(head) && followsDocstring(document, line))) return false;

  const { columns } = atLineEnd[0].level;
  if (isBlank(head) && head && marginOf(head).columns < columns) return false;
  for (let index = 0; index < following.count; index++) {
    const text = following.text(index);
    if (holdsCode(automaton.tables.surface, text)) return marginOf(text).columns < columns + Number(opened);
  }
  return true;
}

/** Whether the last statement above `line` is a string, and the first of its block. */
function followsDocstring(document: Document, line: number): boolean {
  const { automaton } = document.reader;
  const { surface } = automaton.tables;
  for (let above = line - 1; above >= 0; above--) {
    const { configuration } = document.checkpoint(above);
    const text = document.text(above);
    if (!automaton.betweenStatements(configuration) || !holdsCode(surface, text)) continue;
    return automaton.expectsBlock(configuration) && surface.quotes.includes(text.trimStart().replace(/^\w/, '')[0]);
  }
  return false;
}
