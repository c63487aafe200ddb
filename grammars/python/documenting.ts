/** Finds a function's docstring, so that its summary can be written. */
import type { Documenting } from '../../src/languages/documenting';

const COMMENTS = /^(?:[ \t\f]*(?:#.*)?\n)*[ \t\f]*/;
/** These speak of the header above them, and must stay next to it. */
const FOR_HEADER = /^(?:[ \t]*#\s*(?:type|pylint):.*\n)*/;
const QUOTED = ['"""', "'''"]
  .map((quote) => String.raw`${quote}(?:\\[^]|[^\\])*?${quote}`)
  .concat(['"', "'"].map((quote) => String.raw`${quote}(?!${quote}{2})(?:\\[^]|[^\\\n${quote}])*${quote}`));
const STRING = new RegExp(`^([ru]?)(?=("""|'''|"|'))(?:${QUOTED.join('|')})`, 'i');
const STATEMENT_END = /^[ \t]*([;#\n]|$)/;

/** A raw string has no escapes, so there the other kind of quote stands in. */
function escaping(quote: string, isRaw: boolean): (text: string) => string {
  const closing = quote.length === 1 ? quote : `${quote[0]}(?=${quote[0]}|$)`;
  if (!isRaw) return (text) => text.replace(new RegExp(`\\\\|${closing}`, 'g'), '\\$&');
  return (text) => text.replace(new RegExp(closing, 'g'), quote[0] === '"' ? "'" : '"').replace(/\\$/, '\\ ');
}

/** Whether a statement is strings alone, in brackets or side by side. Python joins them into a docstring. */
function isJoined(statement: string): boolean {
  let [rest, depth, strings] = [statement, 0, 0];
  while (depth > 0 || !STATEMENT_END.test(rest)) {
    const string = STRING.exec(rest)?.[0];
    const piece = string ?? /^(\s|\\\n|#.*|[()])/.exec(rest)?.[0];
    if (!piece) return false;
    strings += string ? 1 : 0;
    depth += piece === '(' ? 1 : piece === ')' ? -1 : 0;
    rest = rest.slice(piece.length);
  }
  return strings > 0;
}

export const documenting: Documenting = {
  asProse: (text) => text,
  docstringIn(body) {
    const at = COMMENTS.exec(body)![0].length;
    const [string, prefix, quote] = STRING.exec(body.slice(at)) ?? [];
    if (!string || !STATEMENT_END.test(body.slice(at + string.length)))
      return isJoined(body.slice(at)) ? null : FOR_HEADER.exec(body)![0].length;
    const start = at + prefix.length + quote.length;
    return {
      start: start + (body.startsWith('\\\n', start) ? 2 : 0),
      end: at + string.length - quote.length,
      lineMark: quote.length === 3 ? '' : null,
      escape: escaping(quote, /r/i.test(prefix)),
    };
  },
};
