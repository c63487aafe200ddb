/**
 * Every way through a block, as a graph of points. A step may have several: a `finally` has one set for each way of
 * leaving it, so that a value on its way to a `return` never seems to reach the code below.
 */
import { allStatements, type Arm, type Jump, type Mention, type Statement, type Step } from './program';

export interface Point {
  /** Null for the entry, the exit and joins. */
  step: Step | null;
  mentions: Mention[];
  ways: Way[];
}

export interface Way {
  to: Point;
  label: string;
  /** `midway`: the step fails before its end. `onward`: it leads to a later point of the same step. */
  manner?: 'midway' | 'onward';
  /** The `try` or `with` that an exception goes this way because of. Null where it leaves the block. */
  watcher?: Step | null;
}

export class TooLarge extends Error {
  constructor(cause: string) {
    super(`This code is not explained, because ${cause}.`);
  }
}

/** Each `finally` within another multiplies the points. */
const MAX_POINTS = 40_000;

/** Where each jump goes. A target is made only if something jumps to it. */
interface Targets extends Record<Jump, (label?: string) => Point> {
  /** The innermost statement that waits for an exception. Without one, only `raise` and `assert` are drawn as raising. */
  watcher: Step | null;
}

/** Builds from the end backwards, so that each statement knows what comes after it. */
export class Paths {
  readonly points: Point[] = [];
  readonly exit = this.point(null);
  /** Where a run comes that leaves the block by no jump. */
  readonly end = this.point(null, [{ to: this.exit, label: '' }]);
  readonly entry: Point;
  /** Where the body of each arm of a `switch` runs on into the next. */
  readonly fallThroughs: { arm: Arm; point: Point }[] = [];

  /** Where a `goto` to each label leads. */
  private readonly labelled = new Map<string, Point>();

  constructor(block: Statement[], prologue?: Step) {
    const leave = (): Point => this.exit;
    for (const one of allStatements(block)) if (one.kind === 'goto') this.labelled.set(one.target!, this.point(null));
    const targets = { return: leave, raise: leave, break: leave, continue: leave, watcher: null };
    const start = this.block(block, this.end, targets);
    // A label may lie outside a selection.
    for (const { ways } of this.labelled.values()) if (ways.length === 0) ways.push({ to: this.exit, label: '' });
    this.entry = this.point(null, [
      { to: prologue ? this.point(prologue, [{ to: start, label: '' }]) : start, label: '' },
    ]);
  }

  private point(step: Step | null, ways: Way[] = [], mentions = step?.mentions ?? []): Point {
    if (this.points.length >= MAX_POINTS) throw new TooLarge('it has too many ways through its `finally` blocks');
    this.points.push({ step, mentions, ways });
    return this.points.at(-1)!;
  }

  private either(...points: Point[]): Point {
    return this.point(
      null,
      points.map((to) => ({ to, label: '' })),
    );
  }

  private run(step: Step, ways: Way[], targets: Targets, mentions = step.mentions): Point {
    const { watcher } = targets;
    if (watcher && step.mayRaise) ways.push({ to: targets.raise(), label: 'exception', manner: 'midway', watcher });
    const mayReturn = step.innerExits.some(({ kind }) => kind === 'return');
    if (mayReturn && mentions !== step.entering && mentions.length + step.calls.length > 0)
      ways.push({ to: targets.return(), label: 'early return', manner: 'midway' });
    return this.point(step, ways, mentions);
  }

  private block(statements: Statement[], next: Point, targets: Targets): Point {
    const inOrder = statements.toSorted((a, b) => Number(!a.hoisted) - Number(!b.hoisted));
    return inOrder.reduceRight((after, statement) => {
      const to = this.statement(statement, after, targets);
      for (const label of statement.labels ?? []) this.labelled.get(label)?.ways.push({ to, label: '' });
      return to;
    }, next);
  }

  private statement(statement: Statement, next: Point, outer: Targets): Point {
    const { kind, labels } = statement;
    const isBreakable = kind === 'for' || kind === 'while' || kind === 'switch';
    const leave = (label?: string): Point =>
      (label ? labels?.includes(label) : isBreakable) ? next : outer.break(label);
    const targets = labels || isBreakable ? { ...outer, break: leave } : outer;
    switch (statement.kind) {
      case 'simple':
      case 'broken': {
        const suspends = statement.step.constructs.some((name) => name === 'yield' || name === 'await');
        return this.run(statement.step, [{ to: next, label: suspends ? 'resume' : '' }], targets);
      }
      case 'assert':
        return this.run(
          statement.step,
          [
            { to: next, label: 'true' },
            { to: targets.raise(), label: 'false' },
          ],
          targets,
        );
      case 'if':
        return this.chain(
          statement.arms,
          statement.arms[0].unless ? ['no match', 'match'] : ['true', 'false'],
          next,
          () => this.block(statement.otherwise, next, targets),
          targets,
        );
      case 'match': {
        const cases = this.chain(inTestOrder(statement), ['match', 'no match'], next, () => next, targets);
        return this.run(statement.step, [{ to: cases, label: '' }], targets);
      }
      case 'switch':
        return this.run(statement.step, [{ to: this.cases(statement, next, targets), label: '' }], targets);
      case 'goto':
        return this.run(statement.step, [{ to: this.labelled.get(statement.target!)!, label: 'goto' }], targets);
      case 'block':
        return this.block(statement.body, next, targets);
      case 'for':
      case 'while':
        return this.loop(statement, next, targets, outer);
      case 'with': {
        const watcher = statement.step;
        const raise = (): Point =>
          this.point(null, [
            { to: next, label: '', watcher },
            { to: targets.raise(), label: '', watcher: targets.watcher },
          ]);
        const inner = statement.swallows ? { ...targets, raise, watcher } : targets;
        // A later manager is entered within an earlier one.
        const opening = statement.step.calls.length > 1 ? inner : targets;
        return this.run(statement.step, [{ to: this.block(statement.body, next, inner), label: '' }], opening);
      }
      case 'try':
        return this.attempt(statement, next, targets);
      default:
        if (statement.ending === 'halts') return this.run(statement.step, [{ to: this.exit, label: 'exit' }], targets);
        return this.run(
          statement.step,
          [{ to: targets[statement.kind](statement.target), label: statement.kind }],
          targets,
        );
    }
  }

