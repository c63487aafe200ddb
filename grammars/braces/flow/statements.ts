/** The statements that languages with braces share, in the terms of `Statement`. */
import type { Node } from 'web-tree-sitter';
import type { Lowering } from '../../../src/analysis/lowering';
import type { Arm, Breakable, Jump, Mention, Statement, Step } from '../../../src/analysis/program';
import { child, field, parts } from '../../tree';
import type { Made } from '../../tuples';
import { Definitions } from './definitions';
import { Expressions, unwrapped, type Part } from './expressions';
import { Names } from './names';
import type { FlowSyntax, Sink, StatementRule } from './syntax';

/** Each `else if` lies within the one before, and tree-sitter finds a node's parent from the root. */
const LONGEST_CHAIN = 2000;
const LOCAL_FUNCTION = /^(local_function_statement|function_item)$/;
/** These hold in all of their block, wherever they stand. In Rust, every item does. */
const HOISTED = /^(local_function_statement|\w+_item|use_declaration|macro_definition)$/;

/** What the jumps in a place mean. */
interface Surroundings {
  breakable: Breakable;
  /** By label: where the value goes with which a jump leaves a statement. */
  sinks: Record<string, Sink | undefined>;
}

export class Statements {
  readonly names: Names;
  readonly definitions = new Definitions(this);
  readonly expressions: Expressions;
  around: Surroundings = { breakable: 'loop', sinks: {} };

  constructor(
    readonly lowering: Lowering,
    readonly syntax: FlowSyntax,
  ) {
    this.names = new Names(lowering);
    this.expressions = new Expressions(lowering, this.names, syntax, this.definitions);
  }

  /** `sink` takes the value of the last. */
  all(nodes: Node[], sink?: Sink): Statement[] {
    if (this.lowering.scope.kind !== 'class')
      for (const node of nodes) if (LOCAL_FUNCTION.test(node.type)) this.names.show(field(node, 'name')!.text);
    const givesValue = (node: Node): boolean => node === nodes.at(-1) && !HOISTED.test(node.type);
    return nodes.flatMap((node) => this.one(node, givesValue(node) ? sink : undefined));
  }

  one(node: Node, sink?: Sink): Statement[] {
    const { statements } = this.syntax;
    const lower = (): Statement | Statement[] =>
      Object.hasOwn(statements, node.type)
        ? statements[node.type](node, this, sink)
        : (sink?.(node) ?? this.simple(node));
    return [this.lowering.descend(node, lower) ?? []].flat();
  }

  /** A body, with or without braces. */
  block(node: Part, sink?: Sink, around: Partial<Surroundings> = {}): Statement[] {
    return this.with(around, () => this.names.within(() => (node ? this.one(node, sink) : [])));
  }

  with<Result>(around: Partial<Surroundings>, walk: () => Result): Result {
    const outer = this.around;
    this.around = { ...outer, ...around, sinks: { ...outer.sinks, ...around.sinks } };
    const result = walk();
    this.around = outer;
    return result;
  }

  functionBody(body: Part, returnsLast?: boolean): Statement[] {
    return this.with({ breakable: 'loop' }, () =>
      body ? this.one(body, returnsLast ? this.returning : undefined) : [],
    );
  }

  simple(node: Node, walk = (): void => this.expressions.perform(node), whole = node): Statement {
    const step = this.lowering.step(this.lowering.span(whole), [], walk);
    return {
      kind: this.lowering.isBroken(step) ? 'broken' : 'simple',
      span: step.span,
      step,
      hoisted: HOISTED.test(node.type),
    };
  }

  /** The step of a function or a class is its header. */
  definition(node: Node, walk: () => void): Statement {
    const step = this.header(node, field(node, 'body'), [], walk);
    return { kind: 'simple', span: this.lowering.span(node), step, hoisted: HOISTED.test(node.type) };
  }

  jump(kind: Jump | 'goto' | 'assert', node: Node, values: Part[] = [], target?: string): Statement & { step: Step } {
    const span = this.lowering.span(node);
    const step = this.lowering.step(span, values.slice(0, 1), () => values.forEach(this.expressions.read));
    return { kind, span, step, target, breakable: this.around.breakable };
  }

  readonly returning: Sink = (value, whole = value) => this.jump('return', whole, [value]);

  /** Gives `value` to `sink`: that of each branch, if it has branches. */
  valueTo(sink: Sink, value: Node, whole: Node): Statement[] {
    return this.isValued(value) ? this.one(unwrapped(value), sink) : [sink(value, whole)];
  }

  isValued(value: Part): value is Node {
    return !!value && this.syntax.valued.has(unwrapped(value).type);
  }

