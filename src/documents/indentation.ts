/** Finds the unit of indentation that a document uses. */
import type { Level } from '../syntax/parser-state';
import { leadingSpace } from '../syntax/text';
import type { Document } from './document';
import type { Cursor } from './site';

const HABIT_LINES = 200;

/** One level of indentation: the file's, or else the editor's. */
export function indentAt(document: Document, { line, linePrefix }: Cursor, usual = '    '): string {
  return indentNear(document, line) ?? (linePrefix.startsWith('\t') ? '\t' : usual);
}

/** One level of indentation, as in the nearest block; null if there is none near. */
function indentNear(document: Document, line: number): string | null {
  const unit = ({ columns, characters, outer, stray }: Level): string | null => {
    if (!outer || stray) return null;
    return columns - outer.columns > characters - outer.characters ? '\t' : ' '.repeat(characters - outer.characters);
  };
  const unitAt = (near: number): string | null => {
    const { parserState, quote } = document.checkpoint(near);
    if (document.reader.automaton.tables.indentation) return unit(parserState[0].level);
    if (near === 0 || near === document.lineCount || quote) return null;
    const opened = parserState[0].stack.nesting > document.checkpoint(near - 1).parserState[0].stack.nesting;
    const [outer, inner] = [near - 1, near].map((at) => leadingSpace(document.text(at)));
    const step = opened && inner.startsWith(outer) ? inner.slice(outer.length) : '';
    return step.startsWith('\t') ? '\t' : /^ {1,8}$/.test(step) ? step : null;
  };
  for (let distance = 0; distance < HABIT_LINES; distance++) {
    for (const near of [line - distance, line + 1 + distance]) {
      const found = near >= 0 && near <= document.lineCount && unitAt(near);
      if (found) return found;
    }
  }
  return null;
}
