/** A documentation comment is an attribute, and may stand only where one may. The grammar skips it, and never writes one. */
import type { EditedView } from '../../src/languages/definition';

const BEFORE_INNER = /^(\s|\/\/(?![/!]).*)*\/[/*]!/;
const OUTER_AT_END = /^[ \t]*\/\/\/(?!\/).*\n\s*$(?![^])/m;

export function addsEarlyError({ excerpt, written }: EditedView): boolean {
  const { text, from, to } = excerpt((line) => /^\s*\/[/*][!/]/.test(line));
  const isCode = /\S/.test(written) && !/\/\/.*$/.test(text.slice(text.lastIndexOf('\n', from - 1) + 1, from));
  const isDocumented = OUTER_AT_END.test(text.slice(Math.max(0, from - 400), from));
  return (
    (isCode && !/\{\s*$/.test(written) && BEFORE_INNER.test(text.slice(to, to + 400))) ||
    (isDocumented && /^\s*([)\]};,]|#!)/.test(written))
  );
}