  /** A declaration, whose variables are set in each branch of its value. */
  declaration(node: Node, pattern: Part, value: Part): Statement | Statement[] {
    if (!this.isValued(value)) return this.simple(node);
    const { write, show } = this.expressions.declare(pattern);
    const sink: Sink = (last, whole) =>
      this.simple(last, () => write({ from: this.expressions.origins(last), span: this.lowering.span(last) }), whole);
    const lowered = this.valueTo(sink, value, node);
    show();
    return lowered;
  }

  /** A jump with a value. Where that is returned, nothing is left to jump over. */
  leaveWith(node: Node, value: Part, label: string, target?: string): Statement[] {
    const sink: Sink = this.around.sinks[label] ?? ((last, whole) => this.simple(last, undefined, whole));
    const given = value ? this.valueTo(sink, value, value) : [];
    return value && sink === this.returning ? given : [...given, this.jump('break', node, [], target)];
  }

  /** From `first` up to `body`, which is left out. */
  header(first: Node, body: Part, subjects: Part[], walk?: () => void): Step {
    let last = body?.previousSibling;
    while (last?.isExtra) last = last.previousSibling;
    const shown = subjects.map((subject) => subject && unwrapped(subject));
    return this.lowering.step(this.lowering.span(first, last ?? first), shown, walk);
  }

  /** The header of a statement that matches `subject`, and what the subject is made from. */
  matching(first: Node, body: Part, subject: Part): [Step, Made] {
    let made: Made = [];
    const step = this.header(first, body, [subject], () =>
      this.lowering.passOn((made = this.expressions.origins(subject))),
    );
    return [step, made];
  }

  /** With `ownScope`, what a condition declares is seen only in its arm. */
  branches(node: Node, sink?: Sink, ownScope = false): Statement {
    const arms: Arm[] = [];
    let [first, next]: Part[] = [node, node];
    while (next?.type === node.type) {
      if (arms.length === LONGEST_CHAIN) {
        next = this.lowering.leaveOut(next);
        break;
      }
      const [start, condition, body] = ['initializer', 'condition', 'consequence'].map((name) => field(next!, name));
      const arm = (): Arm => ({
        step: this.header(first!, body, [condition], () => [start, condition].forEach(this.expressions.read)),
        body: this.block(body, sink),
        certain: false,
      });
      arms.push(ownScope ? this.names.within(arm) : arm());
      const alternative: Part = field(next, 'alternative');
      [first, next] =
        alternative?.type === 'else_clause' ? [alternative, parts(alternative)[0]] : [child(next, 'else'), alternative];
    }
    return { kind: 'if', span: this.lowering.span(node), arms, otherwise: this.block(next, sink) };
  }

  /** A loop with a test, and perhaps with a start and an update. Without a test it goes on until a jump. */
  loop(node: Node, test: Part, start: Part[] = [], update: Part[] = []): Statement {
    const body = field(node, 'body');
    const bodyFirst = node.type === 'do_statement';
    return this.names.within(() => {
      const before = bodyFirst ? this.loopBody(body) : null;
      const ends: number[] = [];
      const walk = (): void => {
        for (const phase of [start, [test], update]) {
          phase.forEach(this.expressions.read);
          ends.push(this.lowering.mentioned);
        }
      };
      const step = bodyFirst
        ? this.lowering.step(this.lowering.span(child(node, 'while')!, node), [test && unwrapped(test)], walk)
        : this.header(node, body, [test], walk);
      const phase = (index: number): Mention[] => step.mentions.slice(ends[index - 1] ?? 0, ends[index]);
      const arm = { step, body: before ?? this.loopBody(body), certain: !test || unwrapped(test).text === 'true' };
      const common = { span: this.lowering.span(node), arm, otherwise: [] };
      if (![...start, ...update].some(Boolean)) return { kind: 'while', ...common, bodyFirst };
      return { kind: 'for', ...common, phases: { start: phase(0), test: phase(1), update: phase(2) } };
    });
  }

  /** Without a `target`, as in Go's `for range`, it has nothing to name. */
  loopOver(node: Node, target: Part, source: Part, declares = true): Statement {
    const { expressions, lowering } = this;
    return this.names.within(() => {
      const step = this.header(node, field(node, 'body'), [target, source], () => {
        expressions.mayRaise();
        if (child(node, 'await')) lowering.construct('await');
        const from = expressions.origins(source);
        lowering.enter();
        if (declares) expressions.bind(target, from);
        else for (const one of parts(target ?? null)) expressions.store(one)(from);
      });
      if (!target) step.subjects.unshift('_');
      const arm = { step, body: this.loopBody(field(node, 'body')), certain: false };
      return { kind: 'for', span: lowering.span(node), arm, otherwise: [] };
    });
  }

  /** `arm` is called for each clause, with what the subject is made from. */
  cases(
    kind: 'match' | 'switch',
    node: Node,
    step: Step,
    clauses: Node[],
    arm: (clause: Node) => Arm,
    exhaustive = false,
  ): Statement {
    const breakable: Breakable = node.type === 'select_statement' ? 'select' : 'switch';
    const around = kind === 'switch' ? { breakable } : {};
    const arms = this.with(around, () => this.names.within(() => clauses.map(arm)));
    return { kind, span: this.lowering.span(node), step, arms, exhaustive };
  }

