/** What followed the last tokens elsewhere. A match is a place whose text ends as the prompt's does. */
import type { IndexedText } from './indexed-text';

/** The lengths of a match, in tokens, at which the continuations are counted. */
export const ORDERS = [1, 2, 3, 5, 8, 14] as const;
export const LONGEST_MATCH = 32;

export interface Continuation {
  /** How its longest match spells it, and where that is. Among equals, the first text wins, and in it the last place. */
  token: number;
  length: number;
  text: number;
  at: number;
  /** By order: how many matches are at least that long. */
  counts: number[];
}

export interface Matches {
  /** By symbol. */
  continuations: Map<number, Continuation>;
  /** The same as a continuation's, over all of them. */
  length: number;
  counts: number[];
}

/** `recent` are the last symbols, the latest first. One scan takes about a millisecond for a million tokens. */
export function suffixMatches(texts: IndexedText[], recent: number[]): Matches {
  const all: Matches = { continuations: new Map(), length: 0, counts: ORDERS.map(() => 0) };
  const [last] = recent;
  for (let text = 0; text < texts.length; text++) {
    const { symbols, tokens } = texts[text];
    for (let at = symbols.length - 1; at > 0; at--) {
      if (symbols[at - 1] !== last) continue;
      let length = 1;
      while (length < recent.length && length < at && symbols[at - 1 - length] === recent[length]) length++;
      let own = all.continuations.get(symbols[at]);
      if (!own)
        all.continuations.set(symbols[at], (own = { token: 0, length: 0, text, at, counts: ORDERS.map(() => 0) }));
      if (length > own.length) Object.assign(own, { token: tokens[at], length, text, at });
      if (length > all.length) all.length = length;
      for (let order = 0; order < ORDERS.length && ORDERS[order] <= length; order++) {
        own.counts[order]++;
        all.counts[order]++;
      }
    }
  }
  return all;
}
