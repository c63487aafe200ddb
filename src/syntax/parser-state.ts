/** The automaton's state after some text. All of it is immutable and holds no positions, so a copy is free. */

export interface Stack {
  readonly state: number;
  readonly below: Stack | null;
  readonly depth: number;
  /** The bars of every state on the stack. */
  readonly bars: number;
  /** How many brackets are open. */
  readonly nesting: number;
  /** Of all its states, so that stacks which differ far down are told apart at once. */
  readonly hash: number;
}

/** An indentation, measured twice: two lines must compare alike whatever a tab is worth. */
export interface Width {
  /** With a tab stop every 8 columns. */
  readonly columns: number;
  /** With a tab as one column. */
  readonly characters: number;
}

export interface Level extends Width {
  readonly outer: Level | null;
  readonly count: number;
  /** Made up by error recovery: the parser saw no indent for it, and sees no dedent. */
  readonly stray: boolean;
}

export interface Margin extends Width {
  /** A joined line keeps the indentation of its first part. */
  readonly pinned: boolean;
}

/** What has been skipped since the last token. After one that `holds` its line, only a line end makes a difference. */
export const NO_GAP = 0;
export const SPACE_GAP = 1;
export const LINE_GAP = 2;
export const HELD_GAP = 3;

/** One way to read the text so far. */
export interface Fork {
  readonly stack: Stack;
  readonly level: Level;
  /** Always `NO_GAP` in a grammar that never asks. */
  readonly gap: number;
  /** The indentation so far, until the statement's first token starts; then null. */
  readonly margin: Margin | null;
  /** The lexer's state inside the current token; 0 between tokens. */
  readonly token: number;
  /** Lexer states of longer matches that this fork passed over. It dies if one of them succeeds. */
  readonly rivals: readonly number[];
}

/** Empty once the text is rejected. */
export type ParserState = readonly Fork[];

const NO_RIVALS: readonly number[] = [];
export const LINE_START: Margin = { columns: 0, characters: 0, pinned: false };
export const TOP_LEVEL: Level = { columns: 0, characters: 0, outer: null, count: 0, stray: false };

/** The only maker of forks, so that they all have one shape and stay fast. */
export function makeFork(
  stack: Stack,
  level: Level,
  gap: number,
  margin: Margin | null,
  token = 0,
  rivals = NO_RIVALS,
): Fork {
  return { stack, level, gap, margin, token, rivals };
}

/** Stacks share their tails, so the walk ends early. */
export function sameStack(a: Stack | null, b: Stack | null): boolean {
  for (; a !== b; a = a.below, b = b.below) {
    if (!a || !b || a.hash !== b.hash || a.state !== b.state || a.depth !== b.depth) return false;
  }
  return true;
}

function sameWidth(a: Width, b: Width): boolean {
  return a.columns === b.columns && a.characters === b.characters;
}

function sameLevel(a: Level | null, b: Level | null): boolean {
  for (; a !== b; a = a.outer, b = b.outer) {
    if (!a || !b || !sameWidth(a, b) || a.stray !== b.stray) return false;
  }
  return true;
}

function sameFork(a: Fork, b: Fork): boolean {
  return (
    a.token === b.token &&
    a.gap === b.gap &&
    sameStack(a.stack, b.stack) &&
    sameLevel(a.level, b.level) &&
    (a.margin && b.margin
      ? sameWidth(a.margin, b.margin) && a.margin.pinned === b.margin.pinned
      : a.margin === b.margin) &&
    a.rivals.length === b.rivals.length &&
    a.rivals.every((rival, index) => rival === b.rivals[index])
  );
}

export function sameParserState(a: ParserState, b: ParserState): boolean {
  return a.length === b.length && a.every((fork, index) => sameFork(fork, b[index]));
}

/** Past this, readings are dropped, which bounds the work for a character. */
export const MAX_FORKS = 256;

export function addFork(forks: Fork[], fork: Fork): void {
  if (forks.some((other) => sameFork(fork, other))) return;
  if (forks.length === MAX_FORKS) {
    // The deepest goes, as it has most left to close. The first and the newest stay: they chose alike at every fork,
    // as deeply nested code mostly does.
    let deepest = forks.length - 1;
    for (let index = 1; index < forks.length; index++)
      if (forks[index].stack.depth > forks[deepest].stack.depth) deepest = index;
    forks.splice(deepest, 1);
  }
  forks.push(fork);
}
