/** What javac's parser refuses, and the grammar cannot: a repeated modifier, a method without a result type, and a number out of range. */
import type { EditedView } from '../../src/languages/definition';

/** In characters: how far from the suggestion one of these errors may start or end. */
const REACH = 300;
const NO_CODE = /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const MODIFIER =
  '(?:public|protected|private|abstract|static|final|strictfp|transient|volatile|synchronized|native|default)';
const ANNOTATION = String.raw`@[\w.]+(?:\([^()]*\))?`;
const MODIFIERS = new RegExp(String.raw`(?:(?:\b${MODIFIER}\b|${ANNOTATION})\s*){2,}`, 'g');
/** A name and its parameters, where a member starts. An enum's constant with a body looks alike, but is in capitals. */
const CONSTRUCTOR = new RegExp(
  String.raw`\b(?=\w)(?<![$@.])(?<=(?:[;{}]|\b${MODIFIER}|${ANNOTATION})\s*(?:<[^<>]*>\s*)?)(?!(?:if|for|while|switch|catch|try|synchronized|[A-Z0-9_]+)\b)([\w$]+)\s*\([^(){};]*\)\s*(?:throws[^{};]*)?\{`,
  'g',
);
const INTEGER = /(?<![\w$.])(?:0[xX][\da-fA-F_]+|0[bB][01_]+|\d[\d_]*)[lL]?(?![\w.])/g;

function isOutOfRange(literal: string, isNegated: boolean): boolean {
  const bits = /l$/i.test(literal) ? 64n : 32n;
  const digits = literal.replace(/_|l$/gi, '').replace(/^0(?=\d)/, '0o');
  return BigInt(digits) >= (digits.startsWith('0') ? 1n << bits : (1n << (bits - 1n)) + BigInt(isNegated));
}

export function addsEarlyError({ excerpt, someLine }: EditedView): boolean {
  const whole = excerpt();
  const start = Math.max(0, whole.from - REACH);
  const [from, to] = [whole.from - start, whole.to - start];
  const code = whole.text.replace(NO_CODE, ({ length }) => ' '.repeat(length)).slice(start, whole.to + REACH);
  const touched = (pattern: RegExp): RegExpExecArray[] =>
    [...code.matchAll(pattern)].filter(({ 0: found, index }) => index <= to && index + found.length >= from);
  const isClass = (name: string): boolean => {
    const header = new RegExp(`\\b(class|enum|record)\\s+${name.replaceAll('$', '\\$')}(?![\\w$])`);
    return header.test(code) || someLine(name, (line) => header.test(line));
  };
  return (
    touched(MODIFIERS).some(([run]) => new RegExp(`\\b(${MODIFIER})\\b[^]*\\b\\1\\b`).test(run)) ||
    touched(CONSTRUCTOR).some(([, name]) => !isClass(name)) ||
    touched(INTEGER).some(
      ({ 0: literal, index }) =>
        !/^0\d*[89]/.test(literal) &&
        isOutOfRange(literal, /(^|[^\w)\]\s])\s*-\s*$/.test(code.slice(Math.max(0, index - 20), index))),
    )
  );
}
