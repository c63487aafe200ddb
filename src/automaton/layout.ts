/** The step between lexer and parser: it counts brackets, and turns line ends and margins into terminals. */
import { END, type Indentation, type Tables } from '../grammar/tables';
import { LINE_START, addFork, makeFork, type Fork, type Level, type Margin, type Width } from './configuration';
import type { Parser } from './parser';

const TAB_STOP = 8;

/** The margin after one more character, or null if that is no white space. */
export function widen(margin: Margin, character: number): Margin | null {
  if (character !== 0x20 && character !== 0x09 && character !== 0x0c) return null;
  if (margin.pinned) return margin;
  if (character === 0x0c) return LINE_START;
  const columns = margin.columns + (character === 0x20 ? 1 : TAB_STOP - (margin.columns % TAB_STOP));
  return { columns, characters: margin.characters + 1, pinned: false };
}

export function marginOf(line: string): Margin {
  let margin = LINE_START;
  for (let index = 0; ; index++) {
    const wider = widen(margin, line.charCodeAt(index));
    if (!wider) return margin;
    margin = wider;
  }
}

export function deeperLevel(outer: Level, { columns, characters }: Width, stray: boolean): Level {
  return { columns, characters, outer, count: outer.count + 1, stray };
}

export class Layout {
  private readonly indentation: Indentation | null;

  constructor(
    private readonly tables: Tables,
    private readonly parser: Parser,
  ) {
    this.indentation = tables.indentation;
  }

  /** Whether the parser never sees `terminal` at this place. */
  ignores(fork: Fork, terminal: number): boolean {
    const role = this.tables.terminalRoles[terminal];
    if (role === 'skipped' || role === 'comment') return true;
    return terminal === this.indentation?.newline && (fork.brackets > 0 || fork.margin !== null);
  }

  /** Adds to `results` what a finished token leads to. */
  take(fork: Fork, terminal: number, version: number, rivals: readonly number[], results: Fork[]): void {
    const { stack, level, brackets, margin } = fork;
    const endsLine = terminal === this.indentation?.newline;
    if (this.ignores(fork, terminal)) {
      const pins = margin && terminal === this.indentation?.join && margin.columns > 0;
      const kept = pins ? { columns: margin.columns, characters: margin.columns, pinned: true } : margin;
      addFork(results, makeFork(stack, level, brackets, margin && endsLine ? LINE_START : kept, 0, rivals));
      return;
    }
    const role = this.tables.terminalRoles[terminal];
    const open = brackets + (role === 'opener' ? 1 : role === 'closer' ? -1 : 0);
    if (this.indentation && open > this.indentation.maxBrackets) return;
    for (const shifted of this.parser.shift(stack, terminal, version)) {
      addFork(results, makeFork(shifted, level, open, endsLine ? LINE_START : null, 0, rivals));
    }
  }

  /** Ends the margin, at `width`: the forks after the indent or the dedents that it stands for. */
  align(fork: Fork, width: Width): Fork[] {
    const { indent, dedent, maxLevels } = this.indentation!;
    let { level } = fork;
    let stacks = [fork.stack];
    if (width.columns > level.columns) {
      if (width.characters <= level.characters || level.count >= maxLevels) return [];
      level = deeperLevel(level, width, false);
      stacks = this.parser.shift(fork.stack, indent);
    }
    for (; width.columns < level.columns; level = level.outer!) {
      if (!level.stray) stacks = stacks.flatMap((stack) => this.parser.shift(stack, dedent));
    }
    if (width.columns !== level.columns || width.characters !== level.characters) return [];
    return stacks.map((stack) => makeFork(stack, level, 0, null, 0, fork.rivals));
  }

  /** Whether the text may end here, between tokens. */
  mayEnd(fork: Fork): boolean {
    const closed = this.indentation ? (fork.margin ? this.align(fork, LINE_START) : []) : [fork];
    return closed.some(({ stack }) => this.parser.allows(stack, END));
  }
}
