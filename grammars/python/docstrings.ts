/** Reading and writing docstrings. */

const DOCSTRING = /^\s*[rRuU]?("""|'''|"|')([^]*)\1\s*(#.*)?$/;

/** The text of a statement that is one string, without its margin; null for any other statement. */
export function docstringIn(statement: string): string | null {
  const [, quote, text] = DOCSTRING.exec(statement) ?? [];
  if (text === undefined || text.replace(/\\[^]/g, '').includes(quote)) return null;
  return text.replace(/^[ \t]+|[ \t]+$/gm, '').trim();
}

/** Its lines, without a margin. */
export function docstringOf(lines: string[]): string[] {
  const escaped = lines.map((line) => line.replace(/\\|"(?="|$)/g, '\\$&'));
  return escaped.length === 1 ? [`"""${escaped[0]}"""`] : [`"""${escaped[0]}`, ...escaped.slice(1), '"""'];
}
