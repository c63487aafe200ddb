/** What Roslyn's parser refuses, and the grammar takes. */
import type { EditedView, Excerpt } from '../../src/languages/definition';
import { nearbyCode } from '../braces/nearby-code';
import { NUMBER, floatValue, numberLiteral } from '../braces/numbers';
import { MISREAD } from './misread';

/** It must come before all of a file's namespaces and types. */
const GLOBAL_ATTRIBUTE = /\[\s*(?:assembly|module)\s*:/g;
const DECLARATION = /^[\w\s]*\b(namespace|class|struct|record|interface|enum)\s/;

function isTooLarge(text: string): boolean {
  const literal = numberLiteral(text);
  if (literal.isInteger) return BigInt(literal.digits) >= 1n << 64n;
  return floatValue(literal) >= (literal.suffix === 'm' ? 2 ** 96 : Infinity);
}

/** The lines of a long raw string start with the margin of its last, which has nothing else. Its holes are not read. */
function breaksRawString({ text }: Excerpt, found?: RegExpExecArray): boolean {
  if (!found?.[1]) return false;
  const { 0: literal, 1: quotes, index } = found;
  if (text[index - 1] === '$') return true;
  const [first, ...lines] = literal.slice(quotes.length, -quotes.length).split('\n');
  const margin = lines.pop();
  if (margin === undefined) return false;
  const isOutside = (line: string): boolean => !line.startsWith(margin) && !margin.startsWith(line);
  return /\S/.test(first + margin) || lines.length === 0 || lines.some(isOutside);
}

/** The grammar does not look into a directive, and does not know that one must be first on its line. */
function touchesDirective({ text, from, to }: Excerpt): boolean {
  const lineUpTo = (offset: number): string => text.slice(offset && text.lastIndexOf('\n', offset - 1) + 1, offset);
  return /^[ \t]*#/.test(lineUpTo(from)) || (/\S/.test(lineUpTo(to)) && /^[ \t]*#/.test(text.slice(to)));
}

export function addsEarlyError(view: EditedView): boolean {
  const excerpt = view.excerpt();
  const { touched, literal } = nearbyCode(excerpt);
  return (
    touchesDirective(excerpt) ||
    (touched(GLOBAL_ATTRIBUTE).length > 0 && view.someLine('', (line) => DECLARATION.test(line))) ||
    breaksRawString(excerpt, literal) ||
    touched(NUMBER).some(([number]) => isTooLarge(number)) ||
    MISREAD.some((pattern) => touched(pattern).length > 0)
  );
}
