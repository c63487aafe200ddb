/** Finds the unit of indentation that a document uses. */
import type { Document } from './document';
import type { Cursor } from './site';

const SEARCHED_LINES = 200;

/** One level of indentation: that of the nearest block, or else the `usual` one. */
export function indentAt(document: Document, { line, linePrefix }: Cursor, usual = '    '): string {
  for (let distance = 0; distance < SEARCHED_LINES; distance++) {
    for (const near of [line - distance, line + 1 + distance]) {
      const unit = near >= 0 && near <= document.lineCount && document.reader.structure.indentUnitAt(document, near);
      if (unit) return unit;
    }
  }
  return linePrefix.startsWith('\t') ? '\t' : usual;
}
