/** Python's tokens, line by line and with their offsets. */
import type { TextRange } from '../../../src/languages/code-tree';

export interface Token extends TextRange {
  /** Every string is `"`. */
  text: string;
  /** How many brackets are around it. */
  nesting: number;
}

/** A statement's line, with those that brackets or backslashes join to it. */
export interface LogicalLine {
  start: number;
  margin: string;
  tokens: Token[];
}

const TOKEN = /#.*|([rRbBuUfFtT]{0,2})("""|'''|"|')|\p{XID_Continue}+|\.\.\.|[-+*/%@&|^<>=!:]=|\\\n|[^ \t\f]/guy;

/** Null if a string or a bracket is left open, or a closer has no opener. */
export function logicalLines(code: string): { lines: LogicalLine[]; comments: TextRange[] } | null {
  const lines: LogicalLine[] = [];
  const comments: TextRange[] = [];
  let [start, nesting] = [0, 0];
  for (let from = 0; from < code.length;) {
    TOKEN.lastIndex = from;
    const [word, prefix, quote] = TOKEN.exec(code) ?? [' '];
    const to = quote ? endOfString(code, from + word.length, prefix, quote) : from + word.length;
    if (')]}'.includes(word)) nesting--;
    if (to < 0 || nesting < 0 || word === '\\') return null;
    if (word[0] === '#') comments.push({ from, to });
    else if (word === '\n') start = nesting ? start : to;
    else if (word !== ' ' && word !== '\\\n') {
      if (lines.at(-1)?.start !== start) lines.push({ start, margin: code.slice(start, from), tokens: [] });
      lines.at(-1)!.tokens.push({ text: quote ? '"' : word, from, to, nesting });
    }
    if ('([{'.includes(word)) nesting++;
    from = to;
  }
  return nesting ? null : { lines, comments };
}

/** -1 if it has none. The fields of an f-string may hold strings with the same quote. */
function endOfString(code: string, from: number, prefix: string, quote: string): number {
  const hasFields = /[ft]/i.test(prefix);
  for (let at = from; at >= 0 && at < code.length;) {
    if (code.startsWith(quote, at)) return at + quote.length;
    if (code[at] === '\n' && quote.length === 1) break;
    if (code[at] === '\\') at += hasFields && code[at + 1] === '{' ? 1 : 2;
    else if (hasFields && code[at] === '{') at = code[at + 1] === '{' ? at + 2 : endOfField(code, at + 1);
    else at++;
  }
  return -1;
}

function endOfField(code: string, from: number): number {
  let [nesting, inFormat] = [0, false];
  for (let at = from; at >= 0 && at < code.length;) {
    TOKEN.lastIndex = at;
    const [word, prefix, quote] = (!inFormat && code[at] !== '#' && TOKEN.exec(code)) || [code[at]];
    if (word === '}' && nesting === 0) return at + 1;
    inFormat ||= word[0] === ':' && nesting === 0;
    if (!inFormat) nesting += Number('([{'.includes(word)) - Number(')]}'.includes(word));
    if (inFormat && word === '{') at = endOfField(code, at + 1);
    else at = quote ? endOfString(code, at + word.length, prefix, quote) : at + word.length;
  }
  return -1;
}
