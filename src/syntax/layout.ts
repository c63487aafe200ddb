/** The step between lexer and parser: it minds the gaps between tokens, and turns line ends and margins into terminals. */
import { END, READ_ONLY, type Indentation, type Tables } from './grammar/tables';
import type { Parser } from './parser';
import {
  HELD_GAP,
  LINE_GAP,
  LINE_START,
  NO_GAP,
  SPACE_GAP,
  addFork,
  makeFork,
  type Fork,
  type Level,
  type Margin,
  type Stack,
  type Width,
} from './parser-state';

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
  private readonly mindsGaps: boolean;

  constructor(
    private readonly tables: Tables,
    private readonly parser: Parser,
  ) {
    this.indentation = tables.indentation;
    this.mindsGaps = tables.semicolon !== null || tables.terminalSpacings.some(Boolean);
  }

  /** Whether the parser never sees `terminal` at this place. */
  ignores(fork: Fork, terminal: number): boolean {
    const role = this.tables.terminalRoles[terminal];
    if (role === 'skipped' || role === 'comment') return true;
    return terminal === this.indentation?.newline && (fork.stack.nesting > 0 || fork.margin !== null);
  }

  /** Adds to `results` what a finished token leads to, which may be any of `terminals`. */
  take(fork: Fork, terminals: number[], version: number, rivals: readonly number[], results: Fork[]): void {
    let taken = false;
    for (const terminal of terminals) taken = this.takeAs(fork, terminal, version, rivals, results) || taken;
    if (taken || terminals.length === 0) return;
    for (const stack of this.afterSemicolon(fork, terminals[0])) {
      const ended = makeFork(stack, fork.level, fork.gap, fork.margin);
      for (const terminal of terminals) this.takeAs(ended, terminal, version, rivals, results);
    }
  }

  /** The stacks that a terminal leads to, after an automatic semicolon if it fits nowhere without. */
  shift(fork: Fork, terminal: number, version = READ_ONLY): Stack[] {
    if (!this.fitsGap(fork, terminal)) return [];
    const direct = this.parser.shift(fork.stack, terminal, version);
    if (direct.length) return direct;
    return this.afterSemicolon(fork, terminal).flatMap((stack) => this.parser.shift(stack, terminal, version));
  }

  private afterSemicolon({ stack, gap }: Fork, terminal: number): Stack[] {
    const { semicolon } = this.tables;
    const fits = semicolon && (gap === LINE_GAP || terminal === END || semicolon.before.includes(terminal));
    return fits ? this.parser.shift(stack, semicolon.terminal) : [];
  }

  private fitsGap({ gap }: Fork, terminal: number): boolean {
    const spacing = this.tables.terminalSpacings[terminal];
    return spacing === 'touching' ? gap === NO_GAP : spacing !== 'sameline' || gap !== LINE_GAP;
  }

  /** False if the terminal does not fit. */
  private takeAs(fork: Fork, terminal: number, version: number, rivals: readonly number[], results: Fork[]): boolean {
    if (this.ignores(fork, terminal)) {
      this.skip(fork, terminal, rivals, results);
      return true;
    }
    if (!this.fitsGap(fork, terminal)) return false;
    const { indentation } = this;
    const gap = this.tables.terminalSpacings[terminal] === 'holds' ? HELD_GAP : NO_GAP;
    const stacks = this.parser.shift(fork.stack, terminal, version);
    for (const stack of stacks) {
      if (indentation && stack.nesting > indentation.maxBrackets) continue;
      addFork(
        results,
        makeFork(stack, fork.level, gap, terminal === indentation?.newline ? LINE_START : null, 0, rivals),
      );
    }
    return stacks.length > 0;
  }

  private skip(
    { stack, level, gap, margin }: Fork,
    terminal: number,
    rivals: readonly number[],
    results: Fork[],
  ): void {
    if (this.mindsGaps) {
      const breaks = this.tables.lineBreaks.includes(terminal);
      if (breaks && gap === HELD_GAP) return;
      gap = breaks ? LINE_GAP : gap || SPACE_GAP;
    }
    if (margin && terminal === this.indentation?.newline) margin = LINE_START;
    else if (margin && terminal === this.indentation?.join && margin.columns > 0)
      margin = { columns: margin.columns, characters: margin.columns, pinned: true };
    addFork(results, makeFork(stack, level, gap, margin, 0, rivals));
  }

  /** Ends the margin, at `width`: the forks after the indent or the dedents that it stands for. */
  align(fork: Fork, width: Width): Fork[] {
    const { indent, dedent, maxLevels, mixedTabs } = this.indentation!;
    let { level } = fork;
    let stacks = [fork.stack];
    if (width.columns > level.columns) {
      if ((!mixedTabs && width.characters <= level.characters) || level.count >= maxLevels) return [];
      level = deeperLevel(level, width, false);
      stacks = this.parser.shift(fork.stack, indent);
    }
    for (; width.columns < level.columns; level = level.outer!) {
      if (!level.stray) stacks = stacks.flatMap((stack) => this.parser.shift(stack, dedent));
    }
    if (width.columns !== level.columns || (!mixedTabs && width.characters !== level.characters)) return [];
    return stacks.map((stack) => makeFork(stack, level, 0, null, 0, fork.rivals));
  }

  /** Whether the text may end here, between tokens. */
  mayEnd(fork: Fork): boolean {
    const closed = this.indentation ? (fork.margin ? this.align(fork, LINE_START) : []) : [fork];
    return closed.some((last) => this.shift(last, END).length > 0);
  }
}
