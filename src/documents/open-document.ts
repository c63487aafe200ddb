/** A document that is being edited. It is read in slices, so that the host is never held for long. */
import { setImmediate } from 'node:timers/promises';
import type { LineSearch } from '../languages/definition';
import { isRich, type Language, type RichLanguage } from '../languages/registry';
import { commonPrefixLength, isBlank, normalize } from '../syntax/text';
import { Document, type Position } from './document';
import { readerFor } from './readers';
import type { Cursor } from './site';
import type { Edit } from './stop-gate';

const SLICE_MS = 2;

/** A line that is followed through edits. */
export interface Mark {
  line: number;
  /** Set once an edit has taken away all of the line's text. `line` is then only near to where that was. */
  replaced?: boolean;
}

export class OpenDocument<Own extends Language = Language> {
  readonly document: Document;
  /** Rises with every edit. */
  revision = 0;
  readonly marks = new Set<Mark>();

  constructor(
    readonly language: Own,
    text: string | Document,
    /** The lines that run before it: for a notebook's cell, the earlier ones. */
    readonly preamble: () => string[] = () => [],
  ) {
    this.document = typeof text === 'string' ? new Document(readerFor(language), text) : text;
  }

  edit(from: Position, to: Position, text: string): void {
    const { lineCount } = this.document;
    const [firstText, lastText] = [from, to].map(({ line }) => this.document.text(line));
    this.document.edit(from, to, text);
    this.revision++;
    for (const mark of this.marks) {
      const keepsStart =
        mark.line < from.line || (mark.line === from.line && !isBlank(firstText.slice(0, from.column)));
      const keepsEnd = mark.line > to.line || (mark.line === to.line && !isBlank(lastText.slice(to.column)));
      const movesAlong =
        mark.line > to.line || (mark.line === to.line && (to.column === 0 || (keepsEnd && !keepsStart)));
      if (!keepsStart && !keepsEnd) mark.replaced = true;
      mark.line = movesAlong ? mark.line + this.document.lineCount - lineCount : Math.min(mark.line, from.line);
    }
  }

  /** Lines from `from` up to `to`. */
  lines(from = 0, to = this.document.lineCount): string[] {
    return Array.from({ length: to - from }, (_, index) => this.document.text(from + index));
  }

  /** Becomes `text` by one edit, for callers that have texts and no edits. */
  replaceWith(text: string): void {
    const lines = normalize(text).split('\n');
    const old = this.lines();
    const shorter = Math.min(lines.length, old.length);
    const first = Math.min(commonPrefixLength(lines, old), shorter - 1);
    const kept = Math.min(commonPrefixLength(lines.toReversed(), old.toReversed()), shorter - 1 - first);
    const last = old.length - 1 - kept;
    this.edit(
      { line: first, column: 0 },
      { line: last, column: old[last].length },
      lines.slice(first, lines.length - kept).join('\n'),
    );
  }

  /** One that no later edit of this changes. It has no marks. */
  copy(): OpenDocument<Own> {
    const preamble = this.preamble();
    return new OpenDocument(this.language, this.document.copy(), () => preamble);
  }

  /** A copy with an edit made at the cursor, and the range of the edit's text in it. */
  withEdit(
    { line, linePrefix, lineSuffix }: Cursor,
    { text, replace }: Edit,
  ): { edited: OpenDocument<Own>; from: Position; to: Position } {
    const edited = this.copy();
    const end = { line, column: this.document.text(line).length };
    edited.document.edit({ line, column: 0 }, end, linePrefix + text + lineSuffix.slice(replace));
    const written = positionAfter(linePrefix + text);
    return { edited, from: { line, column: linePrefix.length }, to: { ...written, line: line + written.line } };
  }

  readonly someLine: LineSearch = (word, test) => {
    for (let line = 0; line < this.document.lineCount; line++) {
      const text = this.document.text(line);
      if (text.includes(word) && test(text)) return true;
    }
    return this.preamble().some((text) => text.includes(word) && test(text));
  };

  /** However many edits come meanwhile. */
  async settle(): Promise<void> {
    while (!(await this.catchUp()));
  }

  /** False if an edit came first. */
  async catchUp(): Promise<boolean> {
    const { revision } = this;
    for (let sliceEnd = performance.now() + SLICE_MS; revision === this.revision && !this.document.catchUp(1);) {
      if (performance.now() < sliceEnd) continue;
      await setImmediate();
      sliceEnd = performance.now() + SLICE_MS;
    }
    return revision === this.revision;
  }
}

export type RichDocument = OpenDocument<RichLanguage>;

export function isRichDocument(open: OpenDocument): open is RichDocument {
  return isRich(open.language);
}

/** The position at the end of `before`. */
export function positionAfter(before: string): Position {
  const lines = normalize(before).split('\n');
  return { line: lines.length - 1, column: lines.at(-1)!.length };
}