  /** The header of a case, from `first` to `last`. `bind` gives its pattern's variables their values. */
  caseOf(first: Node, last: Part, subject: string, bind: () => void, guard?: Part): Omit<Arm, 'body'> {
    const step = this.lowering.step(this.lowering.span(first, last ?? first), [], () => {
      this.lowering.enter();
      bind();
      this.expressions.read(guard);
    });
    step.subjects = [step.text.replace(/^(case|default)\b\s*|\s*(:|->|=>)$/g, '')];
    return { step, certain: !guard && /^(_|default|)$/.test(subject), guarded: !!guard };
  }

  /** A block that holds something while it runs: a lock, or a resource. */
  holding(node: Node, first: Node, held: Node[], body: Part): Statement {
    return this.names.within(() => {
      const step = this.header(first, body, held, () => {
        this.expressions.mayRaise();
        held.forEach(this.expressions.read);
      });
      return {
        kind: 'with',
        span: this.lowering.span(first, body ?? node),
        step,
        body: this.block(body),
        swallows: false,
      };
    });
  }

  /** `caught` gives the type, the variable and the filter of a `catch`. */
  attempt(node: Node, body: () => Statement[], caught: (clause: Node) => Part[]): Statement {
    const step = this.lowering.step(this.lowering.span(node.firstChild!), []);
    const guarded = body();
    const handler = (clause: Node): Arm => {
      const [type, name, filter] = caught(clause);
      const header = this.header(clause, field(clause, 'body'), [type, filter], () => {
        this.expressions.readType(type);
        this.lowering.enter();
        this.expressions.bind(name, []);
        this.expressions.read(filter);
      });
      const certain = !filter && (!type || /^(Throwable|System\.Exception)$/.test(type.text));
      return { step: header, body: this.block(field(clause, 'body')), certain, guarded: !!filter };
    };
    const arms = parts(node)
      .filter(({ type }) => type === 'catch_clause')
      .map((clause) => this.names.within(() => handler(clause)));
    const cleanup = this.block(parts(child(node, 'finally_clause'))[0]);
    const span = this.lowering.span(node);
    return { kind: 'try', span, step, body: guarded, arms, severalHandle: false, otherwise: [], cleanup };
  }

  /** A jump may mean the statement by this label. */
  labelled(node: Node, label: string, body: Statement[]): Statement {
    if (body.length !== 1 || !/^(for|while|switch)$/.test(body[0].kind))
      return { kind: 'block', span: this.lowering.span(node), body, labels: [label] };
    return { ...body[0], labels: [label, ...(body[0].labels ?? [])] };
  }

  private loopBody(body: Part): Statement[] {
    return this.block(body, undefined, { breakable: 'loop' });
  }
}

const labelOf = (node: Node): string | undefined => parts(node)[0]?.text;

/** The rules for the node types that the languages share. */
export const COMMON_STATEMENTS: Record<string, StatementRule> = {
  block: (node, statements, sink) => statements.names.within(() => statements.all(parts(node), sink)),
  empty_statement: () => [],
  if_statement: (node, statements) => statements.branches(node),
  while_statement: (node, statements) => statements.loop(node, field(node, 'condition')),
  do_statement: (node, statements) => statements.loop(node, field(node, 'condition')),
  break_statement: (node, statements) => statements.jump('break', node, [], labelOf(node)),
  continue_statement: (node, statements) => statements.jump('continue', node, [], labelOf(node)),
  throw_statement: (node, statements) => statements.jump('raise', node, parts(node)),
  goto_statement: (node, statements) =>
    statements.jump('goto', node, [], node.text.replace(/^goto\s*|\s*;$/g, '').replace(/\s+/g, ' ')),
  labeled_statement: (node, statements) =>
    statements.labelled(node, labelOf(node)!, statements.all(parts(node).slice(1))),
  return_statement(node, statements) {
    const value = parts(node)[0] ?? child(node, 'this');
    return value ? statements.valueTo(statements.returning, value, node) : statements.jump('return', node);
  },
  expression_statement(node, statements, sink) {
    const [inner] = parts(node);
    const value = inner?.type === 'assignment_expression' && child(inner, '=') ? field(inner, 'right') : null;
    const { expressions } = statements;
    if (statements.isValued(value)) {
      const store = (last: Node): void => expressions.assign([field(inner, 'left')!], [last]);
      return statements.valueTo((last, whole) => statements.simple(last, () => store(last), whole), value, node);
    }
    if (!inner || !Object.hasOwn(statements.syntax.statements, inner.type)) return statements.simple(node);
    return statements.one(inner, child(node, ';') ? undefined : sink);
  },
};
