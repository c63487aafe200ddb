/** A text that is edited, with the automaton's checkpoint at the start of every line. */
import { rangeIndex } from '../syntax/grammar/characters';
import { MAX_FORKS, type ParserState } from '../syntax/parser-state';
import { LINE_BREAK } from '../syntax/text';
import {
  LONG_LINE,
  sameCheckpoint,
  type Checkpoint,
  type Fault,
  type LineReader,
  type LineResult,
} from './line-reader';

/** Both count from 0, the column in UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

interface Reading {
  start: Checkpoint;
  result: LineResult;
}

/** A call takes only so many arguments. */
const MAX_SPLICED = 1000;
/** How much of a long line is read at a time. */
const PIECE = 1000;

export class Document {
  /** How many lines have been read in all, for tests and benchmarks. */
  linesRead = 0;
  /** Plain lists, so that a large text is quick to open. */
  private lines: string[];
  /** By line: how it was last read, and from which checkpoint. */
  private readings: (Reading | undefined)[];
  private characters = 0;
  /** The lines that had a fault when they were last read, in order. */
  private faulty: number[] = [];
  /** The lines before this one are in step. */
  private settled = 0;
  /** From this line on, each line was read from the end of the one before. */
  private chained: number;
  /** How far the reading of a long line has come. */
  private partial: { start: Checkpoint; text: string; offset: number; parserState: ParserState } | null = null;

  constructor(
    readonly reader: LineReader,
    text: string,
  ) {
    this.lines = this.makeLines(text);
    this.readings = new Array<undefined>(this.lines.length);
    this.chained = this.lines.length;
  }

  /** One that can be edited without a change to this. The lines and their readings are shared. */
  copy(): Document {
    const { lines, readings, faulty } = this;
    const own = { lines: lines.slice(), readings: readings.slice(), faulty: faulty.slice() };
    return Object.assign(new Document(this.reader, ''), this, own);
  }

  get lineCount(): number {
    return this.lines.length;
  }

  /** Without the empty line that follows a last line end. */
  get contentLines(): number {
    return this.lines.length - Number(this.lines.at(-1) === '');
  }

  /** In UTF-16 units, with one for each line end. */
  get size(): number {
    return this.characters + this.lines.length - 1;
  }

  text(line: number): string {
    return this.lines[line];
  }

  /** Only marks what must be read again: the reading waits until a checkpoint is asked for. */
  edit(from: Position, to: Position, text: string): void {
    const head = this.text(from.line).slice(0, from.column);
    const added = this.makeLines(head + text + this.text(to.line).slice(to.column));
    const removed = this.lines.slice(from.line, to.line + 1);
    for (const line of removed) this.characters -= line.length;
    const inStep = this.settled === this.lines.length;
    // Lines past a half-done reading may come from an older chain.
    const chained = inStep ? 0 : Math.max(this.chained, this.settled);
    this.lines = spliced(this.lines, from.line, removed.length, added);
    this.readings = spliced(this.readings, from.line, removed.length, new Array<undefined>(added.length));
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
    return line === 0 ? this.reader.start : this.readings[line - 1]!.result.next;
  }

  result(line: number): LineResult {
    this.checkpoint(line + 1);
    return this.readings[line]!.result;
  }

  fault(line: number): Fault | null {
    return this.result(line).fault;
  }

  /** The line to blame for a line's fault: what is missing at the end of one statement shows at the start of the next. */
  culpritOf(line: number): number {
    return line - Number(this.fault(line) === 'missing');
  }

  /** The lines that have a fault, in order. */
  faults(): readonly number[] {
    this.checkpoint(this.contentLines);
    return this.faulty;
  }

  hasFaultAbove(line: number): boolean {
    return (this.faults()[0] ?? line) < line;
  }

  /** Whether all of the text parses. */
  isClean(): boolean {
    return this.faults().length === 0 && !this.reader.faultAtEnd(this.checkpoint(this.contentLines));
  }

  /** Returns the work done, in characters. */
  private settleLine(): number {
    const [text, last] = [this.lines[this.settled], this.readings[this.settled]];
    const start = this.checkpoint(this.settled);
    if (last && sameCheckpoint(last.start, start)) {
      this.settled = this.settled >= this.chained ? this.lines.length : this.settled + 1;
      return 1;
    }
    const direct = text.length > LONG_LINE ? this.readPiece(start, text) : undefined;
    if (direct === null) return PIECE;
    const result = this.reader.read(start, text, direct);
    const { fault } = result;
    if (!fault !== !last?.result.fault) {
      const place = rangeIndex(this.faulty, this.settled);
      if (fault) this.faulty.splice(place + 1, 0, this.settled);
      else this.faulty.splice(place, 1);
    }
    this.readings[this.settled] = { start, result };
    this.settled++;
    this.linesRead++;
    return text.length + 1;
  }

  /** Reads on in a long line. Null until the automaton has passed its end, or can go no further. */
  private readPiece(start: Checkpoint, text: string): ParserState | null {
    if (this.partial?.start !== start || this.partial.text !== text)
      this.partial = { start, text, offset: 0, parserState: start.parserState };
    const { offset, parserState } = this.partial;
    const end = offset + PIECE + Number(text.codePointAt(offset + PIECE - 1)! > 0xffff);
    const read = this.reader.automaton.readOn(parserState, text.slice(offset, end) + (end < text.length ? '' : '\n'));
    const goesOn = end < text.length && read.length > 0 && read.length < MAX_FORKS;
    this.partial = goesOn ? { start, text, offset: end, parserState: read } : null;
    return goesOn ? null : read;
  }

  private makeLines(text: string): string[] {
    const lines = text.split(text.includes('\r') ? LINE_BREAK : '\n');
    for (const line of lines) this.characters += line.length;
    return lines;
  }
}

function spliced<Item>(items: Item[], start: number, count: number, added: Item[]): Item[] {
  if (added.length > MAX_SPLICED) return items.slice(0, start).concat(added, items.slice(start + count));
  items.splice(start, count, ...added);
  return items;
}
