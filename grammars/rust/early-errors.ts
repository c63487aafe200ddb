/** What rustc's parser refuses, and the grammar takes. */
import type { EditedView, Excerpt } from '../../src/languages/definition';
import { nearbyCode } from '../braces/nearby-code';

/** Only the edition of 2015 lets these be names. */
const OLD_NAME = /(?<![\w#$'])(?:dyn\b(?!\s*(?:['?]|::|(?!(?:as|else|in)\b)\w))|try\b(?!\s*\{))\s*/g;
/** rustc reads `<-` as one token, and a dot after digits as a part of the number. */
const MISREAD_TOKEN = /(?<!<)<-|(?<![\w.])\d[\d_]*\.\s+(?!(?:as|else)\b)\w/g;
const DOCUMENTATION = /\/\/(?:\/(?!\/)|!)|\/\*(?:\*(?![*/])|!)/g;
/** The rest of a line, the comments below it, and the next line of code. */
const TO_NEXT_CODE = /.*(?:\s*\/\/.*|\s*\/\*[^]*?\*\/)*\s*.*\n?/y;

/** A documentation comment is an attribute, and may stand only where one may. The grammar skips it. */
function misplacesDocumentation({ text, from, to, mayStart }: Excerpt): boolean {
  const withAttributes = (part: string): string =>
    part.replace(DOCUMENTATION, (mark) => `${mark.endsWith('!') ? '#!' : '#'}[a]${mark.slice(0, 2)} `);
  TO_NEXT_CODE.lastIndex = to;
  const reached = text.slice(0, to) + TO_NEXT_CODE.exec(text)![0];
  const marked = withAttributes(reached);
  return marked !== reached && !mayStart(marked) && mayStart(reached) && mayStart(withAttributes(text.slice(0, from)));
}

export function addsEarlyError(view: EditedView): boolean {
  const excerpt = view.excerpt();
  const { touched } = nearbyCode(excerpt);
  return [OLD_NAME, MISREAD_TOKEN].some((pattern) => touched(pattern).length > 0) || misplacesDocumentation(excerpt);
}
