/** What must have held for a run to come to a point: the outcomes of tests that every path there passes. */
import type { Paths, Point, Way } from './paths';
import { allStatements, stepsOf, type Span, type Statement, type Step } from './program';

/** One outcome of a header's test. */
export interface Condition {
  /** As it is written: an expression, or the whole header of a `for`, a case or a handler. */
  text: string;
  holds: boolean;
  isHeader: boolean;
  span: Span;
  /** That of the whole statement. What lies after it passed the test earlier, and is not under it. */
  statement: Span;
  kind: Statement['kind'];
  /** What a case is matched with. */
  subject?: string;
}

/** The last of some outcomes. The earlier ones are shared with other chains. */
interface Chain {
  outcome: Outcome;
  earlier: Chain | null;
  length: number;
}

export interface Outcome extends Condition {
  step: Step;
}

/** A long `else if` chain would otherwise repeat all of its tests at each branch. */
const MAX_CONDITIONS = 24;
const HOLDS = ['true', 'next', 'match', 'ready'];
const FAILS = ['false', 'no match', 'not ready'];

export class Conditions {
  private readonly statements = new Map<Step, Statement>();
  private readonly outcomes = new Map<Step, Outcome[]>();
  private readonly chains = new Map<Point, Chain | null>();
  private readonly longer = new Map<Chain | null, Map<Outcome, Chain>>();

  constructor(block: Statement[], { entry, exit, points }: Paths) {
    for (const statement of allStatements(block))
      for (const step of stepsOf(statement)) this.statements.set(step, statement);
    this.chains.set(entry, null);
    // Points were made from the end backwards, so in this order a sweep follows the text.
    for (const [stale, order] = [new Set([entry]), points.toReversed()]; stale.size > 0;) {
      for (const point of order) {
        for (const way of stale.delete(point) ? point.ways.filter(({ to }) => to !== exit) : []) {
          const [arriving, known] = [this.along(point, way), this.chains.get(way.to)];
          const chain = known === undefined ? arriving : commonStart(known, arriving);
          if (chain !== known) stale.add(way.to);
          this.chains.set(way.to, chain);
        }
      }
    }
  }

  /** Those that hold at all of the points which can be reached, the earliest first. Null if none can. */
  at(points: Point[]): Outcome[] | null {
    const chains = points.filter((point) => this.chains.has(point)).map((point) => this.chains.get(point)!);
    if (chains.length === 0) return null;
    const [first, ...others] = chains.map((chain: Chain | null) => {
      const outcomes: Outcome[] = [];
      for (; chain && outcomes.length < MAX_CONDITIONS; chain = chain.earlier) outcomes.unshift(chain.outcome);
      return outcomes;
    });
    return first.filter((outcome) => others.every((other) => other.includes(outcome)));
  }

  statementOf(step: Step | null): Statement | undefined {
    return step ? this.statements.get(step) : undefined;
  }

  /** Null for a way that tests nothing, or whose outcome goes without saying. */
  outcomeOf({ step }: Point, { label }: Way): Outcome | null {
    const statement = step && this.statements.get(step);
    if (!statement || ![...HOLDS, ...FAILS, 'done'].includes(label)) return null;
    if (!this.outcomes.has(step)) this.outcomes.set(step, outcomesOf(statement, step));
    const holds = HOLDS.includes(label);
    return this.outcomes.get(step)!.find((outcome) => outcome.holds === holds) ?? null;
  }

  private along(point: Point, way: Way): Chain | null {
    const [earlier, outcome] = [this.chains.get(point) ?? null, this.outcomeOf(point, way)];
    if (!outcome) return earlier;
    const known = this.longer.get(earlier) ?? new Map<Outcome, Chain>();
    this.longer.set(earlier, known);
    if (!known.has(outcome)) known.set(outcome, { outcome, earlier, length: (earlier?.length ?? 0) + 1 });
    return known.get(outcome)!;
  }
}

function commonStart(a: Chain | null, b: Chain | null): Chain | null {
  while (a && b && a !== b) [a, b] = a.length >= b.length ? [a.earlier, b] : [a, b.earlier];
  return a === b ? a : null;
}

function outcomesOf(statement: Statement, step: Step): Outcome[] {
  const { kind } = statement;
  const arm =
    'arm' in statement ? statement.arm : 'arms' in statement ? statement.arms.find((one) => one.step === step) : null;
  const isOverItems = kind === 'for' && !statement.phases;
  const isCase = kind === 'match' || kind === 'switch';
  const header = step.text.replace(/^\}\s*|\s*(:|\{|->|=>)$/g, '');
  const isHeader = isOverItems || isCase || kind === 'try';
  const text = isHeader ? header : arm?.unless ? `let ${step.subjects.toReversed().join(' = ')}` : step.subjects[0];
  if (text === undefined || (arm?.certain && !isHeader)) return [];
  // That a loop has ended, an assertion has held or another handler was passed over tells a reader nothing.
  const told = isOverItems || kind === 'try' ? [true] : kind === 'assert' ? [false] : [true, false];
  const subject = isCase ? statement.step.subjects[0] : undefined;
  return told.map((holds) => ({
    text,
    holds,
    isHeader,
    span: step.span,
    statement: statement.span,
    kind,
    subject,
    step,
  }));
}

/** Without what cannot be sent to another thread. */
export function plainCondition({ text, holds, isHeader, span, statement, kind, subject }: Condition): Condition {
  return { text, holds, isHeader, span, statement, kind, subject };
}

/** `not` is the language's word for it. */
export function conditionText({ text, holds, isHeader }: Condition, not: string): string {
  if (holds || isHeader) return holds ? text : `not ${text}`;
  if (text.startsWith(not) && isOperand(text.slice(not.length))) return text.slice(not.length);
  return isOperand(text) ? `${not}${text}` : `${not}(${text})`;
}

/** A name, with any fields, and calls and indexes that hold no bracket or string. */
function isOperand(text: string): boolean {
  return /^([\p{ID_Continue}$.]|\([^()[\]'"`]*\)|\[[^()[\]'"`]*\])+$/u.test(text);
}
