/** A rough reading of strings, comments and brackets that works on any text, valid or not. */
import type { Surface } from './grammar/tables';
import { firstWord } from './text';

export interface Skimmed {
  /** The quote of the string in which the line ends, or ''. */
  quote: string;
  /** The line's brackets outside strings and comments. */
  brackets: string;
  /** Where its comment starts, or its length. */
  codeEnd: number;
}

/** `quote` is that of the string in which the line starts. */
export function skim(surface: Surface, line: string, quote: string): Skimmed {
  const { quotes, openers, closers } = surface;
  let brackets = '';
  for (let index = 0; index < line.length; index++) {
    const character = line[index];
    if (quote) {
      if (character === '\\') index++;
      else if (line.startsWith(quote, index)) [index, quote] = [index + quote.length - 1, ''];
    } else if (commentMarkAt(surface, line, index)) {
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

/** Whether one of `brackets` closes what none of those before it has opened. */
export function hasStrayCloser({ openers }: Surface, brackets: string): boolean {
  let depth = 0;
  return [...brackets].some((bracket) => (depth += openers.includes(bracket) ? 1 : -1) < 0);
}

/** The quote that is still open on the next line. */
export function quoteAfter(surface: Surface, line: string, quote: string): string {
  const joins = line.endsWith('\\');
  const hasLongQuote = surface.quotes.some((candidate) => candidate.length > 1 && line.includes(candidate));
  if (!hasLongQuote && !joins && quote.length !== 1) return quote;
  const open = skim(surface, line, quote).quote;
  return open.length > 1 || joins ? open : '';
}

/** Whether a line that starts outside a string is more than white space and a comment. */
export function holdsCode(surface: Surface, line: string): boolean {
  const text = line.trimStart();
  const mark = commentMarkAt(surface, text, 0);
  const end = mark && mark === surface.blockComment?.[0] ? text.indexOf(surface.blockComment[1], mark.length) : -1;
  return end < 0 ? text !== '' && !mark : holdsCode(surface, text.slice(end + surface.blockComment![1].length));
}

/** Whether a line's first word goes on with an earlier statement. */
export function startsClause({ clauses }: Surface, line: string): boolean {
  const first = firstWord(line);
  return clauses.some(([word]) => word === first);
}

/** The text at `index` that opens a comment, or ''. */
export function commentMarkAt(
  { lineComment, otherLineComments, blockComment }: Surface,
  line: string,
  index: number,
): string {
  if (blockComment && line.startsWith(blockComment[0], index)) return blockComment[0];
  return line.startsWith(lineComment, index)
    ? lineComment
    : (otherLineComments?.find((mark) => line.startsWith(mark, index)) ?? '');
}
