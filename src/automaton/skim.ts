/** A rough reading of strings, comments and brackets that works on any text, valid or not. */
import type { Surface } from '../grammar/tables';

export interface Skimmed {
  /** The quote of the string in which the line ends, or ''. */
  quote: string;
  /** The line's brackets outside strings and comments. */
  brackets: string;
  /** Where its comment starts, or its length. */
  codeEnd: number;
}

/** `quote` is that of the string in which the line starts. */
export function skim({ quotes, lineComment, openers, closers }: Surface, line: string, quote: string): Skimmed {
  let brackets = '';
  for (let index = 0; index < line.length; index++) {
    const character = line[index];
    if (quote) {
      if (character === '\\') index++;
      else if (line.startsWith(quote, index)) [index, quote] = [index + quote.length - 1, ''];
    } else if (lineComment && line.startsWith(lineComment, index)) {
      return { quote, brackets, codeEnd: index };
    } else if (openers.includes(character) || closers.includes(character)) {
      brackets += character;
    } else {
      quote = quotes.find((candidate) => line.startsWith(candidate, index)) ?? '';
      index += Math.max(0, quote.length - 1);
    }
  }
  return { quote, brackets, codeEnd: line.length };
}

/** The quote that is still open on the next line. */
export function quoteAfter(surface: Surface, line: string, quote: string): string {
  if (!surface.quotes.some((candidate) => candidate.length > 1 && line.includes(candidate))) return quote;
  const open = skim(surface, line, quote).quote;
  return open.length > 1 ? open : '';
}

/** Whether a line that starts outside a string is more than white space and a comment. */
export function holdsCode({ lineComment }: Surface, line: string): boolean {
  const text = line.trimStart();
  return text !== '' && !(lineComment && text.startsWith(lineComment));
}
