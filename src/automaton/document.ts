/** A text that is edited, with the automaton's checkpoint at the start of every line. */
import { rangeIndex } from '../grammar/characters';
import { sameCheckpoint, type Checkpoint, type Fault, type LineReader, type LineResult } from './lines';
import { LINE_BREAK } from './text';

/** Both count from 0, the column in UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

interface Line {
  readonly text: string;
  /** The checkpoint that this line was last read from, or null if it never was. */
  start: Checkpoint | null;
  result: LineResult | null;
}

/** Recovery reads a line several times, and slowly. */
const FAULT_COST = 10;

/** A call takes only so many arguments. */
const MAX_SPLICED = 1000;

export class Document {
  /** How many lines have been read in all, for tests and benchmarks. */
  linesRead = 0;
  private lines: Line[];
  private characters = 0;
  /** The lines that had a fault when they were last read, in order. */
  private faulty: number[] = [];
  /** The lines before this one are in step. */
  private settled = 0;
  /** From this line on, each line was read from the end of the one before. */
  private chained: number;

  constructor(
    readonly reader: LineReader,
    text: string,
  ) {
    this.lines = this.makeLines(text);
    this.chained = this.lines.length;
  }

  get lineCount(): number {
    return this.lines.length;
  }

  /** Without the empty line that follows a last line end. */
  get contentLines(): number {
    return this.lines.length - Number(this.lines.at(-1)!.text === '');
  }

  /** In UTF-16 units, with one for each line end. */
  get size(): number {
    return this.characters + this.lines.length - 1;
  }

  text(line: number): string {
    return this.lines[line].text;
  }

  /** Only marks what must be read again: the reading waits until a checkpoint is asked for. */
  edit(from: Position, to: Position, text: string): void {
    const head = this.text(from.line).slice(0, from.column);
    const added = this.makeLines(head + text + this.text(to.line).slice(to.column));
    const removed = this.lines.slice(from.line, to.line + 1);
    for (const line of removed) this.characters -= line.text.length;
    const inStep = this.settled === this.lines.length;
    // Lines past a half-done reading may come from an older chain.
    const chained = inStep ? 0 : Math.max(this.chained, this.settled);
    if (added.length <= MAX_SPLICED) this.lines.splice(from.line, removed.length, ...added);
    else this.lines = this.lines.slice(0, from.line).concat(added, this.lines.slice(to.line + 1));
    this.chained = Math.max(chained + added.length - removed.length, from.line + added.length);
    this.settled = Math.min(this.settled, from.line);
    this.faulty = this.faulty.flatMap((line) =>
      line < from.line ? line : line > to.line ? line + added.length - removed.length : [],
    );
  }

  /** Reads on towards the end of the text, about `budget` characters at most. True once all of it is in step. */
  catchUp(budget: number): boolean {
    while (this.settled < this.lines.length && budget > 0) budget -= this.settleLine();
    return this.settled === this.lines.length;
  }

  /** The state at the start of a line; after the last line for `lineCount`. */
  checkpoint(line: number): Checkpoint {
    while (this.settled < line) this.settleLine();
    return line === 0 ? this.reader.start : this.lines[line - 1].result!.next;
  }

  result(line: number): LineResult {
    this.checkpoint(line + 1);
    return this.lines[line].result!;
  }

  fault(line: number): Fault | null {
    return this.result(line).fault;
  }

  /** The lines that have a fault, in order. */
  faults(): readonly number[] {
    this.checkpoint(this.contentLines);
    return this.faulty;
  }

  /** Whether all of the text parses. */
  isClean(): boolean {
    return this.faults().length === 0 && !this.reader.faultAtEnd(this.checkpoint(this.contentLines));
  }

  /** Returns the work done, in characters. */
  private settleLine(): number {
    const line = this.lines[this.settled];
    const start = this.checkpoint(this.settled);
    if (line.start && sameCheckpoint(line.start, start)) {
      this.settled = this.settled >= this.chained ? this.lines.length : this.settled + 1;
      return 1;
    }
    const result = this.reader.read(start, line.text);
    const { fault } = result;
    if (!fault !== !line.result?.fault) {
      const place = rangeIndex(this.faulty, this.settled);
      if (fault) this.faulty.splice(place + 1, 0, this.settled);
      else this.faulty.splice(place, 1);
    }
    line.start = start;
    line.result = result;
    this.settled++;
    this.linesRead++;
    return (line.text.length + 1) * (fault ? FAULT_COST : 1);
  }

  private makeLines(text: string): Line[] {
    return text.split(LINE_BREAK).map((line) => {
      this.characters += line.length;
      return { text: line, start: null, result: null };
    });
  }
}
