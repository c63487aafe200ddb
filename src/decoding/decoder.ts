/** The one decoding loop: the model proposes tokens, the constraint filters them, and a guide says where a path ends. */
import type { Model } from '../inference/model';
import { utf8Bytes } from '../inference/vocabulary';
import type { Decoder, Path, Sample, SearchOptions } from './backend';
import { allowedTokens, consume, type Constraint, type MaskState } from './constraint';
import { CYCLE_TOKENS, isStuck } from './cycles';
import type { Choice, Healing } from './healing';
import type { PlugIns } from './hooks';
import { seededSampler, type Sampler } from './sampling';
import { TokenTree, type TokenNode } from './token-tree';

interface TokenPath<State extends Constraint<State>> extends Path<State> {
  node: TokenNode;
}

/** Where a path could have gone otherwise. Null for a path that was deferred. */
interface Alternative<State extends Constraint<State>> {
  from: TokenPath<State>;
  choice: Choice | null;
  priority: number;
}

/** One of the paths that grow side by side. It takes the likeliest token if it has no sampler. */
interface Walk<State extends Constraint<State>> extends Sample<State> {
  path: TokenPath<State>;
  sampler: Sampler | null;
  ended: boolean;
}

/** This many tokens are tried by likelihood before the full mask is built. */
export const TRIED_FIRST = 32;
/** Of the tokens that the grammar allows, the constraint's own rules bar only a few. */
const TRIED_CANDIDATES = 256;
const ALTERNATIVES_PER_TOKEN = 6;
const DEFERRAL = Math.log(0.05);
/** Tokens this much less likely than the best lie outside any nucleus. */
const OUTSIDE_NUCLEUS = Math.log(0.002);
/** A drafted token costs about a twelfth of a pass, and stays in the cache. It is worth that with this chance of being right. */
const DRAFT_FLOOR = 0.15;
/** Before the first token. About half of all searches end there. */
const FIRST_DRAFT_FLOOR = 2 * DRAFT_FLOOR;

/** A control token is never text. One that ends the document also ends the line. */
export function stateAfter<State extends Constraint<State>>(
  { stopTokens, tokenizer: { vocabulary } }: Model,
  state: MaskState<State>,
  token: number,
  bytes = vocabulary.bytes(token),
): MaskState<State> | null {
  if (stopTokens.includes(token)) return consume(state, '\n');
  return vocabulary.bytes(token) ? consume(state, bytes) : null;
}

export class TreeDecoder<State extends Constraint<State>> implements Decoder<State> {
  readonly stopped: TokenPath<State>[] = [];
  private alternatives: Alternative<State>[];
  private readonly start: TokenPath<State>;
  private readonly firstChoices: Choice[];

  private constructor(
    private readonly model: Model,
    private readonly plugIns: PlugIns,
    private readonly tree: TokenTree,
    private readonly healing: Healing,
    private readonly options: SearchOptions<State>,
    constraint: State,
  ) {
    this.start = {
      previous: null,
      node: healing.last,
      state: { constraint, pending: '' },
      logProbability: 0,
      length: 0,
    };
    this.firstChoices = this.rescored(this.start, healing.choices());
    // The scorer's order holds even where it is not that of its probabilities.
    const priorities = this.firstChoices.map(({ logProbability }) => logProbability).sort((a, b) => b - a);
    this.alternatives = this.firstChoices.map((choice, rank) => ({
      from: this.start,
      choice,
      priority: priorities[rank],
    }));
  }

  static async begin<State extends Constraint<State>>(
    model: Model,
    plugIns: PlugIns,
    healing: Healing,
    constraint: State,
    options: SearchOptions<State>,
    signal: AbortSignal,
  ): Promise<TreeDecoder<State>> {
    await model.network.begin(healing.fixed, signal, { growsNext: true });
    const tree = new TokenTree(model.network, signal, (node, next) => {
      const { mixer } = plugIns;
      if (!mixer) return next;
      const count = mixer.contextTokens;
      return mixer.mix([...healing.fixed.slice(-count), ...node.tokens(count)].slice(-count), next);
    });
    await tree.evaluate([healing.last], () =>
      [...healing.starts()].flatMap(
        ({ node, typed }) => plugIns.drafts?.draft(node, { typed }, FIRST_DRAFT_FLOOR) ?? [],
      ),
    );
    return new TreeDecoder(model, plugIns, tree, healing, options, constraint);
  }

  async explore(width: number, floor = -Infinity): Promise<boolean> {
    const known = this.stopped.length;
    const walks: Walk<State>[] = [];
    this.alternatives.sort((a, b) => a.priority - b.priority);
    // The first call gives the greedy path alone, even if that ends at once.
    while (walks.length < width && (width > 1 || this.stopped.length === known)) {
      const alternative = this.alternatives.pop();
      if (!alternative || alternative.priority < floor) break;
      const { from, choice } = alternative;
      const walk = { path: from, sampler: null, ended: false, cut: false };
      const longer = choice && this.extend(from, choice, from === this.start ? this.firstChoices : undefined);
      if (longer) this.advance(walk, longer);
      if (!choice || (longer && !walk.ended)) walks.push(walk);
    }
    const found = walks.length > 0 || this.stopped.length > known;
    while (await this.step(walks));
    return found;
  }

