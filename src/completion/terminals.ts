/** A rough split of one line into terminals, for comparing lines whatever their spaces, comments and kind of quotes. */
import type { Surface } from '../syntax/grammar/tables';
import { skim } from '../syntax/skim';

export interface Terminal {
  text: string;
  /** Where it ends in the line. */
  end: number;
}

const TERMINAL = /(["'`])((?:\\.|(?!\1)[^\\])*)\1|[\p{XID_Continue}$]+|\S/gu;

export function terminalsOf(surface: Surface, line: string): Terminal[] {
  const code = line.slice(0, skim(surface, line, '').codeEnd);
  return Array.from(code.matchAll(TERMINAL), ({ 0: text, 1: quote, 2: content, index }) => ({
    text: quote ? `"${content}"` : text,
    end: index + text.length,
  }));
}

/** The same for two lines that say the same. A comment alone is compared as it is. */
export function spellingOf(surface: Surface, line: string): string {
  const terminals = terminalsOf(surface, line).map(({ text }) => text);
  return terminals.join(' ').replace(/ [,;]$/, '') || line.trim();
}
