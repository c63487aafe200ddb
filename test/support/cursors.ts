/** Random cursors in real code, each with the rest of its line removed. */
import type { Random } from '../../train/random';
import { keepsPromise, statementsIn, tokensIn } from './python';
import { scriptStatements, scriptTokens, scriptVerdict } from './script';

export interface Hole {
  path: string;
  language: string;
  before: string;
  /** What the author wrote from the cursor to the line's end. */
  removed: string;
  /** The closers of that text whose openers stand before the cursor on its line. */
  closers: string;
  /** From the line's end on. */
  below: string;
}

/** A cursor stands before any character of a token or a space between two, but in no comment or string of several lines. */
export function holesIn(
  sources: { path: string; text: string; language?: string }[],
  count: number,
  random: Random,
): Hole[] {
  const usable = sources.filter(({ text }) => text.length > 1500 && text.length < 100_000);
  const chosen = Array.from({ length: count }, () => random.pick(usable));
  const files = [...new Set(chosen)];
  const texts = files.map(({ text }) => text);
  const tokens = files[0].language ? files.map((file) => scriptTokens(file as Required<typeof file>)) : tokensIn(texts);
  return chosen.map(({ path, text, language = 'python' }) => {
    const code = tokens[texts.indexOf(text)].filter(
      ([kind, start, end]) => end > start && !/^(COMMENT|INDENT)$/.test(kind) && !text.slice(start, end).includes('\n'),
    );
    const offsets = code.flatMap(([, start, end], at) => {
      const from = text.slice(code[at - 1]?.[2], start) === ' ' ? start - 1 : start;
      return Array.from({ length: end - from }, (_, index) => from + index);
    });
    const cursor = random.pick(offsets.filter((offset) => !/[\uDC00-\uDFFF]/.test(text[offset])));
    const lineStart = text.lastIndexOf('\n', cursor - 1) + 1;
    const lineEnd = (text + '\n').indexOf('\n', cursor);
    const open: number[] = [];
    let closers = '';
    for (const [kind, start, end] of code.filter(([, start]) => start >= lineStart && start < lineEnd)) {
      const token = text.slice(start, end);
      if (kind === 'STRING' && start + token.search(/["']/) < cursor && cursor < end) closers += token.at(-1);
      if (kind === 'FSTRING_START' || (kind === 'OP' && '([{'.includes(token))) open.push(end - 1);
      const closes = kind === 'FSTRING_END' || (kind === 'OP' && ')]}'.includes(token));
      if (closes && (open.pop() ?? cursor) < cursor && start >= cursor) closers += token;
    }
    return {
      path,
      language,
      before: text.slice(0, cursor),
      removed: text.slice(cursor, lineEnd),
      closers,
      below: text.slice(lineEnd),
    };
  });
}

/** Each text is a hole with something written in it. */
export function verdictsOn(filled: (Pick<Hole, 'language' | 'below'> & { text: string })[]) {
  if (filled[0]?.language === 'python') return keepsPromise(filled.map(({ text }) => text));
  return filled.map(({ language, text, below }) => scriptVerdict(language, text, text.length - below.length));
}

const ERRORS = ['total = = 1', 'print(a b)', 'name = "unterminated', 'def broken(:', 'values = [1, 2', 'if ready'];
const HALF_WRITTEN = ['result = ', 'for item in ', 'report(first, ', 'if value ==', 'self.', 'import '];

const SCRIPT_ERRORS = ['total = = 1;', 'print(a b);', 'const name = "unterminated', 'values = [1, 2;', 'if ready;'];
const SCRIPT_HALF_WRITTEN = ['const result = ;', 'for (const item of )', 'report(first, ;', 'if (value ==)', 'this.;'];

/** The hole with a broken statement put in before one of the statements above it, and a half-written one below. */
export function damaged(holes: Hole[], random: Random) {
  const texts = holes.map(({ before, removed, below }) => before + removed + below);
  const isPython = holes[0].language === 'python';
  const statements = isPython
    ? statementsIn(texts)
    : texts.map((text, index) => scriptStatements({ language: holes[index].language, text }));
  return holes.map((hole, index) => {
    const above = hole.before.split('\n');
    const below = hole.below.split('\n');
    const starts = statements[index].filter(([, , simple]) => simple);
    const insert = (lines: string[], at: number | undefined, choices: string[], fallback: number) =>
      lines
        .toSpliced(at ?? fallback, 0, (at === undefined ? '' : /^\s*/.exec(lines[at])![0]) + random.pick(choices))
        .join('\n');
    const earlier = starts
      .filter(([, last]) => last < above.length)
      .slice(-5)
      .map(([first]) => first - 1);
    const later = starts
      .filter(([first]) => first > above.length)
      .slice(0, 5)
      .map(([first]) => first - above.length);
    return {
      before: insert(above, random.pick(earlier), isPython ? ERRORS : SCRIPT_ERRORS, 0),
      below: insert(below, random.pick(later), isPython ? HALF_WRITTEN : SCRIPT_HALF_WRITTEN, below.length),
    };
  });
}
