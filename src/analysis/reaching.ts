/** Reaching definitions: for each read, the writes and changes whose value it may see. */
import { Paths, TooLarge, reachableFrom, type Point } from './paths';
import { allScopes, type Mention, type Scope, type Step } from './program';
import type { Variable, Variables } from './scopes';
import { isTooLong } from './unit';

/** A set of definitions, one bit each. */
type Bits = bigint;

export class Reaching {
  /** Only reads that can run are here. */
  readonly sources = new Map<Mention, Mention[]>();
  /** The definitions that are made before the block starts. */
  readonly incoming = new Set<Mention>();
  /** The mentions that some run comes to. */
  readonly reached = new Set<Mention>();
  private readonly definitions = new Map<Variable, Mention[]>();
  private readonly bits = new Map<Mention, Bits>();
  /** By variable: the definitions that a write ends. */
  private readonly ended = new Map<Variable, Bits>();
  private readonly mentions = new Map<Point, Mention[]>();
  /** Those in functions and generators, which run at some later time. */
  private readonly deferred = new Set<Mention>();
  private readonly before = new Map<Point, Bits>();

  /**
   * `scope` holds the block, and `whole` says whether the block is all of its body. `mayArrive` tells which writes
   * outside the block can be in force at its start.
   */
  constructor(
    private readonly paths: Paths,
    private readonly variables: Variables,
    scope: Scope,
    whole: boolean,
    mayArrive: (write: Mention) => boolean = () => true,
  ) {
    const points = [...reachableFrom(paths.entry)];
    for (const point of points) this.mentions.set(point, [...point.mentions, ...this.captured(point)]);
    const inside = new Set(paths.points.flatMap((point) => this.mentions.get(point) ?? point.mentions));
    const used = new Set([...(whole ? scope.parameters : []), ...inside].map((mention) => variables.of(mention)));
    for (const { writes } of used)
      for (const write of writes) if (!inside.has(write) && mayArrive(write)) this.incoming.add(write);
    for (const mention of [...this.incoming, ...inside]) this.define(mention);

    this.solve(this.bitsOf([...this.incoming]));
    // What a function leaves in a global or a closure is there at its next call.
    const kept = [...inside].filter((mention) => {
      const { owner } = variables.of(mention);
      return mention.kind === 'write' && owner !== scope && owner.kind !== 'expression';
    });
    this.solve(this.bitsOf(kept) & (this.before.get(paths.exit) ?? 0n));
    for (const point of points) this.record(point);
  }

  /** What a step's function or class does with variables that are not its own. */
  capturedBy({ defines }: Step): Mention[] {
    const inner = new Set(defines.flatMap(allScopes));
    return [...inner].flatMap(({ mentions }) => mentions.filter((one) => !inner.has(this.variables.of(one).owner)));
  }

  /** The reads of an attribute that a run can come to before the block has set it. */
  readsBeforeSet(object: Variable, field: string): Set<Mention> {
    const reads = new Set<Mention>();
    const unset = new Set([this.paths.entry]);
    for (const point of unset) {
      let isSet = false;
      for (const mention of this.mentions.get(point)!) {
        if (mention.field !== field || this.variables.of(mention) !== object) continue;
        if (!mention.overwrites && mention.kind === 'read' && !isSet) reads.add(mention);
        isSet ||= mention.kind === 'change' && !!mention.overwrites && !mention.optional && !this.deferred.has(mention);
      }
      for (const { to, manner } of point.ways) if (!isSet || manner === 'midway') unset.add(to);
    }
    return reads;
  }

  private captured(point: Point): Mention[] {
    const captured = point.step ? this.capturedBy(point.step) : [];
    for (const mention of [...captured, ...point.mentions.filter(({ deferred }) => deferred)]) {
      if (this.variables.of(mention).owner.kind !== 'expression') this.deferred.add(mention);
    }
    return captured;
  }

  private define(mention: Mention): void {
    if (mention.kind !== 'write' && mention.kind !== 'change') return;
    const variable = this.variables.of(mention);
    const bit = 1n << BigInt(this.bits.size);
    this.bits.set(mention, bit);
    if (!this.definitions.has(variable)) this.definitions.set(variable, []);
    this.definitions.get(variable)!.push(mention);
    // A function that writes it may be called at any time, so no later write ends that.
    if (!this.deferred.has(mention)) this.ended.set(variable, (this.ended.get(variable) ?? 0n) | bit);
  }

  private bitsOf(definitions: Mention[]): Bits {
    return definitions.reduce((bits, definition) => bits | this.bits.get(definition)!, 0n);
  }

  private after(state: Bits, mention: Mention): Bits {
    if (mention.kind === 'read') return state;
    const replaces = mention.kind !== 'change' && !mention.optional && !this.deferred.has(mention);
    const ended = replaces ? (this.ended.get(this.variables.of(mention)) ?? 0n) : 0n;
    return (state & ~ended) | (this.bits.get(mention) ?? 0n);
  }

  /** Adds `entering` at the entry, and spreads it until nothing changes. */
  private solve(entering: Bits): void {
    const { entry, points } = this.paths;
    const stale = new Set<Point>();
    const reach = (point: Point, state: Bits): void => {
      const known = this.before.get(point);
      if (known !== undefined && (known | state) === known) return;
      this.before.set(point, (known ?? 0n) | state);
      stale.add(point);
    };
    reach(entry, entering);
    // Points were made from the end backwards, so in this order a sweep follows the text.
    for (const order = points.toReversed(); stale.size > 0;) {
      for (const point of order) {
        if (!stale.delete(point)) continue;
        let state = this.before.get(point)!;
        let midway = state;
        const mentions = this.mentions.get(point)!;
        for (const mention of mentions) {
          state = this.after(state, mention);
          // Once a step has made its last write, it can no longer fail.
          if (mention !== mentions.at(-1) || mention.kind !== 'write') midway |= state;
        }
        for (const { to, manner } of point.ways) reach(to, manner === 'midway' ? midway : state);
      }
    }
  }

  private record(point: Point): void {
    const mentions = this.mentions.get(point)!;
    // A comprehension is a loop, so its reads see the writes that stand after them.
    const optional = mentions.filter((mention) => mention.optional && this.bits.has(mention));
    let state = this.before.get(point)!;
    let later: Bits | undefined;
    for (const mention of mentions) {
      this.reached.add(mention);
      if (mention.kind === 'read') {
        let seen = state | (mention.scope.kind === 'expression' ? this.bitsOf(optional) : 0n);
        if (this.deferred.has(mention)) seen |= later ??= this.madeFrom(point);
        const known = new Set(this.sources.get(mention));
        const found = (this.definitions.get(this.variables.of(mention)) ?? []).filter(
          (definition) =>
            (seen & this.bits.get(definition)! || known.has(definition)) && sameField(definition, mention),
        );
        this.sources.set(mention, found);
      }
      state = this.after(state, mention);
    }
  }

  /** A function that is defined at `point` may be called after any of these. */
  private madeFrom(point: Point): Bits {
    return this.bitsOf(
      [...reachableFrom(point)].flatMap((next) => this.mentions.get(next)!.filter((one) => this.bits.has(one))),
    );
  }
}

/** Of all of a scope's body. Null if that is past the limits. */
export function reachingIn(scope: Scope, variables: Variables): Reaching | null {
  try {
    return isTooLong(scope.body) ? null : new Reaching(new Paths(scope.body, scope.prologue), variables, scope, true);
  } catch (error) {
    if (error instanceof TooLarge) return null;
    throw error;
  }
}

function sameField(definition: Mention, read: Mention): boolean {
  return !definition.field || !read.field || definition.field === read.field;
}
