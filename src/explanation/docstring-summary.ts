/** Puts a summary into documentation that is there. It takes the place of the first sentence, and all else stays. */
import type { Docstring } from '../languages/documenting';

/** Replaces the text between two offsets. */
export interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** A line that starts a tag, a section, an example or a list, in the usual styles of JSDoc and of docstrings. */
const STRUCTURE = /^(@|:\w|>>>|```|~~~|\.\. |[-*+#|] |\d+[.)] |[-=~]{3}|(\p{L}+ )?[\p{L}_*]+( \(.*\))? ?:(\s|$))/u;
/** A line for a tool, such as `nolint:all` or `+build`, or a note of work that is left. */
const NO_PROSE = /^([a-z][\w-]*:\S|\+\w|nolint\b|(TODO|FIXME|XXX|HACK)\b)/;
const UNDERLINE = /^[-=~]{3,}\s*$/;
/** Before a tag, a paragraph or an escaped line end, or after a full stop. */
const SENTENCE_END =
  /\s+@\w|\s*(\{@inheritDoc|<(p|para|pre|ul|ol|list|inheritdoc)\b)|(?<!\\)\\n|(?<=(?<!\b(?:e\.g|i\.e|vs))[.!?])(?!\S|\s+\p{Ll})|(?<=[。！？])/u;

/** `wrap` breaks a text into lines. `margin` is that of the documentation. */
export function withSummary(
  source: string,
  docstring: Docstring,
  margin: string,
  summary: string,
  wrap: (text: string) => string[],
): Replacement & { replaced: string | null } {
  const { lineMark } = docstring;
  const newLine = lineMark === null ? ' ' : `\n${margin}${lineMark}`;
  const { start, end } = firstSentence(source, docstring);
  const replaced = source.slice(start, end) || null;
  const isAboveMore = !replaced && start < docstring.end;
  // In line comments, as in docstrings, a section such as `Deprecated:` must start a paragraph.
  const gap = isAboveMore ? (lineMark?.includes('*') ? '' : newLine.replace(/[ \t]+$/, '')) + newLine : '';
  const text = wrap(docstring.escape(summary)).join(newLine) + gap;
  const [before, after] = [source.slice(docstring.start, start), source.slice(end, docstring.end)];
  if (lineMark?.startsWith('//')) return { start, end, text, replaced };
  if (!lineMark || (before + after).includes('\n')) {
    const space = lineMark && !/\s$/.test(before) ? ' ' : '';
    return { start, end, text: space + text + (replaced || isAboveMore || !lineMark ? '' : ' '), replaced };
  }
  // A comment of one line gets lines of its own for its two ends, once it has several.
  const prose = (text + after).trim();
  return { ...docstring, text: prose.includes('\n') ? `${newLine}${prose}\n${margin} ` : ` ${prose} `, replaced };
}

/** Empty, at the place for one, if the documentation starts with no sentence. */
function firstSentence(source: string, { start, end, lineMark }: Docstring): { start: number; end: number } {
  let offset = start;
  const lines = source
    .slice(start, end)
    .split('\n')
    .map((line, index) => {
      const { length } = (lineMark && index ? /^\s*(\*|\/{2,})?\s*/ : /^\s*/).exec(line)![0];
      const at = offset + length;
      offset += line.length + 1;
      return { at, text: line.slice(length).trimEnd() };
    });
  const first = lines.findIndex(({ text }) => text !== '');
  if (first < 0) return { start: end, end };
  const sentence = { start: lines[first].at, end: lines[first].at };
  for (let index = first; index < lines.length; index++) {
    const { at, text } = lines[index];
    if (!text || STRUCTURE.test(text) || NO_PROSE.test(text) || UNDERLINE.test(lines[index + 1]?.text ?? '')) break;
    const stop = text.search(SENTENCE_END);
    if (stop === 0) break;
    sentence.end = at + (stop < 0 ? text.length : stop);
    if (stop >= 0) break;
  }
  return sentence;
}
