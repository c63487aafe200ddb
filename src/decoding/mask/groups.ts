/** The vocabulary, sorted by what the lexer makes of each token. This part of a mask does not depend on the stack. */
import type { Vocabulary } from '../../inference/vocabulary';
import type { Automaton } from '../../syntax/automaton';
import { characterAt } from '../constraint';

/** Model tokens: as a list while they are few, and else as a bit for each token of the vocabulary. */
export type TokenSet = number[] | Uint32Array;

/** What is left of some model tokens, as places in `Groups.classes`. */
export interface Remainders {
  places: Int32Array;
  /** By the lexer's state and its rivals. */
  splits: Map<string, Split>;
}

export interface Split {
  /** Those of which nothing is left. */
  spent: TokenSet;
  /** Those that end within a terminal, by the lexer's state there. */
  inside: { token: number; tokens: TokenSet }[];
  /** Those that get past its end. */
  ended: { terminals: number[]; rivals: readonly number[]; rest: Remainders }[];
}

export class Groups {
  readonly words: number;
  readonly whole: Remainders;
  /** Each token's characters as the lexer's classes, and then the token itself as a negative number. */
  private readonly classes: Int32Array;
  /** By lexer state: the first state that spells the same terminals. */
  private readonly kinds: number[];
  /** Most lexer states leave the same remainders, which then share their splits. */
  private readonly shared = new Map<number, Remainders[]>();

  constructor(
    private readonly automaton: Automaton,
    vocabulary: Vocabulary,
  ) {
    this.words = Math.ceil(vocabulary.size / 32);
    const spelt = automaton.tables.lexer.accepts.map((terminals) => terminals.join());
    this.kinds = spelt.map((terminals) => spelt.indexOf(terminals));
    const [classes, places]: number[][] = [[], []];
    for (const token of vocabulary.sorted) {
      for (const points of this.spellings(vocabulary.bytes(token))) {
        places.push(classes.length);
        for (const point of points) classes.push(automaton.classOf(point));
        classes.push(~token);
      }
    }
    this.classes = Int32Array.from(classes);
    this.whole = this.remainders(places);
  }

  split(remainders: Remainders, state: number, rivals: readonly number[]): Split {
    const key = `${state} ${rivals.join()}`;
    if (!remainders.splits.has(key)) remainders.splits.set(key, this.lex(remainders.places, state, rivals));
    return remainders.splits.get(key)!;
  }

  /** A token that ends within a character has one for each class that the character may turn out to be of. */
  private spellings(bytes: string): number[][] {
    const points: number[] = [];
    for (let index = 0; index < bytes.length;) {
      const { length, from, to } = characterAt(bytes, index);
      if (from > to) return [];
      if ((index += length) > bytes.length) return this.automaton.samples(from, to).map((last) => [...points, last]);
      points.push(from);
    }
    return [points];
  }

  /** It follows `Automaton.step`, up to the end of one terminal. */
  private lex(places: Int32Array, start: number, startRivals: readonly number[]): Split {
    const { automaton, classes } = this;
    const { next, accepts, classCount } = automaton.tables.lexer;
    const spent: number[] = [];
    const inside = new Map<number, number[]>();
    const ended = new Map<number | string, { state: number; rivals: readonly number[]; places: number[] }>();
    const end = (state: number, rivals: readonly number[], place: number): void => {
      const key = rivals.length ? `${this.kinds[state]} ${rivals.join()}` : this.kinds[state];
      if (!ended.get(key)?.places.push(place)) ended.set(key, { state, rivals, places: [place] });
    };
    for (const first of places) {
      let rivals: readonly number[] | null = startRivals;
      for (let place = first, state = start; ; place++) {
        const kind = classes[place];
        if (kind < 0) {
          if (place === first) spent.push(~kind);
          else if (!inside.get(state)?.push(~kind)) inside.set(state, [~kind]);
          break;
        }
        const longer = next[state * classCount + kind];
        if (accepts[state].length && !accepts[longer].length) end(state, longer ? [...rivals, state] : rivals, place);
        if (longer === 0 || !(rivals = automaton.stepRivals(rivals, kind))) break;
        if (automaton.final[(state = longer)]) {
          end(state, rivals, place + 1);
          break;
        }
      }
    }
    return {
      spent: this.setOf(spent),
      inside: [...inside].map(([token, tokens]) => ({ token, tokens: this.setOf(tokens) })),
      ended: [...ended.values()].map(({ state, rivals, places }) => ({
        terminals: accepts[state],
        rivals,
        rest: this.remainders(places),
      })),
    };
  }

  private setOf(tokens: number[]): TokenSet {
    return tokens.length < this.words ? tokens : addTokens(new Uint32Array(this.words), tokens);
  }

  private remainders(places: number[]): Remainders {
    const hash = places.reduce((sum, place) => (Math.imul(sum, 31) + place) | 0, places.length);
    if (!this.shared.has(hash)) this.shared.set(hash, []);
    const alike = this.shared.get(hash)!;
    const same = alike.find(
      (other) => other.places.length === places.length && places.every((place, index) => other.places[index] === place),
    );
    return same ?? alike[alike.push({ places: Int32Array.from(places), splits: new Map() }) - 1];
  }
}

export function addTokens(mask: Uint32Array, tokens: TokenSet): Uint32Array {
  if (Array.isArray(tokens)) for (const token of tokens) mask[token >>> 5] |= 1 << token;
  else for (let word = 0; word < tokens.length; word++) mask[word] |= tokens[word];
  return mask;
}
