/** The text that the model continues. A cold prompt is the main cost, so its start is tied to the file, not the cursor. */
import type { Document } from '../documents/document';
import type { OpenDocument } from '../documents/open-document';
import type { Cursor } from '../documents/site';
import { enclosingStatements, statementLines } from '../documents/statements';
import { isBlank } from '../syntax/text';
import type { PromptRequest, WorkspaceFile } from './request';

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

/** In characters. */
const MAX_ABOVE = 5000;
const LINE_STEP = 500;

const SEARCHED_ABOVE = 60_000;
const SEARCHED_BELOW = 30_000;

export function promptRequestAt(
  open: OpenDocument,
  cursor: Cursor,
  file: WorkspaceFile | null = null,
  window = FULL_WINDOW,
): PromptRequest {
  const { document, language } = open;
  const preamble = open.preamble();
  const textOf = (line: number): string | undefined =>
    line < 0 ? preamble.at(line) : line < document.lineCount ? document.text(line) : undefined;
  const linesFrom = (step: number, room: number): string[] => {
    const lines: string[] = [];
    for (
      let line = cursor.line + step, text;
      (text = textOf(line)) !== undefined && (room -= text.length + 1) >= 0;
      line += step
    )
      lines.push(text);
    return lines;
  };
  return {
    language: language.id,
    grammar: language.source,
    prompt: promptAt(document, cursor, window, preamble),
    line: cursor.line,
    surroundings: {
      above: linesFrom(-1, SEARCHED_ABOVE).reverse().join('\n'),
      below: linesFrom(1, SEARCHED_BELOW).join('\n'),
    },
    file,
  };
}

export function promptAt(
  document: Document,
  { line, linePrefix }: Cursor,
  window = FULL_WINDOW,
  preamble: string[] = [],
): string {
  // Of a very long line the end is shown, from a column that typing seldom moves.
  const endOf = (text: string): string => text.slice(Math.max(0, Math.floor(text.length / LINE_STEP) - 1) * LINE_STEP);
  let start = line;
  for (let size = 0, room = MAX_ABOVE; start > 0 && (size < window.characters || start % window.step !== 0); start--) {
    const text = endOf(document.text(start - 1));
    if ((room -= text.length + 1) < 0) break;
    size += text.trim().length + 1;
  }
  const lines = start > 0 ? headersAbove(document, start, window.headers) : lastLines(preamble, window);
  for (let index = start; index < line; index++) lines.push(document.text(index));
  return [...lines, linePrefix].map(endOf).join('\n').toWellFormed();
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
