/** What rustc's parser refuses, and the grammar takes. */
import type { EditedView } from '../../src/languages/definition';
import { blanked, nearbyCode } from '../braces/nearby-code';

/** Only the edition of 2015 lets these be names, or a trait's method leave a parameter unnamed. */
const OLD_NAME =
  /(?<![\w#$'])(?:async\b(?!\s*(?:[{|]|(?:move|fn|unsafe|safe|extern)\b))|dyn\b(?!\s*(?:[('?]|::|(?!(?:as|else|in)\b)\w))|try\b(?!\s*\{)|(?<!\.\s*)await\b|await(?=\s*\())\s*/g;
/** Since 2021, a word that touches a quote or a `#` is the prefix of a literal, even within a macro. */
const UNKNOWN_PREFIX = /(?<![\w'])(?!(?:b|c|r|br|cr)"|b'|[bc]?r#)\w+[#"']/g;
/** Only `macro_rules` takes a name. The grammar cannot tell it from other macros. */
const NAMED_MACRO =
  /(?<![\w$'#])(?!(?:macro_rules|if|while|match|return|break|in|mut|impl|yield|else)\b)\w+\s*!\s*\w+\s*[([{]/g;
const UNNAMED_PARAMETER = /\bfn\s+\w+[^(){};]*\((?:[^(){};]*,)?\s*&(?:[^:,()]|::)*(?<!\bself\s*)[,)]/g;
/** Without a space, it is one token that no expression takes. */
const LEFT_ARROW = /(?<!<)<-/g;
/** A documentation comment is an attribute, and may stand only where one may. The grammar skips it, and never writes one. */
const BEFORE_INNER = /^(\s|\/\/(?![/!]).*)*\/[/*]!/;
const BEFORE_OUTER = /^\s*\/\/\/(?!\/)/;
const OUTER_AT_END = /^[ \t]*\/\/\/(?!\/).*\n\s*$(?![^])/m;

export function addsEarlyError({ excerpt, written }: EditedView): boolean {
  const own = excerpt((line) => /^\s*\/[/*][!/]/.test(line));
  const { text, from, to } = own;
  const { touched } = nearbyCode(own);
  const lineStart = text.lastIndexOf('\n', from - 1) + 1;
  const isCode = /\S/.test(blanked(text.slice(lineStart, to)).slice(from - lineStart));
  const isDocumented = OUTER_AT_END.test(text.slice(Math.max(0, from - 400), from));
  return (
    [OLD_NAME, NAMED_MACRO, UNKNOWN_PREFIX, UNNAMED_PARAMETER, LEFT_ARROW].some(
      (pattern) => touched(pattern).length > 0,
    ) ||
    (isCode && !/\{\s*$/.test(written) && BEFORE_INNER.test(text.slice(to, to + 400))) ||
    (isCode && /[^\s{};,[\](<]\s*$/.test(written) && BEFORE_OUTER.test(text.slice(to, to + 400))) ||
    (isDocumented && /^\s*([)\]};,]|#!)/.test(written))
  );
}
