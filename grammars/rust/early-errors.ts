/** What rustc's parser refuses, and the grammar takes. */
import type { EditedView, Excerpt } from '../../src/languages/definition';
import { nearbyCode } from '../braces/nearby-code';

/** Only the edition of 2015 lets these be names, or a trait's method leave a parameter unnamed. */
const OLD_NAME =
  /(?<![\w#$'])(?:dyn\b(?!\s*(?:'|(?!(?:as|else|in)\b)\w))|try\b(?!\s*\{)|(?<!\.\s*)await\b|await(?=\s*(?:\(|::)))\s*|\.\.\s*await\b/g;
const UNNAMED_PARAMETER = /\bfn\s+\w+[^(){};]*\((?:[^(){};]*,)?\s*&(?:[^:,()]|::)*(?<!\bself\s*)[,)]/g;
/** These words cannot be raw, and the name of an ABI is a plain string. */
const WRONG_PREFIX = /\br#(?:_|[sS]elf|super|crate)\b|\bextern\s+[bc]r?["#]/g;
/** rustc reads `<-` and `>=` as one token, a dot after digits as a part of the number, and `r#` as the start of something raw. */
const MISREAD_TOKEN = /(?<!<)<-|>=>|(?<![\w.])\d[\d_]*\.\s+(?!(?:as|else)\b)\w|\b[bc]?r#+(?![\w"#])/g;
const KEYWORD_AS_LIFETIME =
  /'(?:as|async|await|box|break|const|continue|crate|do|dyn|else|enum|extern|false|final|fn|for|gen|if|impl|in|let|loop|macro|match|mod|move|mut|override|priv|pub|ref|return|[sS]elf|struct|super|trait|true|try|type|typeof|unsafe|use|virtual|where|while|yield)\b/g;
const DOCUMENTATION = /\/\/(?:\/(?!\/)|!)|\/\*(?:\*(?![*/])|!)/g;
/** The rest of a line, the comments below it, and the next line of code. */
const TO_NEXT_CODE = /.*(?:\s*\/\/.*|\s*\/\*[^]*?\*\/)*\s*.*\n?/y;
const ASYNC = /(?<![\w#'])async\b(?:\s+move\b)?/g;

/** A documentation comment may stand only where an attribute may. The grammar skips it. */
function asAttributes(text: string): string {
  return text.replace(DOCUMENTATION, (mark) => `${mark.endsWith('!') ? '#!' : '#'}[a]${mark.slice(0, 2)} `);
}

/** `async` may stand only where `const` may. The grammar takes it for a name too. */
function asConst(text: string): string {
  return text.replace(ASYNC, 'const');
}

/** Whether the text up to `end` no longer fits in a stricter form, and that before the suggestion still does. */
function failsAs(stricter: (text: string) => string, { text, from, mayStart }: Excerpt, end: number): boolean {
  const plain = text.slice(0, end);
  const strict = stricter(plain);
  return strict !== plain && !mayStart(strict) && mayStart(plain) && mayStart(stricter(text.slice(0, from)));
}

/** A suggestion starts a documentation comment only before an item, a statement or a member, and never an inner one. */
function misplacesDocumentation({ text, from, to }: Excerpt, code: string): boolean {
  const start = Math.max(0, from - 2);
  return [...text.slice(start, to + 2).matchAll(DOCUMENTATION)].some(({ 0: mark, index }) => {
    const [before, after] = [code.slice(0, start + index).trimEnd(), code.slice(start + index)];
    if (start + index >= to || start + index + mark.length <= from || mark === '//!') return false;
    return mark === '/*!' || !/\S/.test(after) || !/^[;,{}(\]]?$/.test(before.slice(-1));
  });
}

export function addsEarlyError(view: EditedView): boolean {
  const excerpt = view.excerpt();
  const { code, touched } = nearbyCode(excerpt);
  // Further below, the excerpt may lack the item that a comment documents.
  TO_NEXT_CODE.lastIndex = excerpt.to;
  const near = excerpt.to + TO_NEXT_CODE.exec(excerpt.text)![0].length;
  return (
    [OLD_NAME, UNNAMED_PARAMETER, KEYWORD_AS_LIFETIME, WRONG_PREFIX, MISREAD_TOKEN].some(
      (pattern) => touched(pattern).length > 0,
    ) ||
    misplacesDocumentation(excerpt, code) ||
    failsAs(asAttributes, excerpt, near) ||
    [near, excerpt.text.length].some((end) => failsAs(asConst, excerpt, end))
  );
}
