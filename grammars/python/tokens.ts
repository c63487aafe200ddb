/** Python's tokens as trees of brackets, line by line. Broken code is read too, since no syntax is judged here. */
import type { TextRange } from '../../src/languages/code-tree';
import { words } from '../tree';

/** A bracket's range reaches to its closer. */
export interface Token extends TextRange {
  /** For a bracket and all that it holds, the opener. Every string is `"`. */
  text: string;
  /** For a string: the letters before its quote. */
  prefix?: string;
  /** For a string: what stands between its quotes. */
  content?: string;
  /** An f-string holds a `{` for each field, with the field's expression in it. */
  inside: Token[];
  /** Near a suggestion: whether that wrote any of it, starts right after it and so ends it, or comes before it. */
  place?: 'written' | 'ended' | 'later';
  /** Whether it starts right where the suggestion ends. */
  follows?: boolean;
}

/** A statement's line, with those that brackets or backslashes join to it. */
export interface LogicalLine {
  start: number;
  margin: string;
  tokens: Token[];
}

export interface Tokenized {
  lines: LogicalLine[];
  comments: TextRange[];
  /** False if a string or a bracket is left open, or a closer or a backslash is astray. */
  isWhole: boolean;
}

export const HEADERS = words('if elif else for while try except finally with def class async');
export const AUGMENTING = /^([-+*/%@&|^]|\*\*|\/\/|<<|>>)=$/;
const ENDS_EXPRESSION = words(', : = for async as from');
export const NAME = String.raw`[\p{XID_Start}_]\p{XID_Continue}*`;
export const DEFINITION = new RegExp(String.raw`^(?:async\s+)?(def|class)\s+(${NAME})`, 'u');
const TOKEN =
  /#.*|([rRbBuUfFtT]{0,2})("""|'''|"|')|\d[\w.]*|\p{XID_Continue}+|\.\.\.|(?:\*\*|\/\/|<<|>>|[-+*/%@&|^<>=!:])=|\*\*|->|\\\n|[^ \t\f]/uy;

function wordAt(code: string, offset: number): string[] {
  TOKEN.lastIndex = offset;
  return TOKEN.exec(code) ?? [' '];
}

export function tokenize(code: string, start = 0, end = code.length): Tokenized {
  const read: Tokenized = { lines: [], comments: [], isWhole: true };
  const open: Token[] = [];
  for (let from = start, to; from < end; from = to) {
    const [word, prefix, quote] = wordAt(code, from);
    const fields: TextRange[] = [];
    to = quote ? endOfString(code, from + word.length, prefix, quote, fields) : from + word.length;
    if (to < 0) [to, read.isWhole, fields.length] = [from + word.length, false, 0];
    if (word[0] === '#') read.comments.push({ from, to });
    else if (word === '\n') start = open.length ? start : to;
    else if (')]}'.includes(word) && open.length) open.pop()!.to = to;
    else if (')]}\\'.includes(word)) read.isWhole = false;
    else if (word !== ' ' && word !== '\\\n') {
      const inside = fields.map((field) => ({ ...field, text: '{', inside: tokensIn(code, field.from, field.to) }));
      const content = quote && code.slice(from + word.length, to - quote.length);
      const token = { text: quote ? '"' : word, from, to, prefix, content, inside };
      if (read.lines.at(-1)?.start !== start) read.lines.push({ start, margin: code.slice(start, from), tokens: [] });
      (open.at(-1)?.inside ?? read.lines.at(-1)!.tokens).push(token);
      if ('([{'.includes(word)) open.push(token);
    }
  }
  return { ...read, isWhole: read.isWhole && open.length === 0 };
}

/** Of all lines together. */
export function tokensIn(code: string, from?: number, to?: number): Token[] {
  return tokenize(code, from, to).lines.flatMap(({ tokens }) => tokens);
}

/** -1 if it has none. The expressions of an f-string's fields are added to `fields`, and may hold the same quote. */
function endOfString(code: string, from: number, prefix: string, quote: string, fields: TextRange[] = []): number {
  const hasFields = /[ft]/i.test(prefix);
  for (let at = from; at >= 0 && at < code.length;) {
    if (code.startsWith(quote, at)) return at + quote.length;
    if (code[at] === '\n' && quote.length === 1) break;
    if (code.startsWith('\\N{', at) && !/r/i.test(prefix)) at += 3;
    else if (code[at] === '\\') at += hasFields && code[at + 1] === '{' ? 1 : 2;
    else if (hasFields && code[at] === '{') at = code[at + 1] === '{' ? at + 2 : endOfField(code, at + 1, fields);
    else at++;
  }
  return -1;
}

function endOfField(code: string, from: number, fields: TextRange[]): number {
  let [at, nesting] = [from, 0];
  for (; at >= 0 && at < code.length && (nesting > 0 || !/^([:}]|![^=])/.test(code.slice(at, at + 2)));) {
    const [word, prefix, quote] = wordAt(code, at);
    nesting += Number('([{'.includes(word)) - Number(')]}'.includes(word));
    at = quote ? endOfString(code, at + word.length, prefix, quote) : at + word.length;
  }
  fields.push({ from, to: at });
  // The format is text, with fields of its own.
  while (at >= 0 && at < code.length && code[at] !== '}')
    at = code[at] === '{' ? endOfField(code, at + 1, fields) : at + 1;
  return at >= 0 && at < code.length ? at + 1 : -1;
}

export function isName(token: Token | undefined): boolean {
  return token !== undefined && /^[\p{XID_Start}_]/u.test(token.text);
}

/** Whether it is a string that is neither bytes nor formatted. */
export function isPlainString({ prefix }: Token): boolean {
  return prefix !== undefined && !/[bft]/i.test(prefix);
}

/** For each token of a list: whether it is in the body of a lambda of that list. A default value is not. */
export function inLambdaBody(tokens: Token[]): boolean[] {
  /** For each open lambda: whether its colon has been read. */
  const open: boolean[] = [];
  return tokens.map(({ text }) => {
    if (ENDS_EXPRESSION.has(text) || AUGMENTING.test(text)) while (open.at(-1)) open.pop();
    if (text === 'lambda') open.push(false);
    else if (text === ':' && open.length) open[open.length - 1] = true;
    return open.includes(true);
  });
}

export function splitAt(tokens: Token[], separator: string): Token[][] {
  const parts: Token[][] = [[]];
  let lambdas = 0;
  for (const token of tokens) {
    // A lambda's commas, defaults and colon are its own.
    if (token.text === separator && lambdas === 0) parts.push([]);
    else parts.at(-1)!.push(token);
    if (token.text === 'lambda') lambdas++;
    else if (token.text === ':' && lambdas > 0) lambdas--;
  }
  return parts;
}

/** The list itself, and that of every bracket within it. */
export function allLists(tokens: Token[]): Token[][] {
  return [tokens, ...tokens.flatMap(({ inside }) => (inside.length ? allLists(inside) : []))];
}
