/** Follows what a value is made from through the variables that have no box, such as those of a callback. */
import { allStatements, allSteps, type Call, type Mention, type Origin, type Scope } from './program';
import { reachingIn, type Reaching } from './reaching';
import type { Variables } from './scopes';

export class Origins {
  private readonly reachings = new Map<Scope, Reaching | null>();

  /** `reaching` is that of the explained block, and `isPassedThrough` picks the reads to look behind. */
  constructor(
    private readonly variables: Variables,
    private readonly reaching: Reaching,
    private readonly isPassedThrough: (read: Mention) => boolean,
  ) {}

  resolve(origins: Origin[]): { reads: Mention[]; calls: Call[] } {
    const direct = this.closure(origins, false);
    return {
      reads: this.closure(origins, true).filter((origin) => 'span' in origin && !('body' in origin)) as Mention[],
      // A function's calls are not made by the step that defines it.
      calls: direct.filter((origin) => 'callee' in origin),
    };
  }

  private closure(origins: Origin[], intoFunctions: boolean): Origin[] {
    const found = new Set(origins);
    for (const origin of found) {
      if ('callee' in origin) continue;
      const behind = 'body' in origin ? (intoFunctions ? resultOf(origin) : []) : this.behind(origin);
      for (const further of behind) found.add(further);
    }
    return [...found];
  }

  private behind(read: Mention): Origin[] {
    if (!this.isPassedThrough(read)) return [];
    const { owner, writes } = this.variables.of(read);
    if (owner.kind === 'expression') return writes.flatMap(({ from = [] }) => from);
    if (!this.reaching.sources.get(read)?.length && !this.reachings.has(owner))
      this.reachings.set(owner, reachingIn(owner, this.variables));
    const definitions = (this.reachings.get(owner) ?? this.reaching).sources.get(read) ?? [];
    return definitions.flatMap(({ from = [] }) => from);
  }
}

/** What a function returns or yields, or what the members of a class hold. */
function resultOf({ kind, body, mentions }: Scope): Origin[] {
  if (kind === 'class') return mentions.flatMap(({ from = [] }) => from);
  return [
    ...allStatements(body).flatMap((statement) => (statement.kind === 'return' ? statement.step.result : [])),
    ...allSteps(body).flatMap(({ yielded }) => yielded),
  ];
}
