/** The limits past which a request is refused at once. */
import { MAX_FORKS } from '../syntax/parser-state';
import type { Document } from './document';
import { MAX_DOCUMENT_SIZE, MAX_LINES, MAX_LINE_LENGTH, MAX_NESTING, type Reason } from './reasons';
import type { Cursor } from './site';

export function isTooLarge({ size, lineCount }: Pick<Document, 'size' | 'lineCount'>): boolean {
  return size > MAX_DOCUMENT_SIZE || lineCount > MAX_LINES;
}

/** The limits that can be told without reading the document. */
export function sizeRefusal(document: Document, { linePrefix, lineSuffix }: Cursor): Reason | null {
  if (isTooLarge(document)) return 'document-too-large';
  return linePrefix.length + lineSuffix.length > MAX_LINE_LENGTH ? 'line-too-long' : null;
}

export function refusalAt(document: Document, cursor: Cursor): Reason | null {
  const refused = sizeRefusal(document, cursor);
  if (refused) return refused;
  const start = document.checkpoint(cursor.line);
  const { automaton } = document.reader;
  for (const forks of [start.parserState, automaton.feed(start.parserState, cursor.linePrefix)]) {
    if (forks.some(({ stack }) => stack.nesting > MAX_NESTING)) return 'nested-too-deeply';
    if (forks.length >= MAX_FORKS) return 'too-ambiguous';
  }
  return null;
}
