/** The limits past which a request is refused at once. */
import { MAX_FORKS } from '../automaton/configuration';
import type { Document } from '../automaton/document';
import type { Cursor } from '../automaton/site';
import type { OpenDocument } from './open-document';
import { MAX_DOCUMENT_SIZE, MAX_LINES, MAX_LINE_LENGTH, MAX_NESTING, type Reason } from './reasons';

export function isTooLarge({ size, lineCount }: Pick<Document, 'size' | 'lineCount'>): boolean {
  return size > MAX_DOCUMENT_SIZE || lineCount > MAX_LINES;
}

/** Those that need no reading. */
export function sizeRefusal(document: Document, { head, rest }: Cursor): Reason | null {
  if (isTooLarge(document)) return 'document-too-large';
  return head.length + rest.length > MAX_LINE_LENGTH ? 'line-too-long' : null;
}

/** Why a cursor that has an error before it gets nothing. */
export function reasonForError({ language, someLine }: OpenDocument): Reason {
  return language.unreadDialect?.(someLine) ?? 'broken-before-cursor';
}

export function refusalAt(document: Document, cursor: Cursor): Reason | null {
  const refused = sizeRefusal(document, cursor);
  if (refused) return refused;
  const start = document.checkpoint(cursor.line);
  const { automaton } = document.reader;
  for (const forks of [start.configuration, automaton.feed(start.configuration, cursor.head)]) {
    if (forks.some(({ stack }) => stack.nesting > MAX_NESTING)) return 'nested-too-deeply';
    if (forks.length >= MAX_FORKS) return 'too-ambiguous';
  }
  return null;
}
