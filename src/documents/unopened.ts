/** Whether the lines below a cursor close a long string or comment that they never open. */
import { skim } from '../syntax/skim';
import type { Document } from './document';

/** By rough readings from outside and inside a string, since the document's own may have gone astray at the cursor. */
export function closesUnopened(document: Document, from: number): boolean {
  if (endsUnopenedComment(document, from)) return true;
  const { surface } = document.reader.automaton.tables;
  const quotes = document.reader.longQuotes;
  const lines: string[] = [];
  for (let line = from; line < document.lineCount; line++)
    if (quotes.some((quote) => document.text(line).includes(quote))) lines.push(document.text(line));
  /** Strings that never end, escaped quotes outside one, and long ones that end right before a word, where they more likely begin. */
  const oddities = (quote: string): number => {
    let count = 0;
    for (const text of lines) {
      if (quote) count += Number(/^[\p{L}\p{N}]/u.test(text.replace(/\\./g, '  ').split(quote)[1] ?? ''));
      else count += Number(quotes.some((one) => text[text.indexOf(one) - 1] === '\\'));
      const open = skim(surface, text, quote).quote;
      quote = quotes.includes(open) ? open : '';
      count += Number(open !== quote);
    }
    return count + Number(quote !== '');
  };
  const fromOutside = oddities('');
  return fromOutside > 0 && quotes.some((quote) => oddities(quote) < fromOutside);
}

function endsUnopenedComment(document: Document, from: number): boolean {
  const { surface } = document.reader.automaton.tables;
  if (!surface.blockComment) return false;
  // Lua's long strings begin like its long comments, less the mark of a comment, and their end is also two brackets.
  const [opener, closer] = [surface.blockComment[0].replace(surface.lineComment, ''), surface.blockComment[1]];
  for (let line = from; line < document.lineCount && !document.text(line).includes(opener); line++) {
    // Further arguments may follow a long string.
    const text = document.text(line).replace(/[\s,;)]{1,9}$|(?<=\]\]),.*/, '');
    if (!text.endsWith(closer)) continue;
    const { brackets } = skim(surface, text, '');
    if (!surface.closers.includes(closer[0]) || ![...brackets].some((one) => surface.openers.includes(one)))
      return true;
  }
  return false;
}
