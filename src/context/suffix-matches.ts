/**
 * What followed the last tokens elsewhere. A match is a place whose text ends as the prompt's does. The places are
 * narrowed one symbol at a time, and kept as a suffix trie that grows only where it is asked.
 */
import type { IndexedText } from './indexed-text';

export type Tokenized = Pick<IndexedText, 'tokens' | 'symbols'>;

/** The lengths of a match, in tokens, at which the continuations are counted. */
export const ORDERS = [1, 2, 3, 5, 8, 14] as const;
export const LONGEST_MATCH = 32;

/** Fewer places than this are narrowed anew each time. */
const FEW_PLACES = 32;
/** Past this many kept places, all are forgotten. */
const MAX_KEPT_PLACES = 1_000_000;

export interface Continuation {
  /** How its longest match spells it, and where that is. Among equals, the first text wins, and in it the last place. */
  token: number;
  length: number;
  text: number;
  at: number;
  /** By order: how many matches are at least that long. */
  counts: number[];
}

/** The matches of one length. */
interface Level {
  /** Pairs of a text's number and an offset in it. */
  places: Int32Array;
  /** By symbol: how often it follows, and the first of those pairs. */
  followers: Map<number, { count: number; first: number }>;
  /** Those symbols, the commonest first. */
  ranked?: number[];
  /** By the symbol before them. */
  longer: Map<number, Level>;
}

const tries = new WeakMap<Tokenized[], { shortest: Map<number, Level>; kept: number }>();

export class Matches {
  /** The same as a continuation's, over all of them. */
  readonly counts: number[];
  /** By length, from 1. */
  private readonly levels: Level[] = [];

  /** `recent` are the last symbols, the latest first. The same array of `texts` is searched faster the next time. */
  constructor(
    readonly texts: Tokenized[],
    recent: number[],
  ) {
    if (!tries.has(texts) || tries.get(texts)!.kept > MAX_KEPT_PLACES)
      tries.set(texts, { shortest: new Map(), kept: 0 });
    const trie = tries.get(texts)!;
    for (const symbol of recent) {
      const shorter = this.levels.at(-1);
      const known = shorter?.longer ?? trie.shortest;
      const level = known.get(symbol) ?? this.levelOf(shorter ? this.narrowed(symbol) : placesAfter(texts, symbol));
      if (!known.has(symbol) && (!shorter || shorter.places.length >= 2 * FEW_PLACES)) {
        known.set(symbol, level);
        trie.kept += FEW_PLACES + level.places.length / 2;
      }
      if (level.places.length === 0) break;
      this.levels.push(level);
    }
    this.counts = ORDERS.map((order) => (this.levels[order - 1]?.places.length ?? 0) / 2);
  }

  /** Of the longest. */
  get length(): number {
    return this.levels.length;
  }

  of(symbol: number): Continuation | null {
    const length = this.levels.findLastIndex(({ followers }) => followers.has(symbol)) + 1;
    if (length === 0) return null;
    const { places, followers } = this.levels[length - 1];
    const { first } = followers.get(symbol)!;
    const [text, at] = [places[first], places[first + 1]];
    const counts = ORDERS.map((order) => this.levels[order - 1]?.followers.get(symbol)?.count ?? 0);
    return { token: this.texts[text].tokens[at], length, text, at, counts };
  }

  /** Those with the longest matches, and among equals the commonest. */
  best(count: number, fits: (token: number) => boolean = () => true): Continuation[] {
    const found: Continuation[] = [];
    const { followers: all } = this.levels[0] ?? {};
    for (let index = this.length - 1; index >= 0; index--) {
      const { places, followers } = this.levels[index];
      this.levels[index].ranked ??= [...followers.keys()].sort(
        (a, b) => all.get(b)!.count - all.get(a)!.count || all.get(a)!.first - all.get(b)!.first,
      );
      for (const symbol of this.levels[index].ranked!) {
        const { first } = followers.get(symbol)!;
        if (this.levels[index + 1]?.followers.has(symbol) || !fits(this.texts[places[first]].tokens[places[first + 1]]))
          continue;
        if (found.push(this.of(symbol)!) === count) return found;
      }
    }
    return found;
  }

  /** Those of the longest matches so far that have `symbol` before them. */
  private narrowed(symbol: number): number[] {
    const { texts, length } = this;
    const { places } = this.levels[length - 1];
    const kept: number[] = [];
    for (let pair = 0; pair < places.length; pair += 2) {
      const before = places[pair + 1] - 1 - length;
      if (before >= 0 && texts[places[pair]].symbols[before] === symbol) kept.push(places[pair], places[pair + 1]);
    }
    return kept;
  }

  private levelOf(places: number[]): Level {
    const followers: Level['followers'] = new Map();
    for (let first = 0; first < places.length; first += 2) {
      const symbol = this.texts[places[first]].symbols[places[first + 1]];
      const known = followers.get(symbol);
      if (known) known.count++;
      else followers.set(symbol, { count: 1, first });
    }
    return { places: Int32Array.from(places), followers, longer: new Map() };
  }
}

/** One scan takes about a millisecond for a million tokens. */
function placesAfter(texts: Tokenized[], symbol: number): number[] {
  const places: number[] = [];
  for (let text = 0; text < texts.length; text++) {
    const { symbols } = texts[text];
    for (let at = symbols.length - 1; at > 0; at--) if (symbols[at - 1] === symbol) places.push(text, at);
  }
  return places;
}
