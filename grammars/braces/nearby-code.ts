/** The code around a suggestion, for the errors that a pattern can find and a grammar cannot. */
import type { Excerpt } from '../../src/languages/definition';

/** In characters: how far from the suggestion such an error may start or end. */
const REACH = 300;
/** A comment, a string or a character. The group holds the quotes of a raw string. */
export const NO_CODE =
  /\/\/.*|\/\*[^]*?\*\/|("{3,})[^]*?\1|@\$?"(?:[^"]|"")*"|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'/g;

export interface NearbyCode {
  /** The whole excerpt, with spaces in place of comments, and of all of a string but its first quote and its holes. */
  code: string;
  /** The comment or literal that holds the suggestion's start, and is not only next to it. */
  literal?: RegExpExecArray;
  /** The matches that the suggestion has a part in, or that only white space and the rest of its last word part from it. */
  touched: (pattern: RegExp) => RegExpExecArray[];
}

function blanked(found: string, hasHoles: boolean): string {
  if (found[0] === '/') return ' '.repeat(found.length);
  if (!hasHoles) return found[0].padEnd(found.length);
  return found[0] + found.slice(1).replace(/(\{[^{}:"]+\}?)|[^]/g, (_, hole?: string) => hole ?? ' ');
}

export function nearbyCode(excerpt: Excerpt): NearbyCode {
  let code = '';
  let literal: RegExpExecArray | undefined;
  for (const match of excerpt.text.matchAll(NO_CODE)) {
    const { 0: found, index } = match;
    code += excerpt.text.slice(code.length, index);
    code += blanked(found, excerpt.text[index - 1] === '$' || found.startsWith('@$'));
    if (index < excerpt.from && excerpt.from < code.length) literal = match;
  }
  code += excerpt.text.slice(code.length);
  const start = Math.max(0, excerpt.from - REACH);
  const near = code.slice(start, excerpt.to + REACH);
  const from = near.slice(0, excerpt.from - start).trimEnd().length;
  const to = near.length - near.slice(excerpt.to - start).replace(/^\w*\s*/, '').length;
  return {
    code,
    literal,
    touched: (pattern) =>
      [...near.matchAll(pattern)].filter(({ 0: found, index }) => index <= to && index + found.length >= from),
  };
}
