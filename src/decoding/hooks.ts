/** The decoder's other hooks, beside the constraint. The loop knows no more of its plug-ins than this. */
import type { Matches } from '../context/suffix-matches';
import type { Constraint } from './constraint';
import type { Distribution } from './distribution';
import type { Choice } from './healing';
import type { TokenNode } from './token-tree';

/** Changes the model's probabilities for the next token, before any constraint or scorer sees them. */
export interface Mixer {
  /** How many of the last tokens `mix` wants. */
  readonly contextTokens: number;
  mix(context: number[], next: Distribution): Distribution;
  /** Where the texts that it knows end as these tokens do. */
  matches?(context: number[]): Matches[];
}

/** Changes the order and the probabilities of the tokens that may follow a node. */
export interface Scorer {
  /** `choices` are best first, and so is the result. `after` gives null for one that the constraint forbids. */
  rescore<State extends Constraint<State>>(
    node: TokenNode,
    constraint: State,
    choices: Choice[],
    after: (choice: Choice) => State | null,
  ): Choice[];
}

/** Guesses the tokens after a node. The next pass reads them too, and a right guess saves their own passes. */
export interface DraftSource {
  /**
   * The ends of the guesses that are right with a chance of `floor` or more. Before the cursor there is no constraint,
   * but the bytes that are `typed` after the node, which the first token must go beyond.
   */
  draft<State extends Constraint<State>>(node: TokenNode, after: State | { typed: string }, floor: number): TokenNode[];
}

export interface PlugIns {
  mixer: Mixer | null;
  scorer: Scorer | null;
  drafts: DraftSource | null;
}