  /** Headers that are tried in turn. */
  private chain(
    arms: Arm[],
    labels: string[],
    next: Point,
    none: () => Point,
    targets: Targets,
    goesOn = false,
  ): Point {
    return arms.reduceRight((later, arm) => {
      const fallsOn = goesOn && arm !== arms.at(-1);
      const end = fallsOn ? this.either(next, later()) : next;
      const test = this.test(arm, labels, this.block(arm.body, end, targets), later, targets);
      return () => test;
    }, none)();
  }

  /** A body that does not jump runs on into the next. */
  private cases(statement: Cases, next: Point, targets: Targets): Point {
    const { arms, waits } = statement;
    const bodies = new Map<Step, Point>();
    const last = arms.at(-1);
    arms.reduceRight((later, arm) => {
      const goesOn = arm !== last && !arm.stops;
      const end = this.point(null, [goesOn ? { to: later, label: 'fall through' } : { to: next, label: '' }]);
      if (goesOn) this.fallThroughs.push({ arm, point: end });
      return bodies.set(arm.step, this.block(arm.body, end, targets)).get(arm.step)!;
    }, next);
    const labels = waits ? ['ready', 'not ready'] : ['match', 'no match'];
    return inTestOrder(statement).reduceRight(
      (later, arm) => this.test(arm, labels, bodies.get(arm.step)!, () => later, targets),
      next,
    );
  }

  private test(
    { step, certain, guarded }: Arm,
    [yes, no]: string[],
    body: Point,
    other: () => Point,
    targets: Targets,
    mentions = step.mentions,
  ): Point {
    const failed = (possible?: boolean): Way[] => (possible ? [{ to: other(), label: no }] : []);
    const entering = this.run(step, [{ to: body, label: yes }, ...failed(guarded)], targets, step.entering);
    return this.run(step, [{ to: entering, label: '', manner: 'onward' }, ...failed(!certain)], targets, mentions);
  }

  /** A `break` in its `else` is for the `outer` targets. */
  private loop(loop: Statement & { kind: 'for' | 'while' }, next: Point, targets: Targets, outer: Targets): Point {
    const { kind, arm, otherwise, bodyFirst, phases } = loop;
    const again = this.point(null);
    const goOn = (label?: string): Point => (!label || loop.labels?.includes(label) ? again : targets.continue(label));
    const body = this.block(arm.body, again, { ...targets, continue: goOn });
    const done = this.block(otherwise, next, outer);
    const labels = kind === 'for' && !phases ? ['next', 'done'] : ['true', 'false'];
    // What a `for` runs over is computed once, before its first round.
    const tested = phases?.test ?? (kind === 'for' ? [] : arm.step.mentions);
    const round = this.test(arm, labels, body, () => done, targets, tested);
    const before = (mentions?: Mention[]): Point =>
      this.run(arm.step, [{ to: round, label: '', manner: 'onward' }], targets, mentions);
    again.ways.push({ to: phases ? before(phases.update) : round, label: '' });
    return kind === 'for' ? before(phases?.start) : bodyFirst ? body : round;
  }

  private attempt(statement: Statement & { kind: 'try' }, next: Point, outer: Targets): Point {
    const { step, body, arms, severalHandle, otherwise, cleanup } = statement;
    const through = (jump: Jump): Targets[Jump] => {
      const copies = new Map<string | undefined, Point>();
      const label = jump === 'raise' ? 'exception' : jump;
      return (target) => {
        if (!copies.has(target))
          copies.set(target, this.block(cleanup, this.point(null, [{ to: outer[jump](target), label }]), outer));
        return copies.get(target)!;
      };
    };
    const targets: Targets = cleanup.length
      ? {
          return: through('return'),
          raise: through('raise'),
          break: through('break'),
          continue: through('continue'),
          watcher: step,
        }
      : outer;
    const after = this.block(cleanup, next, outer);
    const handlers =
      arms.length && this.chain(arms, ['match', 'no match'], after, targets.raise, targets, severalHandle);
    const guarded = handlers ? { ...targets, raise: () => handlers, watcher: step } : targets;
    return this.point(step, [{ to: this.block(body, this.block(otherwise, after, targets), guarded), label: '' }]);
  }
}

type Cases = Statement & { kind: 'match' | 'switch' };

function inTestOrder({ kind, arms, exhaustive }: Cases): Arm[] {
  const ordered = kind === 'match' ? arms : arms.toSorted((a, b) => Number(a.certain) - Number(b.certain));
  return ordered.map((arm) => (exhaustive && arm === ordered.at(-1) ? { ...arm, certain: true, guarded: false } : arm));
}

/** With `from` itself. */
export function reachableFrom(from: Point): Set<Point> {
  const reached = new Set([from]);
  for (const { ways } of reached) for (const { to } of ways) reached.add(to);
  return reached;
}
