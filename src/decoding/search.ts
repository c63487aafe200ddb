/** The one decoding loop: the model proposes, the mask filters, and a guide says where a path ends. */
import { allowedTokens, consume, type MaskState, type Sink } from '../mask/mask';
import { utf8Bytes } from '../mask/vocabulary';
import type { Model } from '../model/load';
import { draft, forcedText, isStuck } from './drafts';
import { Healing, type Choice } from './healing';
import { TokenTree, type TokenNode } from './tree';

export interface Path<State extends Sink<State>> {
  previous: Path<State> | null;
  node: TokenNode;
  state: MaskState<State>;
  /** Unmasked: renormalised, forced nonsense would look certain. */
  logProbability: number;
  length: number;
}

/** A path that is `deferred` waits among the alternatives. */
export type Guidance = 'go on' | 'deferred' | 'stop';

export interface SearchOptions<State extends Sink<State>> {
  guide(path: Path<State>): Guidance;
  maxTokens: number;
  /** More text to draft from, besides the prompt. Null turns drafts off. */
  draftText: string | null;
}

/** Where a path could have gone otherwise. Null for a path that was deferred. */
interface Alternative<State extends Sink<State>> {
  from: Path<State>;
  choice: Choice | null;
  priority: number;
}

/** This many tokens are tried by likelihood before the full mask is built. */
const TRIED_FIRST = 32;
const ALTERNATIVES_PER_TOKEN = 6;
const DEFERRAL = Math.log(0.05);

export class Search<State extends Sink<State>> {
  /** Every path that has ended, in that order. */
  readonly stopped: Path<State>[] = [];
  private alternatives: Alternative<State>[] = [];

  private constructor(
    private readonly model: Model,
    private readonly tree: TokenTree,
    private readonly healing: Healing,
    private readonly options: SearchOptions<State>,
    private readonly draftSource: number[],
    private readonly start: Path<State>,
  ) {}

  static async begin<State extends Sink<State>>(
    model: Model,
    prompt: string,
    sink: State,
    options: SearchOptions<State>,
    signal: AbortSignal,
  ): Promise<Search<State>> {
    const healing = new Healing(model, prompt);
    await model.network.begin(healing.fixed, signal);
    const tree = new TokenTree(model.network, signal);
    await tree.evaluate([healing.last]);
    const draftSource =
      options.draftText === null ? [] : [...model.tokenizer.encode(options.draftText), ...healing.fixed];
    const from: Path<State> = {
      previous: null,
      node: healing.last,
      state: { sink, pending: '' },
      logProbability: 0,
      length: 0,
    };
    const search = new Search(model, tree, healing, options, draftSource, from);
    search.alternatives = healing.choices().map((choice) => ({ from, choice, priority: choice.logProbability }));
    return search;
  }

  /** Follows the `width` likeliest untried alternatives greedily, side by side. False if none was above `floor`. */
  async explore(width: number, floor = -Infinity): Promise<boolean> {
    const known = this.stopped.length;
    let paths: Path<State>[] = [];
    this.alternatives.sort((a, b) => a.priority - b.priority);
    // The first call gives the greedy path alone, even if that ends at once.
    while (paths.length < width && (width > 1 || this.stopped.length === known)) {
      const alternative = this.alternatives.pop();
      if (!alternative || alternative.priority < floor) break;
      const { from, choice } = alternative;
      const path = choice ? this.extend(from, choice) : from;
      if (path && (!choice || this.goesOn(path))) paths.push(path);
    }
    const found = paths.length > 0 || this.stopped.length > known;
    while (paths.length) {
      await this.tree.evaluate(paths.map((path) => (paths.length > 2 ? path.node : this.withDraft(path))));
      paths = paths.flatMap((path) => this.follow(path) ?? []);
    }
    return found;
  }

  /** Makes `text` the next alternative to be tried. The model is not asked how likely it is. */
  propose(text: string): void {
    const node = this.healing.root.descend(this.model.tokenizer.encode(this.healing.tail + text));
    this.alternatives.push({
      from: this.start,
      choice: { node, bytes: utf8Bytes(text), logProbability: 0 },
      priority: 0,
    });
  }

  /** The log-probability of each text at the cursor, up to a term that all share. */
  async score(texts: string[]): Promise<number[]> {
    const { root, tail } = this.healing;
    const ends = texts.map((text) => root.descend(this.model.tokenizer.encode(tail + text)));
    await this.tree.evaluate(ends.flatMap(({ parent }) => parent ?? []));
    return ends.map((end) => end.logProbabilityFrom(root));
  }

  private withDraft({ node, state }: Path<State>): TokenNode {
    const forced = this.options.draftText === null ? '' : forcedText(state.sink);
    if (forced) return node.descend(this.model.tokenizer.encode(forced));
    return node.descend(draft(this.draftSource, [...this.healing.fixed.slice(-8), ...node.tokens()]));
  }

  /** Goes on greedily as far as the model has already read. Null once the path has ended. */
  private follow(path: Path<State>): Path<State> | null {
    while (path.node.next) {
      const longer = this.best(path);
      if (!longer) this.stopped.push(path);
      if (!longer || !this.goesOn(longer)) return null;
      path = longer;
    }
    return path;
  }

  private best(path: Path<State>): Path<State> | null {
    const next = path.node.next!;
    const { vocabulary } = this.model.tokenizer;
    const choose = (tokens: number[]): Path<State> | null => {
      const choices = tokens.map((token) => ({
        node: path.node.child(token),
        bytes: vocabulary.bytes(token),
        logProbability: path.logProbability + next.logProbability(token),
      }));
      for (const [rank, choice] of choices.entries()) {
        const longer = this.extend(path, choice);
        if (!longer) continue;
        for (const other of choices.slice(rank + 1, rank + 1 + ALTERNATIVES_PER_TOKEN)) {
          this.alternatives.push({ from: path, choice: other, priority: other.logProbability });
        }
        return longer;
      }
      return null;
    };
    return (
      choose(next.likeliest(TRIED_FIRST)) ?? choose(next.likeliest(TRIED_FIRST, allowedTokens(vocabulary, path.state)))
    );
  }

  /** A control token is never text. One that ends the document also ends the line. */
  private extend(path: Path<State>, { node, bytes, logProbability }: Choice): Path<State> | null {
    const stops = this.model.stopTokens.includes(node.token);
    if (!stops && !this.model.tokenizer.vocabulary.bytes(node.token)) return null;
    const state = consume(path.state, stops ? '\n' : bytes);
    return state && { previous: path, node, state, logProbability, length: path.length + 1 };
  }

  private goesOn(path: Path<State>): boolean {
    const guidance = this.options.guide(path);
    const spent = path.length >= this.options.maxTokens || this.model.stopTokens.includes(path.node.token);
    if (isStuck(path.node.tokens())) return false;
    if (guidance === 'go on' && !spent) return true;
    if (guidance === 'deferred' && !spent)
      this.alternatives.push({ from: path, choice: null, priority: path.logProbability + DEFERRAL });
    this.stopped.push(path);
    return false;
  }
}
