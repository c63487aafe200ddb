/** The tokens tried after one prompt. Each is read by the model once, whichever candidates share it. */
import type { Branch, Network } from '../inference/network';
import { Distribution } from './distribution';

export class TokenNode {
  /** Its number among the network's branches; -1 until it is sent. */
  index = -1;
  /** Makes `next`, once the model has read it. That is put off, since most of a refused draft is never looked at. */
  expect: (() => Distribution) | null = null;
  private expected: Distribution | null = null;
  /** The model's state after it. */
  hidden: Float32Array | null = null;
  readonly depth: number;
  private readonly children = new Map<number, TokenNode>();

  constructor(
    readonly token: number,
    readonly parent: TokenNode | null,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** What the model expects after it. */
  get next(): Distribution | null {
    return (this.expected ??= this.expect?.() ?? null);
  }

  forget(): void {
    this.expect = this.expected = this.hidden = null;
  }

  child(token: number): TokenNode {
    const child = this.children.get(token) ?? new TokenNode(token, this);
    this.children.set(token, child);
    return child;
  }

  descend(tokens: number[]): TokenNode {
    return tokens.reduce<TokenNode>((node, token) => node.child(token), this);
  }

  /** The last `count` tokens from the root to here. */
  tokens(count: number): number[] {
    const tokens = [this.token];
    for (let node = this.parent; node && tokens.length < count; node = node.parent) tokens.push(node.token);
    return tokens.reverse();
  }

  /** The log-probability of the tokens after `ancestor`. The parent must have been evaluated. */
  logProbabilityFrom(ancestor: TokenNode): number {
    if (this === ancestor) return 0;
    return this.parent!.next!.logProbability(this.token) + this.parent!.logProbabilityFrom(ancestor);
  }
}

/** A pass cannot be cancelled, so its size bounds the wait. */
const MAX_PASS_TOKENS = 32;

export class TokenTree {
  private sent = 0;
  private evaluated: TokenNode[] = [];

  constructor(
    private readonly network: Network,
    private readonly signal: AbortSignal,
    private readonly mix: (node: TokenNode, next: Distribution) => Distribution,
  ) {}

  /** Gives each node, and its ancestors, their `next`. If that takes a pass, it reads the nodes that `drafts` gives too. */
  async evaluate(nodes: TokenNode[], drafts?: () => TokenNode[]): Promise<void> {
    const queue: TokenNode[] = [];
    const enqueue = (node: TokenNode | null): void => {
      if (!node || node.index >= 0) return;
      enqueue(node.parent);
      node.index = this.sent++;
      queue.push(node);
    };
    const branchOf = ({ token, parent }: TokenNode): Branch => ({ token, parent: parent?.index ?? -1 });
    nodes.forEach(enqueue);
    if (queue.length && !this.network.hasRead?.(queue.map(branchOf))) drafts?.().forEach(enqueue);
    while (queue.length) {
      const batch = queue.splice(0, MAX_PASS_TOKENS);
      const readings = await this.network.grow(batch.map(branchOf), this.signal);
      readings.forEach(({ logits, hidden }, row) => {
        const node = batch[row];
        node.expect = () => this.mix(node, Distribution.of(logits));
        node.hidden = hidden;
      });
      this.evaluated.push(...batch);
    }
  }

  /** Lets go of the logits above a depth that every path has passed. Those of a long text would take gigabytes. */
  forgetAbove(depth: number): void {
    for (const node of this.evaluated) if (node.depth < depth) node.forget();
    this.evaluated = this.evaluated.filter(({ expect }) => expect);
  }
}
