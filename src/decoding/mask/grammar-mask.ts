/**
 * The full mask of a grammar without indentation, for reading. A mask depends only on the top of the stack, as deep as
 * the parser looked, so it is kept under those states.
 */
import type { Vocabulary } from '../../inference/vocabulary';
import type { Automaton } from '../../syntax/automaton';
import { READ_ONLY } from '../../syntax/grammar/tables';
import { GrammarConstraint } from '../../syntax/grammar-constraint';
import type { Fork, Stack } from '../../syntax/parser-state';
import { allowedTokens } from '../constraint';
import { Groups, addTokens, type Remainders } from './groups';

/** By the state that comes next down the stack. */
type Memo = Map<number, Memo | Uint32Array>;

/** Past this many bytes of masks, all are forgotten. */
const CAPACITY = 64 << 20;

export class GrammarMask {
  private static readonly made = new WeakMap<Automaton, WeakMap<Vocabulary, GrammarMask>>();
  private readonly groups: Groups;
  private readonly memos = new Map<number | string, Memo>();
  private readonly mask: Uint32Array;
  private bytes = 0;

  constructor(
    private readonly automaton: Automaton,
    private readonly vocabulary: Vocabulary,
  ) {
    this.groups = new Groups(automaton, vocabulary);
    this.mask = new Uint32Array(this.groups.words);
  }

  static supports({ tables }: Automaton): boolean {
    return tables.indentation === null;
  }

  static of(automaton: Automaton, vocabulary: Vocabulary): GrammarMask {
    if (!this.made.has(automaton)) this.made.set(automaton, new WeakMap());
    const masks = this.made.get(automaton)!;
    if (!masks.has(vocabulary)) masks.set(vocabulary, new GrammarMask(automaton, vocabulary));
    return masks.get(vocabulary)!;
  }

  /** A bit for each token that may come after the `pending` bytes of a character. It holds until the next call. */
  at(parserState: readonly Fork[], pending: string): Uint32Array {
    this.mask.set(this.ofFork(parserState[0], pending));
    for (let index = 1; index < parserState.length; index++)
      addTokens(this.mask, this.ofFork(parserState[index], pending));
    return this.mask;
  }

  tokensAt(parserState: readonly Fork[], pending: string): number[] {
    const mask = this.at(parserState, pending);
    return this.vocabulary.sorted.filter((token) => mask[token >>> 5] & (1 << token));
  }

  private ofFork(fork: Fork, pending: string): Uint32Array {
    const { token, gap, rivals } = fork;
    const key = pending || rivals.length ? `${token} ${gap} ${rivals.join()} ${pending}` : token * 4 + gap;
    let known: Memo | Uint32Array | undefined = this.memos.get(key);
    for (let stack = fork.stack; known instanceof Map; stack = stack.below!) known = known.get(stack.state);
    return known ?? this.remember(key, fork, pending);
  }

  private remember(key: number | string, fork: Fork, pending: string): Uint32Array {
    const { automaton, groups } = this;
    const mask = new Uint32Array(groups.words);
    automaton.parser.lowest = fork.stack.depth;
    // Few tokens can go on with a character, and the plain walk finds them at once.
    if (pending)
      addTokens(
        mask,
        allowedTokens(this.vocabulary, { constraint: GrammarConstraint.at(automaton, READ_ONLY, [fork], ''), pending }),
      );
    else this.fill(mask, fork, groups.whole);

    if ((this.bytes += mask.byteLength) > CAPACITY) {
      this.memos.clear();
      this.bytes = 0;
    }
    if (!this.memos.has(key)) this.memos.set(key, new Map());
    let memo = this.memos.get(key)!;
    let stack: Stack = fork.stack;
    for (; stack.depth > automaton.parser.lowest; stack = stack.below!) {
      if (!memo.has(stack.state)) memo.set(stack.state, new Map());
      memo = memo.get(stack.state) as Memo;
    }
    memo.set(stack.state, mask);
    return mask;
  }

  private fill(mask: Uint32Array, fork: Fork, remainders: Remainders): void {
    const { automaton } = this;
    const state = fork.token || automaton.tables.lexerStarts[fork.stack.state];
    const { spent, inside, ended } = this.groups.split(remainders, state, fork.rivals);
    addTokens(mask, spent);
    for (const { token, tokens } of inside) if (automaton.mayFinish(fork, token, READ_ONLY)) addTokens(mask, tokens);
    for (const { terminals, rivals, rest } of ended) {
      const forks: Fork[] = [];
      automaton.layout.take(fork, terminals, READ_ONLY, rivals, forks);
      for (const next of forks) this.fill(mask, next, rest);
    }
  }
}
