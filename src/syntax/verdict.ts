/** The automaton's answer for a whole text, with no error recovery. */
import type { Automaton } from './automaton';
import { MAX_FORKS, type ParserState } from './parser-state';
import { normalize, originalOffset } from './text';

export type Verdict = { verdict: 'accepted' | 'unfinished' } | { verdict: 'rejected'; offset: number };

/** The text can be read in too many ways for an answer to be sure. */
export class TooAmbiguous extends Error {
  constructor() {
    super(`Refused: the text can be read in more than ${MAX_FORKS} ways at once.`);
  }
}

/** A step at the limit of forks is slow, so only this many are taken for one text. */
const MAX_OVERFLOWS = 2000;
const PIECE = /[^]{1,500}/gu;

/** Watches one reading. Once forks have been dropped, only an acceptance is sure. */
export function ambiguityGuard(automaton: Automaton): { step(): void; beforeRejecting(): void } {
  const start = automaton.overflows;
  const allow = (overflows: number) => (): void => {
    if (automaton.overflows - start > overflows) throw new TooAmbiguous();
  };
  return { step: allow(MAX_OVERFLOWS), beforeRejecting: allow(0) };
}

/** The parser state after `text`, or the offset of the first character that no valid text has there. */
export function read(automaton: Automaton, text: string): { parserState: ParserState } | { offset: number } {
  const guard = ambiguityGuard(automaton);
  let parserState = automaton.start;
  for (const { 0: piece, index } of normalize(text).matchAll(PIECE)) {
    const next = automaton.readOn(parserState, piece);
    if (next.length === 0) {
      guard.beforeRejecting();
      return { offset: originalOffset(text, index + automaton.longestViable(parserState, piece).length) };
    }
    guard.step();
    parserState = next;
  }
  return { parserState };
}

export function check(automaton: Automaton, text: string): Verdict {
  const guard = ambiguityGuard(automaton);
  const result = read(automaton, text);
  if ('offset' in result) return { verdict: 'rejected', offset: result.offset };
  if (automaton.accepts(result.parserState)) return { verdict: 'accepted' };
  guard.beforeRejecting();
  return { verdict: 'unfinished' };
}
