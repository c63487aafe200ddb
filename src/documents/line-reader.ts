/** Reading a text line by line, and resuming after an error. A line's result depends on its checkpoint and text alone. */
import type { Automaton } from '../syntax/automaton';
import { MAX_FORKS, sameParserState, type ParserState } from '../syntax/parser-state';
import type { BlockStructure } from './blocks';

/** The state at the start of a line. */
export interface Checkpoint {
  readonly parserState: ParserState;
  /** The quote of a string that runs on from an earlier line, `IN_TOKEN`, or ''. */
  readonly quote: string;
  /** That string belongs to a broken statement, and is passed over. */
  readonly skipping: boolean;
}

/** In place of a quote, where only the automaton knows how the open string or comment ends. No line holds it. */
export const IN_TOKEN = '\n';

/**
 * - `missing`: the line is fine, but something is missing before it, such as a block's body.
 * - `misplaced`: the line's indentation, its first word or a closer in it fits nothing that is open.
 * - `syntax`: the statement is wrong in itself.
 */
export type Fault = 'missing' | 'misplaced' | 'syntax';

/** A line's first token starts a statement, or closes a block. `nesting` brackets are open before it. */
export interface Edge {
  readonly kind: 'starts' | 'closes';
  readonly nesting: number;
}

export interface LineResult {
  readonly next: Checkpoint;
  readonly fault: Fault | null;
  /** These two are for languages without indentation. */
  readonly edge?: Edge | null;
  /** How many brackets were left open when the fault had been mended. */
  readonly faultNesting?: number;
}

/** A longer line would hold the editor up. A document reads it in pieces, and an error in it is not recovered from. */
export const LONG_LINE = 20_000;

export function sameCheckpoint(a: Checkpoint, b: Checkpoint): boolean {
  return a.quote === b.quote && a.skipping === b.skipping && sameParserState(a.parserState, b.parserState);
}

export abstract class LineReader {
  abstract readonly blocks: 'indented' | 'bracketed';
  abstract readonly structure: BlockStructure;
  readonly start: Checkpoint;
  /** The quotes of the strings that may span lines. */
  readonly longQuotes: string[];

  constructor(readonly automaton: Automaton) {
    this.start = { parserState: automaton.start, quote: '', skipping: false };
    const { lexer, surface } = automaton.tables;
    const takesLineEnd = (quote: string): boolean =>
      automaton.feed(automaton.start, `${quote}\n`).some(({ token }) => lexer.reaches[token].length > 0);
    this.longQuotes = surface.quotes.filter((quote) => quote.length > 1 || takesLineEnd(quote));
  }

  /** `line` has no line end. `direct` is the automaton after it and its line end, if that has been worked out. */
  read(checkpoint: Checkpoint, line: string, direct?: ParserState): LineResult {
    // No request is answered from here on, so the slow reading is spared.
    if (checkpoint.parserState.length >= MAX_FORKS) return { next: checkpoint, fault: null };
    direct ??= this.automaton.readOn(checkpoint.parserState, `${line}\n`);
    if (direct.length || line.length <= LONG_LINE) return this.readLine(checkpoint, line, direct);
    // It is taken to leave open what it found open, but may end the string that it is in.
    return { ...this.read(checkpoint, checkpoint.quote ? line.slice(-LONG_LINE / 10) : ''), fault: 'syntax' };
  }

  protected abstract readLine(checkpoint: Checkpoint, line: string, direct: ParserState): LineResult;

  /** The parser state after the first part of a line; empty if that part is itself broken. */
  abstract readPart(checkpoint: Checkpoint, part: string): ParserState;

  /** What is wrong if the text ends at this checkpoint. */
  faultAtEnd({ parserState, skipping }: Checkpoint): Fault | null {
    if (this.automaton.accepts(parserState)) return skipping ? 'syntax' : null;
    return this.automaton.betweenStatements(parserState) ? 'missing' : 'syntax';
  }
}
