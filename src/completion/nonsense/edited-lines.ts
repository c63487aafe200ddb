/** The document's lines with a candidate in them, and their nesting as indentation shows it. */
import type { CursorContext } from '../../documents/cursor-context';
import type { Edit } from '../../documents/stop-gate';
import { holdsCode } from '../../syntax/skim';
import { leadingSpace } from '../../syntax/text';

/** No more lines are searched on either side. */
const REACH = 1000;

export class EditedLines {
  /** The lines that the candidate wrote on. Its text lies between the columns `from` and `to`. */
  readonly written: { line: number; from: number; to: number }[];
  private readonly own: string[];

  constructor(
    private readonly context: CursorContext,
    { text, replace }: Edit,
  ) {
    const { line, linePrefix, lineSuffix } = context;
    this.own = (linePrefix + text + lineSuffix.slice(replace)).split('\n');
    this.written = (linePrefix + text)
      .split('\n')
      .map(({ length }, index) => ({ line: line + index, from: index ? 0 : linePrefix.length, to: length }));
  }

  /** Undefined outside the document. */
  text(line: number): string | undefined {
    const { document } = this.context.snapshot;
    const offset = line - this.context.line;
    const unedited = offset < 0 ? line : line - this.own.length + 1;
    return this.own[offset] ?? (unedited >= 0 && unedited < document.lineCount ? document.text(unedited) : undefined);
  }

  /** The lines of code in one direction, up to the end of the line's block, and the line that ends it. */
  block(line: number, step: 1 | -1): { inside: number[]; siblings: number[]; end: number | undefined } {
    const { surface } = this.context.language.automaton.tables;
    const margin = leadingSpace(this.text(line)!).length;
    const [inside, siblings]: number[][] = [[], []];
    for (let at = line + step, text; Math.abs(at - line) <= REACH && (text = this.text(at)) !== undefined; at += step) {
      if (!holdsCode(surface, text) || this.startsInText(at)) continue;
      if (leadingSpace(text).length < margin) return { inside, siblings, end: at };
      inside.push(at);
      if (leadingSpace(text).length === margin) siblings.push(at);
    }
    return { inside, siblings, end: undefined };
  }

  /** The first line of the header that a line stands under. */
  header(line: number): number | undefined {
    const { end } = this.block(line, -1);
    return end !== undefined && this.closes(end) ? this.block(end, -1).siblings.find((at) => !this.closes(at)) : end;
  }

  /** Whether a line starts with a closing bracket. */
  closes(line: number): boolean {
    return this.context.language.automaton.tables.surface.closers.includes(this.text(line)!.trim()[0] ?? '\n');
  }

  /** Whether a line starts inside a string or a comment. Below the cursor, the document's own reading is taken. */
  startsInText(line: number): boolean {
    const offset = line - this.context.line;
    if (offset > 0 && offset < this.own.length)
      return (
        this.context.gate.quoteAt(this.own.slice(0, offset).join('\n').slice(this.context.linePrefix.length)) !== ''
      );
    return this.context.snapshot.document.checkpoint(offset > 0 ? line - this.own.length + 1 : line).quote !== '';
  }
}
