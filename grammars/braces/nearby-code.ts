/** The code around a suggestion, for the errors that a pattern can find and a grammar cannot. */
import type { Excerpt } from '../../src/languages/definition';

/** In characters: how far from the suggestion such an error may start or end. */
const REACH = 300;
const NO_CODE = /\/\/.*|\/\*[^]*?\*\/|("{3,})[^]*?\1|@\$?"(?:[^"]|"")*"|"(?:\\.|[^"\\\n])*"|'(?:\\[^'\n]*|[^'\\\n])'/g;

export interface NearbyCode {
  /** With spaces in place of comments, and of all of a string but its first quote. */
  code: string;
  /** The matches in `code` that the suggestion has a part in, or that only white space and the rest of its last word part from it. */
  touched: (pattern: RegExp) => RegExpExecArray[];
}

export function blanked(text: string): string {
  return text.replace(NO_CODE, (found) => (found[0] === '/' ? '' : found[0]).padEnd(found.length));
}

/** The comment or literal that holds `offset`, and is not only next to it. */
export function literalAt(text: string, offset: number): RegExpExecArray | undefined {
  return [...text.matchAll(NO_CODE)].find(({ 0: found, index }) => index < offset && offset < index + found.length);
}

export function nearbyCode(excerpt: Excerpt): NearbyCode {
  const start = Math.max(0, excerpt.from - REACH);
  const code = blanked(excerpt.text).slice(start, excerpt.to + REACH);
  const from = code.slice(0, excerpt.from - start).trimEnd().length;
  const to = code.length - code.slice(excerpt.to - start).replace(/^\w*\s*/, '').length;
  return {
    code,
    touched: (pattern) =>
      [...code.matchAll(pattern)].filter(({ 0: found, index }) => index <= to && index + found.length >= from),
  };
}