  /** Nothing can be explored afterwards, since the logits are let go. */
  async sample(seeds: (number | null)[], watch?: (path: Path<State>) => void): Promise<Sample<State>[]> {
    const walks = seeds.map((seed) => {
      const walk = { path: this.start, sampler: seed === null ? null : seededSampler(seed), ended: false, cut: false };
      this.advance(walk, this.choose(walk, this.firstChoices));
      return walk;
    });
    while (await this.step(walks)) {
      this.tree.forgetAbove(Math.min(...walks.map(({ path, ended }) => (ended ? Infinity : path.node.depth))));
      this.alternatives = [];
      watch?.(walks[0].path);
    }
    return walks;
  }

  propose(text: string): void {
    const node = this.healing.root.descend(this.model.tokenizer.encode(this.healing.tail + text));
    this.alternatives.push({
      from: this.start,
      choice: { node, bytes: utf8Bytes(text), logProbability: 0 },
      priority: 0,
    });
  }

  async score(texts: string[]): Promise<number[] | null> {
    // Such a model has read the lines below, and does not expect them again.
    if (this.model.fillIn) return null;
    const { root, tail } = this.healing;
    const ends = texts.map((text) => root.descend(this.model.tokenizer.encode(tail + text)));
    await this.tree.evaluate(ends.flatMap(({ parent }) => parent ?? []));
    return ends.map((end) => end.logProbabilityFrom(root));
  }

  /** One pass of the model for all walks, and each goes on as far as that has read. False once all have ended. */
  private async step(walks: Walk<State>[]): Promise<boolean> {
    const live = walks.filter(({ ended }) => !ended);
    const ends = new Map(live.map(({ path }) => [path.node, path.state.constraint]));
    // Among several paths, a right draft saves a pass only if the others keep up.
    const floor = DRAFT_FLOOR * Math.sqrt(ends.size);
    await this.tree.evaluate([...ends.keys()], () =>
      [...ends].flatMap(([node, constraint]) => this.plugIns.drafts?.draft(node, constraint, floor) ?? []),
    );
    for (const walk of live) while (!walk.ended && walk.path.node.next) this.advance(walk, this.next(walk));
    return live.length > 0;
  }

  private next(walk: Walk<State>): TokenPath<State> | null {
    const { node, state, logProbability } = walk.path;
    const next = node.next!;
    const { vocabulary } = this.model.tokenizer;
    const among = (allowed?: number[]): TokenPath<State> | null =>
      this.choose(
        walk,
        this.rescored(
          walk.path,
          next.likeliest(TRIED_FIRST, allowed).map((token) => ({
            node: node.child(token),
            bytes: vocabulary.bytes(token),
            logProbability: logProbability + next.logProbability(token),
          })),
        ),
      );
    const allowed = (): number[] => {
      const candidates = state.constraint.possibleTokens?.(vocabulary, state.pending);
      if (!candidates) return allowedTokens(vocabulary, state);
      return next.likeliest(TRIED_CANDIDATES, candidates).filter((token) => consume(state, vocabulary.bytes(token)));
    };
    return among() ?? among(allowed());
  }

  private rescored(path: TokenPath<State>, choices: Choice[]): Choice[] {
    const after = (choice: Choice): State | null => this.extend(path, choice)?.state.constraint ?? null;
    return this.plugIns.scorer?.rescore(path.node, path.state.constraint, choices, after) ?? choices;
  }

  /** `choices` are best first. */
  private choose({ path, sampler }: Walk<State>, choices: Choice[]): TokenPath<State> | null {
    for (const [rank, choice] of choices.entries()) {
      const best = this.extend(path, choice, choices);
      if (!best) continue;
      const others = choices.slice(rank + 1);
      if (sampler) {
        const near = others.filter(({ logProbability }) => logProbability > choice.logProbability + OUTSIDE_NUCLEUS);
        const allowed = [best, ...near.flatMap((other) => this.extend(path, other) ?? [])];
        return allowed[sampler(allowed.map(({ logProbability }) => logProbability))];
      }
      for (const other of others.slice(0, ALTERNATIVES_PER_TOKEN)) {
        this.alternatives.push({ from: path, choice: other, priority: other.logProbability });
      }
      return best;
    }
    return null;
  }

  private extend(
    path: TokenPath<State>,
    { node, bytes, logProbability }: Choice,
    choices?: Choice[],
  ): TokenPath<State> | null {
    const state = stateAfter(this.model, path.state, node.token, bytes);
    return state && { previous: path, node, state, logProbability, length: path.length + 1, bytes, choices };
  }

  /** `path` is the walk's with one more token, or null if the mask allows none. */
  private advance(walk: Walk<State>, path: TokenPath<State> | null): void {
    if (!path) {
      walk.ended = walk.cut = true;
      this.stopped.push(walk.path);
      return;
    }
    const guidance = this.options.guide(path);
    const stops = this.model.stopTokens.includes(path.node.token);
    const spent = stops || path.length >= this.options.maxTokens;
    const stuck = isStuck(path.node.tokens(CYCLE_TOKENS));
    walk.path = path;
    walk.ended = guidance !== 'go on' || spent || stuck;
    walk.cut = guidance !== 'stop' && !stops;
    if (stuck || !walk.ended) return;
    if (guidance === 'deferred' && !spent)
      this.alternatives.push({ from: path, choice: null, priority: path.logProbability + DEFERRAL });
    this.stopped.push(path);
  }
}
