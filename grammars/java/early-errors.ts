/** What javac's parser refuses, and the grammar cannot, such as a repeated modifier or a number out of range. */
import type { EditedView } from '../../src/languages/definition';
import { nearbyCode } from '../braces/nearby-code';
import { NUMBER, floatValue, numberLiteral } from '../braces/numbers';
import { headsIn, type Head } from './declarations';

const MODIFIER =
  '(?:public|protected|private|abstract|static|final|strictfp|transient|volatile|synchronized|native|default|(?:non-)?sealed)';
const REPEATED_MODIFIER = new RegExp(String.raw`\b(${MODIFIER})\s+(?:${MODIFIER}\s+)*\1(?![\w$])`);
const STATEMENT_WORD = '(?:if|for|while|switch|catch|try|synchronized|else|do|finally|static)';
const CONSTRUCTOR = new RegExp(
  String.raw`^(?:${MODIFIER}\b\s*)*(?!${STATEMENT_WORD}\b)([\p{ID_Continue}$]+)\s*(?:\(\)\s*(?:throws\b.*)?)?$`,
  'su',
);
const TYPE_NAME = /\b(?:class|enum|record)\s+[\w$]+/g;
/** The least integer is written as the negation of one that is too large. */
const NEGATION = /(^|[^\w)\]\s]|\b(return|case|yield))\s*-\s*$/;

function isOutOfRange(text: string, isNegated: boolean): boolean {
  const literal = numberLiteral(text);
  const { digits, suffix, isInteger } = literal;
  if (!isInteger) {
    const value = floatValue(literal);
    return value === Infinity || (value === 0 && /^(0x[^p]*[1-9a-f]|[^xe]*[1-9])/.test(digits));
  }
  const bits = suffix ? 64n : 32n;
  const limit = digits.startsWith('0') ? 1n << bits : (1n << (bits - 1n)) + BigInt(isNegated);
  return BigInt(digits.replace(/^0(?=[0-7]+$)/, '0o')) >= limit;
}

function lacksResultType({ text, opensBody, owner, amongConstants }: Head): boolean {
  const name = opensBody && !amongConstants && CONSTRUCTOR.exec(text)?.[1];
  return !!name && name !== owner?.name;
}

/** At the top of a file, the parser takes `open` and `module` for keywords, and not for a field's type. */
function isBrokenModule({ text, opensBody }: Head): boolean {
  return (
    /^(open|module)\s+(?!instanceof\b)[\w$]/.test(text) && !(opensBody && /^(open\s+)?module\s[^()=]*$/.test(text))
  );
}

export function addsEarlyError({ excerpt }: EditedView): boolean {
  const near = excerpt();
  const { code, touched } = nearbyCode(near);
  // A class that gets another name leaves its constructors without a result type.
  const read = touched(TYPE_NAME).length > 0 ? excerpt(() => true) : near;
  const { from, to } = read;
  const all = read === near ? code : nearbyCode(read).code;
  // The next declaration may be waiting for its result type.
  const next = to + all.slice(to).search(/\S|$/);
  const isOwn = (head?: Head): boolean => !!head && head.start <= next && head.end > from;
  const isWrong = (head: Head): boolean =>
    (isOwn(head) && (REPEATED_MODIFIER.test(head.text) || isBrokenModule(head))) ||
    ((isOwn(head) || isOwn(head.owner)) && lacksResultType(head));
  return (
    headsIn(all).some(isWrong) ||
    touched(NUMBER).some(({ 0: literal, index, input }) =>
      isOutOfRange(literal, NEGATION.test(input.slice(Math.max(0, index - 20), index))),
    )
  );
}
