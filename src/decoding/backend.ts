/** A backend writes text under a constraint. The local model is masked by it, and an endpoint is only checked. */
import type { Constraint, MaskState } from './constraint';

/** Text that is continued where it ends. `below` are the lines under its last. */
export interface DocumentPrompt {
  text: string;
  below: string[];
}

/** Examples as questions and answers, a last question, and the start of its answer. */
export interface ChatPrompt {
  examples: [question: string, answer: string][];
  question: string;
  opening: string;
  /** For a model whose answer cannot be begun for it: what to ask, and the part of a reply that follows `opening`. */
  unopened: { question: string; continuation(reply: string): string };
}

export type Prompt = DocumentPrompt | ChatPrompt;

export interface Path<State extends Constraint<State>> {
  previous: Path<State> | null;
  state: MaskState<State>;
  /** Unmasked: renormalised, forced nonsense would look certain. */
  logProbability: number;
  /** In tokens. */
  length: number;
  /** The bytes of its last token, and the likeliest that could have stood there, if the backend tells them. */
  bytes?: string;
  choices?: { bytes: string; logProbability: number }[];
}

/** A path that is `deferred` waits among the alternatives. */
export type Guidance = 'go on' | 'deferred' | 'stop';

export interface SearchOptions<State extends Constraint<State>> {
  guide(path: Path<State>): Guidance;
  maxTokens: number;
  /** False turns drafts off. */
  drafts?: boolean;
}

/** A path is `cut` if it ran out of tokens, repeated itself, or came to text that the constraint refuses. */
export interface Sample<State extends Constraint<State>> {
  path: Path<State>;
  cut: boolean;
}

/** SeCoT's settings. */
export const TEMPERATURE = 0.8;
export const TOP_P = 0.95;

/** The texts that follow one prompt. */
export interface Decoder<State extends Constraint<State>> {
  /** Every path that has ended, in that order. */
  readonly stopped: Path<State>[];
  /** Follows up to `width` untried alternatives, the greedy one first. False if none was above `floor`. */
  explore(width: number, floor?: number): Promise<boolean>;
  /** A path for each seed, and the greedy one for null. `watch` sees the first of them grow. */
  sample(seeds: (number | null)[], watch?: (path: Path<State>) => void): Promise<Sample<State>[]>;
  /** Makes `text` the next alternative to be tried. The model is not asked how likely it is. */
  propose(text: string): void;
  /** The log-probability of each text after the prompt, up to a term that all share; null if it cannot be told. */
  score(texts: string[]): Promise<number[] | null>;
}

export interface Backend {
  /** Whether it writes under the mask, and goes on from the `opening` of a chat. */
  readonly steered: boolean;
  /** How many tokens of a prompt someone would have to wait for. */
  unread(prompt: Prompt): number;
  begin<State extends Constraint<State>>(
    prompt: Prompt,
    constraint: State,
    options: SearchOptions<State>,
    signal: AbortSignal,
  ): Promise<Decoder<State>>;
}
