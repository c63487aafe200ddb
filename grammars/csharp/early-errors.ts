/** What Roslyn's parser refuses, and the grammar takes. */
import type { EditedView, Excerpt } from '../../src/languages/definition';
import { literalAt, nearbyCode } from '../braces/nearby-code';
import { NUMBER, floatValue, numberLiteral } from '../braces/numbers';

const BUILT_IN_TYPE = '(?:bool|s?byte|char|decimal|double|float|u?(?:int|long|short)|object|string)';
/** `await` is a name outside an async method and an operator inside, so it is written only where it parses in both. */
const DOUBTFUL_AWAIT = new RegExp(
  String.raw`(?<![\w@])await\b\s*(?:[^\s\w"$@(]|\(\s*(?:\)|(?:ref|out|in)\b|\w+\s*:)|\([^()]*\)\s*(?!(?:is|as|switch|with)\b)[\w"$@]|(?:stackalloc|sizeof|is|as|switch|with|${BUILT_IN_TYPE})\b)`,
  'g',
);
/** A name in brackets before a `!` is a cast, and a range cannot start with a conditional access. */
const MISREAD_OPERAND =
  /(?<!(?:[>)\]]|(?<!\b(?:return|await|in|throw))\w)\s*)\(\s*[\w.]+\s*\)\s*!(?![=\w(])|\?\s*[.[](?:[\w.[\]!?\s]|\((?:[^()]|\([^()]*\))*\))*\.\./g;
/** `>=` is one token, even after type arguments. */
const MISREAD_TOKEN = />=[=>]/g;
const QUERY_WORD = '(?:from|join|into|let|orderby|where|group|by|select|on|equals)';
const QUERY_START = String.raw`from\s+(?:[^;=()]+\s)?\w+\s+in\b`;
/** Within a query, these are keywords even where a name is due. */
const KEYWORD_IN_QUERY = new RegExp(
  String.raw`\b(?!${QUERY_START})(?:${QUERY_WORD}|ascending|descending)\b(?<=(?:[([{,.=/%&|^<:~]|(?<![+-])[+-]|=>|\b(?:${QUERY_WORD}|in|is|as|var|new)\s)\s*\w+)(?<=\b(?=${QUERY_START})[^;]+\W\w+)`,
  'g',
);
/** It must come before all of a file's namespaces and types. */
const GLOBAL_ATTRIBUTE = /\[\s*(?:assembly|module)\s*:/g;
const DECLARATION = /^[\w\s]*\b(namespace|class|struct|record|interface|enum)\s/;

function isTooLarge(text: string): boolean {
  const literal = numberLiteral(text);
  if (literal.isInteger) return BigInt(literal.digits) >= 1n << 64n;
  return floatValue(literal) >= (literal.suffix === 'm' ? 2 ** 96 : Infinity);
}

/** The lines of a long raw string start with the margin of its last, which has nothing else. Its holes are not read. */
function breaksRawString({ text, from }: Excerpt): boolean {
  const found = literalAt(text, from);
  if (!found?.[1]) return false;
  const { 0: literal, 1: quotes, index } = found;
  if (text[index - 1] === '$') return true;
  const [first, ...lines] = literal.slice(quotes.length, -quotes.length).split('\n');
  const margin = lines.pop();
  if (margin === undefined) return false;
  const isOutside = (line: string): boolean => !line.startsWith(margin) && !margin.startsWith(line);
  return /\S/.test(first + margin) || lines.length === 0 || lines.some(isOutside);
}

export function addsEarlyError(view: EditedView): boolean {
  const excerpt = view.excerpt();
  const { text, from, to } = excerpt;
  const { touched } = nearbyCode(excerpt);
  return (
    // The grammar does not look into a directive, and does not know that one must be first on its line.
    /^[ \t]*#/.test(text.slice(text.lastIndexOf('\n', from - 1) + 1, from) + text.slice(to, to + 200)) ||
    (touched(GLOBAL_ATTRIBUTE).length > 0 && view.someLine('', (line) => DECLARATION.test(line))) ||
    breaksRawString(excerpt) ||
    touched(NUMBER).some(([literal]) => isTooLarge(literal)) ||
    [DOUBTFUL_AWAIT, MISREAD_OPERAND, MISREAD_TOKEN, KEYWORD_IN_QUERY].some((pattern) => touched(pattern).length > 0)
  );
}
