/** The code that the automaton reads, where that is not the file as it stands: code inside a file of another language, or one branch of each conditional. */
import type { Region } from '../languages/definition';
import type { Language, Languages } from '../languages/registry';
import { commonPrefixLength, isBlank, normalize, originalOffset } from '../syntax/text';
import { check, type Verdict } from '../syntax/verdict';
import { OpenDocument, positionAfter } from './open-document';
import type { Cursor } from './site';
import type { Edit } from './stop-gate';

export interface Embedded {
  open: OpenDocument;
  cursor: Cursor;
  /** The same edit in the outer file. Null if it would end the element or the block that holds the code. */
  outward: <Own extends Edit & { cursor?: number }>(edit: Own) => Own | null;
}

/** A region's lines without its margin, and how many characters of the outer line stand before each. */
function linesOf(text: string, { from, to, margin }: Region): { lines: string[]; columns: number[] } {
  const start = from - (text.lastIndexOf('\n', from - 1) + 1);
  const outer = text.slice(from, to).split('\n');
  const cuts = outer.map((line, index) => (index === 0 && start > 0 ? 0 : commonPrefixLength(line, margin)));
  return { lines: outer.map((line, index) => line.slice(cuts[index])), columns: cuts.with(0, cuts[0] + start) };
}

export class EmbeddedCode {
  /** By outer document: the last region that was worked in, so that its checkpoints carry over. */
  private readonly inner = new WeakMap<OpenDocument, OpenDocument>();

  constructor(private readonly languages: Languages) {}

  /** Null if the cursor is in no code of a known language. */
  at(outer: OpenDocument, cursor: Cursor): Embedded | null {
    const code: Embedded | null = outer.language.regionsIn
      ? this.regionAt(outer, cursor)
      : { open: outer, cursor, outward: (edit) => edit };
    if (!code?.open.language.preprocess) return code;
    const lines = code.open.lines();
    const text = lines.join('\n');
    const read = code.open.language.preprocess(
      text,
      lines.slice(0, code.cursor.line).reduce((sum, { length }) => sum + length + 1, 0),
    );
    if (read === text) return code;
    const kept = read.split('\n').map((line, index) => (line === lines[index] ? line : ''));
    return { ...code, open: this.documentOf(code.open, code.open.language, kept.join('\n')) };
  }

  private regionAt(outer: OpenDocument, { line, linePrefix, lineSuffix }: Cursor): Embedded | null {
    const before = [...outer.lines(0, line), linePrefix].join('\n');
    const text = [before + lineSuffix, ...outer.lines(line + 1)].join('\n');
    const region = outer.language.regionsIn!(text).find(({ from, to }) => from <= before.length && before.length <= to);
    const language = region && this.languages.ofLabel(region.label);
    if (!region || !language) return null;
    const { lines, columns } = linesOf(text, region);
    const row = positionAfter(text.slice(region.from, before.length)).line;
    const column = linePrefix.length - columns[row];
    if (column < 0) return null;
    const cursor = { line: row, linePrefix: lines[row].slice(0, column), lineSuffix: lines[row].slice(column) };
    const { margin, ends } = region;
    // An empty line need not have the margin.
    const lacking = isBlank(lines[row]) && margin.startsWith(linePrefix) ? margin.slice(linePrefix.length) : '';
    const indented = (some: string): string => lacking + some.replaceAll('\n', `\n${margin}`);
    return {
      open: this.documentOf(outer, language, lines.join('\n')),
      cursor,
      outward: (edit) =>
        ends.test(cursor.linePrefix + edit.text + cursor.lineSuffix.slice(edit.replace))
          ? null
          : {
              ...edit,
              text: indented(edit.text),
              ...(edit.cursor !== undefined && { cursor: indented(edit.text.slice(0, edit.cursor)).length }),
            },
    };
  }

  /** For a file that holds code, the verdict on the first region which is not accepted. */
  check(container: Language, source: string): Verdict {
    const text = normalize(source);
    if (!container.regionsIn) {
      const verdict = check(container.automaton, container.preprocess?.(text) ?? text);
      return 'offset' in verdict ? { ...verdict, offset: originalOffset(source, verdict.offset) } : verdict;
    }
    for (const region of container.regionsIn(text)) {
      const language = this.languages.ofLabel(region.label);
      const { lines, columns } = linesOf(text, region);
      const code = lines.join('\n');
      const verdict = language && this.check(language, code);
      if (verdict?.verdict === 'unfinished') return verdict;
      if (verdict?.verdict !== 'rejected') continue;
      const cut = columns
        .slice(0, positionAfter(code.slice(0, verdict.offset)).line + 1)
        .reduce((sum, one) => sum + one);
      return {
        ...verdict,
        offset: originalOffset(source, text.lastIndexOf('\n', region.from - 1) + 1 + cut + verdict.offset),
      };
    }
    return { verdict: 'accepted' };
  }

  private documentOf(outer: OpenDocument, language: Language, code: string): OpenDocument {
    if (this.inner.get(outer)?.language !== language) this.inner.set(outer, new OpenDocument(language, ''));
    const open = this.inner.get(outer)!;
    // An edit would cancel the request that is under way.
    if (open.lines().join('\n') !== code) open.replaceWith(code);
    return open;
  }
}
