/** What the compiler makes and the automaton runs on. */

/** Versions are `major * 100 + minor`. Syntax marked with this one is read but never written. */
export const READ_ONLY = 99_999;

export function versionNumber(version: string): number {
  const [major, minor] = version.split('.').map(Number);
  return major * 100 + minor;
}

/** Terminal 0. Terminals are numbered first, then non-terminals. */
export const END = 0;

export interface LexerTables {
  /** Code points from `rangeStarts[i]` up to the next start belong to the class `rangeClasses[i]`. */
  rangeStarts: number[];
  rangeClasses: number[];
  classCount: number;
  /** The state after `state * classCount + class`. State 0 is dead. */
  next: Uint16Array;
  /** By state: the terminals that the text so far spells. */
  accepts: number[][];
  /** By state: the terminals that the text so far spells or starts. */
  reaches: number[][];
  /** By state: the version that the last character needs. */
  since: number[];
  /** By state: the version that a token needs to end there. */
  endsSince: number[];
}

/** A rule in progress: `matched` symbols are on the stack and `rest` is still to come. */
export type OpenRule = [rule: number, matched: number, ...rest: number[]];

export interface ParserTables {
  symbolCount: number;
  /** The state after `state * symbolCount + symbol`, or 0 for none. State 0 is the start. */
  next: Uint16Array;
  /** For `state * terminal count + terminal`, an index into `reductionLists`. */
  reductions: Uint16Array;
  /** Each list holds pairs: a non-terminal, and how many symbols it pops. List 0 is empty. */
  reductionLists: number[][];
  /** By state: its kernel items. */
  openRules: OpenRule[][];
  /** By state: the innermost rule that is open. */
  names: string[];
  /** By state: the version that entering it needs. */
  since: number[];
  /** By state: a bit for each of `Tables.bars` that holds while the state is on the stack. */
  bars: number[];
  /** By state: 1 if an opener leads to it, -1 if a closer does, and else 0. */
  nesting: number[];
}

/** Texts that may not be written at some place before a version. */
export interface Bar {
  version: number;
  texts: string[];
}

/** The terminals and limits of a language that marks blocks by indentation. */
export interface Indentation {
  newline: number;
  indent: number;
  dedent: number;
  /** The skipped token that joins two lines. */
  join: number;
  maxLevels: number;
  maxBrackets: number;
  /** Whether tabs and spaces may stand for each other. */
  mixedTabs: boolean;
}

/** Enough of the language's surface to find one's way in text that does not parse. */
export interface Surface {
  lineComment: string;
  otherLineComments?: string[];
  blockComment: [start: string, end: string] | null;
  /** Longest first. One of several characters may span lines. */
  quotes: string[];
  openers: string;
  closers: string;
  /** Words that go on with an earlier statement, and their terminals. */
  clauses: [word: string, terminal: number][];
  /** Words that never stand inside brackets. */
  statementWords: string[];
  /** What a line starts with that belongs to the statement below it. */
  decorator?: string;
}

export type TerminalRole = 'plain' | 'skipped' | 'comment' | 'opener' | 'closer' | 'verbatim' | 'contextual';

/** What may stand before a token: no line end, or nothing at all. With `holds`, no line end may follow it. */
export type Spacing = 'sameline' | 'touching' | 'holds';

/** A terminal that is never written. It goes in where a token does not fit, if that is first on its line or in `before`. */
export interface Semicolon {
  terminal: number;
  before: number[];
}

export interface Tables {
  terminalNames: string[];
  terminalRoles: TerminalRole[];
  terminalSpacings: (Spacing | null)[];
  lexer: LexerTables;
  parser: ParserTables;
  /** By parser state: the lexer state in which the next token starts. */
  lexerStarts: number[];
  bars: Bar[];
  indentation: Indentation | null;
  /** The skipped tokens that hold a line end. */
  lineBreaks: number[];
  semicolon: Semicolon | null;
  /** A terminal that is never written, and stands for any one statement. */
  statement: number | null;
  surface: Surface;
  /** Those of the language's files, such as `.lua`. */
  extensions: string[];
}
