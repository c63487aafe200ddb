/** A document that is being edited. It is read in slices, so that the host is never held for long. */
import { setImmediate } from 'node:timers/promises';
import { Document, type Position } from '../automaton/document';
import { commonPrefixLength, normalize } from '../automaton/text';
import type { Language } from '../language/registry';

/** About two milliseconds of reading. */
const SLICE_CHARACTERS = 8000;

export class OpenDocument {
  readonly document: Document;
  /** Rises with every edit. */
  revision = 0;

  constructor(
    readonly language: Language,
    text: string,
  ) {
    this.document = new Document(language.reader, text);
  }

  edit(from: Position, to: Position, text: string): void {
    this.document.edit(from, to, text);
    this.revision++;
  }

  /** Becomes `text` by one edit, for callers that have texts and no edits. */
  replaceWith(text: string): void {
    const { document } = this;
    const lines = normalize(text).split('\n');
    const old = Array.from({ length: document.lineCount }, (_, line) => document.text(line));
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

  async catchUp(signal: AbortSignal): Promise<void> {
    while (!this.document.catchUp(SLICE_CHARACTERS)) await setImmediate(undefined, { signal });
  }
}

/** The position at the end of `before`. */
export function positionAfter(before: string): Position {
  const lines = normalize(before).split('\n');
  return { line: lines.length - 1, column: lines.at(-1)!.length };
}
