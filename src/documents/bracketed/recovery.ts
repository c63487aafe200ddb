/** Finds a way on after an error. It keeps the brackets in balance, since they alone say where blocks end. */
import type { Automaton } from '../../syntax/automaton';
import type { OpenRule } from '../../syntax/grammar/tables';
import { makeFork, type ParserState, type Stack } from '../../syntax/parser-state';
import { finishings } from '../open-rules';

export interface Mended {
  parserState: ParserState;
  /** The fewest brackets that any repair left open. */
  nesting: number;
  /** Whether a closer or a clause had to be dropped. */
  misplaced: boolean;
}

/** A rough token, with the space before it. A string without an end takes the rest of the line. */
const PIECE = /\s*(?:"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\p{XID_Continue}+|\S)|\s+/gu;
const MAX_REPAIRS = 8;
const MAX_SKIPPED = 2;
const MAX_FINISHINGS = 160;
/** A repair after which this many pieces are read is taken without a look at the others. */
const ENOUGH_PIECES = 8;

export class BracketedRecovery {
  constructor(private readonly automaton: Automaton) {}

  /** Where `text` can be read from, once what the lines above left open is finished; null if nowhere. */
  restart(parserState: ParserState, text: string): ParserState | null {
    const { automaton } = this;
    // Only an unindented line shows that a whole block is over.
    for (const from of this.resumptions(parserState, 0, /^\S/.test(text)))
      if (automaton.readOn(from, text).length) return from;
    return null;
  }

  /** Reads a line that is wrong in itself, with its line end. */
  mend(parserState: ParserState, text: string): Mended {
    const pieces = text.match(PIECE)!;
    const outer = parserState[0].stack.nesting;
    const mended = { nesting: Infinity, misplaced: false };
    for (let start = 0, repairs = 0; ; repairs++) {
      const { end, at } = this.readPieces(parserState, pieces, start, pieces.length);
      if (end === pieces.length) return { ...mended, parserState: at };
      const repair = repairs < MAX_REPAIRS && this.bestRepair(at, pieces, end, outer);
      parserState = repair ? repair.from : at;
      start = repair ? repair.start : end + 1;
      mended.nesting = Math.min(mended.nesting, parserState[0].stack.nesting);
      mended.misplaced ||= !repair && this.isStray(pieces[end].trim());
    }
  }

  private bestRepair(
    parserState: ParserState,
    pieces: string[],
    failed: number,
    outer: number,
  ): { from: ParserState; start: number } | null {
    const resumptions = [...this.resumptions(parserState, outer, false)];
    let best: { from: ParserState; start: number; score: number } | null = null;
    for (let start = failed; start <= failed + MAX_SKIPPED && start < pieces.length; start++) {
      const limit = Math.min(pieces.length, failed + ENOUGH_PIECES);
      for (const from of resumptions) {
        const { end, at } = this.readPieces(from, pieces, start, limit);
        const endsWell = end === limit && (end < pieces.length || this.automaton.betweenStatements(at));
        if (endsWell) return { from, start };
        if (end > start && end > (best?.score ?? 0)) best = { from, start, score: end };
      }
      if (this.isStray(pieces[start].trim()) || this.automaton.tables.surface.openers.includes(pieces[start].trim()))
        break;
    }
    return best;
  }

  /** As far as the pieces can be read, up to a place between two tokens unless that is `limit`. */
  private readPieces(
    from: ParserState,
    pieces: string[],
    start: number,
    limit: number,
  ): { end: number; at: ParserState } {
    const { automaton } = this;
    let last = {
      end: start,
      at: from.map(({ stack, level, gap }) => makeFork(stack, level, gap, null)) as ParserState,
    };
    for (let index = start, parserState = from; index < limit; index++) {
      parserState = automaton.readOn(parserState, pieces[index]);
      if (parserState.length === 0) break;
      if (index + 1 === limit) return { end: limit, at: parserState };
      const ended = automaton.betweenTokens(parserState);
      if (ended.length) last = { end: index + 1, at: ended };
    }
    return last;
  }

  /** Nearest first. None closes one of the `kept` outermost brackets. */
  private *resumptions(parserState: ParserState, kept: number, leavesBlocks: boolean): Generator<ParserState> {
    const { automaton } = this;
    const mayFinish = (stack: Stack, [, matched]: OpenRule): boolean => {
      let [base, holdsStatements] = [stack, false];
      for (let popped = 0; popped < matched; popped++, base = base.below!)
        holdsStatements ||= automaton.holdsStatements(base);
      return base.nesting >= stack.nesting || (base.nesting >= kept && (leavesBlocks || !holdsStatements));
    };
    for (const { stack, level, gap } of automaton.betweenTokens(parserState).slice(0, 2)) {
      let count = 0;
      for (const finished of finishings(automaton.parser, stack, true, mayFinish)) {
        if (count++ === MAX_FINISHINGS * (leavesBlocks ? 8 : 1)) break;
        yield [makeFork(finished, level, gap, null)];
      }
    }
  }

  private isStray(piece: string): boolean {
    const { terminalNames, terminalRoles, surface } = this.automaton.tables;
    const isClause = /\w/.test(piece) && surface.clauses.some(([word]) => word === piece);
    return isClause || terminalRoles[terminalNames.indexOf(piece)] === 'closer';
  }
}
