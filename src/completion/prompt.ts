/** The text that the model continues. A cold prompt is the main cost, so its start is tied to the file, not the cursor. */
import type { Document } from '../documents/document';
import type { Cursor } from '../documents/site';
import { enclosingStatements, statementLines } from '../documents/statements';
import { isBlank } from '../syntax/text';

export interface Window {
  /** It holds at least this many characters above the cursor's line, indentation aside. */
  characters: number;
  /** It starts at a multiple of this many lines. */
  step: number;
  /** The room for the headers of the functions, classes and blocks that it starts in. */
  headers: number;
}

export const FULL_WINDOW: Window = { characters: 1000, step: 32, headers: 600 };
/** For a first answer at a place that the model has not read. */
export const SHORT_WINDOW: Window = { characters: 200, step: 4, headers: 160 };

const MAX_PROMPT = 5000;

export function promptAt(
  document: Document,
  { line, linePrefix }: Cursor,
  window = FULL_WINDOW,
  preamble: string[] = [],
): string {
  let start = line;
  for (let size = 0; start > 0 && (size < window.characters || start % window.step !== 0);) {
    size += document.text(--start).trim().length + 1;
  }
  const lines = start > 0 ? headersAbove(document, start, window.headers) : lastLines(preamble, window);
  for (let index = start; index < line; index++) lines.push(document.text(index));
  return [...lines, linePrefix].join('\n').slice(-MAX_PROMPT).toWellFormed();
}

/** As many whatever the cursor's place, so that the model's cache of them lasts. */
function lastLines(preamble: string[], { characters }: Window): string[] {
  let start = preamble.length;
  for (let size = 0; start > 0 && size < 2 * characters;) size += preamble[--start].length + 1;
  return preamble.slice(start);
}

/** The innermost come first when room is short, and a long one is cut to its first lines. */
function headersAbove(document: Document, start: number, room: number): string[] {
  let first = start;
  while (first < document.lineCount - 1 && isBlank(document.text(first))) first++;
  const lines: string[] = [];
  for (const header of enclosingStatements(document, first).reverse()) {
    if (header >= start) continue;
    const fitting = statementLines(document, header)
      .slice(0, start - header)
      .filter((text) => (room -= text.trim().length + 1) >= 0);
    lines.unshift(...fitting);
  }
  return lines;
}
