/** Finds a function's documentation where that is a run of line comments. */
import type { Documenting } from '../../../src/languages/documenting';

/** `prose` matches the part of the run that is text, if the run has any. */
export function inLineComments(mark: string, prose: RegExp, asProse = (text: string): string => text): Documenting {
  const run = new RegExp(String.raw`(?:^[ \t]*${mark}(?!/).*\n)+$(?![^])`, 'm');
  return {
    asProse,
    docstringIn(above) {
      const found = run.exec(above);
      if (!found) return above.length;
      const [start, end] = prose.exec(found[0])?.indices![1] ?? [];
      if (start === undefined) return found[0].includes('<') ? null : found.index;
      return { start: found.index + start, end: found.index + end!, lineMark: `${mark} `, escape: (text) => text };
    },
  };
}

/** Rust's and Java's `///` comments, which are all Markdown. */
export const IN_MARKDOWN = inLineComments('///', /^\s*\/\/\/ ?([^]*\S)/d);
