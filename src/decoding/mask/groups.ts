/** The vocabulary, sorted by what the lexer makes of each token. This part of a mask does not depend on the stack. */
import type { Vocabulary } from '../../inference/vocabulary';
import type { Automaton } from '../../syntax/automaton';
import { characterAt } from '../constraint';

/** Model tokens: as a list while they are few, and else as a bit for each token of the vocabulary. */
export type TokenSet = number[] | Uint32Array;

/** What is left of some model tokens, as nodes of the trie. Each stands for all tokens below it, from its own character on. */
export interface Remainders {
  nodes: Int32Array;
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
  /** A trie in preorder. A node is one of the lexer's classes of characters, or a whole token as a negative number. */
  private readonly classes: Int32Array;
  /** By node: the first node that is not below it. */
  private readonly ends: Int32Array;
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
    const [classes, ends, roots, open]: number[][] = [[], [], [], []];
    for (const token of vocabulary.sorted) {
      for (const spelling of this.spellings(vocabulary.bytes(token))) {
        let depth = 0;
        while (depth < spelling.length && classes[open[depth]] === spelling[depth]) depth++;
        while (open.length > depth) ends[open.pop()!] = classes.length;
        if (depth === 0) roots.push(classes.length);
        for (; depth <= spelling.length; depth++) {
          open.push(classes.length);
          classes.push(depth < spelling.length ? spelling[depth] : ~token);
          ends.push(0);
        }
      }
    }
    for (const node of open) ends[node] = classes.length;
    [this.classes, this.ends] = [Int32Array.from(classes), Int32Array.from(ends)];
    this.whole = this.remainders(roots);
  }

  split(remainders: Remainders, state: number, rivals: readonly number[]): Split {
    const key = `${state} ${rivals.join()}`;
    if (!remainders.splits.has(key)) remainders.splits.set(key, this.lex(remainders.nodes, state, rivals));
    return remainders.splits.get(key)!;
  }

  /** As classes. A token that ends within a character has one for each class that the character may turn out to be of. */
  private spellings(bytes: string): number[][] {
    const { automaton } = this;
    const whole: number[] = [];
    for (let index = 0; index < bytes.length;) {
      const { length, from, to } = characterAt(bytes, index);
      if (from > to) return [];
      if ((index += length) > bytes.length)
        return automaton.samples(from, to).map((last) => [...whole, automaton.classOf(last)]);
      whole.push(automaton.classOf(from));
    }
    return [whole];
  }

  /** It follows `Automaton.step`, up to the end of one terminal. */
  private lex(nodes: Int32Array, start: number, startRivals: readonly number[]): Split {
    const { automaton, classes, ends } = this;
    const { next, accepts, classCount } = automaton.tables.lexer;
    const spent: number[] = [];
    const inside = new Map<number, number[]>();
    const ended = new Map<number | string, { state: number; rivals: readonly number[]; nodes: number[] }>();
    const end = (state: number, rivals: readonly number[], node: number): void => {
      const key = rivals.length ? `${this.kinds[state]} ${rivals.join()}` : this.kinds[state];
      if (!ended.get(key)?.nodes.push(node)) ended.set(key, { state, rivals, nodes: [node] });
    };
    const read = (node: number, state: number, rivals: readonly number[], isFirst: boolean): void => {
      const kind = classes[node];
      if (kind < 0) {
        if (isFirst) spent.push(~kind);
        else if (!inside.get(state)?.push(~kind)) inside.set(state, [~kind]);
        return;
      }
      const longer = next[state * classCount + kind];
      if (accepts[state].length && !accepts[longer].length) end(state, longer ? [...rivals, state] : rivals, node);
      const left = longer === 0 ? null : automaton.stepRivals(rivals, kind);
      for (let child = node + 1; left && child < ends[node]; child = ends[child]) {
        if (automaton.final[longer]) end(longer, left, child);
        else read(child, longer, left, false);
      }
    };
    for (const node of nodes) read(node, start, startRivals, true);
    return {
      spent: this.setOf(spent),
      inside: [...inside].map(([token, tokens]) => ({ token, tokens: this.setOf(tokens) })),
      ended: [...ended.values()].map(({ state, rivals, nodes }) => ({
        terminals: accepts[state],
        rivals,
        rest: this.remainders(nodes),
      })),
    };
  }

  private setOf(tokens: number[]): TokenSet {
    return tokens.length < this.words ? tokens : addTokens(new Uint32Array(this.words), tokens);
  }

  private remainders(nodes: number[]): Remainders {
    const hash = nodes.reduce((sum, node) => (Math.imul(sum, 31) + node) | 0, nodes.length);
    if (!this.shared.has(hash)) this.shared.set(hash, []);
    const alike = this.shared.get(hash)!;
    const same = alike.find(
      (other) => other.nodes.length === nodes.length && nodes.every((node, index) => other.nodes[index] === node),
    );
    return same ?? alike[alike.push({ nodes: Int32Array.from(nodes), splits: new Map() }) - 1];
  }
}

export function addTokens(mask: Uint32Array, tokens: TokenSet): Uint32Array {
  if (Array.isArray(tokens)) for (const token of tokens) mask[token >>> 5] |= 1 << token;
  else for (let word = 0; word < tokens.length; word++) mask[word] |= tokens[word];
  return mask;
}
