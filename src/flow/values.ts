/** The values of a block, sorted into SeCoT's kinds, and which of them feeds which. */
import type { FlowDescription } from './lowering';
import {
  allStatements,
  bySpan,
  isDefinition,
  stepsOf,
  type Call,
  type Mention,
  type Span,
  type Statement,
  type Step,
} from './program';
import type { Reaching } from './reaching';
import { holdsData, type Variables } from './scopes';
import type { Unit } from './unit';

export type ValueKind = 'input' | 'external' | 'storage' | 'transformation' | 'output';

/** A variable for as long as it holds one thing, a field of the method's object, or a step that sends values away. */
export interface Value {
  id: number;
  name: string;
  /** The main one first. */
  kinds: ValueKind[];
  /** How it comes to be there before the block starts, or how a step sends it away. */
  role: 'parameter' | 'outside' | 'field' | 'local' | 'return' | 'yield' | 'raise' | 'call';
  writes: Span[];
  changes: Span[];
  reads: Span[];
  /** The values that it is made from. */
  sources: number[];
  /** The calls by which it comes from outside the program, or goes there. */
  externals: string[];
}

export class ValueGraph {
  private readonly values = new Map<unknown, Value>();
  private readonly sources = new Map<Value, Set<Value>>();
  /** Definitions that one read may see hold the same value. Each points towards the first of its group. */
  private readonly joined = new Map<Mention, Mention>();

  constructor(
    private readonly unit: Unit,
    private readonly variables: Variables,
    private readonly reaching: Reaching,
    private readonly description: FlowDescription,
  ) {}

  /** `runs` says whether a step can be reached. */
  build(runs: (step: Step) => boolean): Value[] {
    const steps = allStatements(this.unit.block)
      .flatMap((statement) => stepsOf(statement).map((step) => ({ statement, step })))
      .filter(({ step }) => runs(step))
      .sort((a, b) => bySpan(a.step.span, b.step.span));
    for (const sources of this.reaching.sources.values()) for (const other of sources) this.join(sources[0], other);
    for (const { step } of steps) this.joinUpdates([...step.mentions, ...step.entering]);
    for (const parameter of this.unit.whole ? this.unit.scope.parameters : []) {
      if (parameter.name !== this.unit.scope.receiver) this.arrives(parameter, parameter);
    }
    for (const { statement, step } of steps) this.addStep(statement, step);
    this.markOutputs();
    return [...this.values.values()].map((value) => ({
      ...value,
      kinds: kindsOf(value, this.sources.get(value)!.size > 0),
      sources: [...this.sources.get(value)!].map(({ id }) => id),
    }));
  }

  private first(definition: Mention): Mention {
    const earlier = this.joined.get(definition);
    if (earlier) this.joined.set(definition, (definition = this.first(earlier)));
    return definition;
  }

  private join(a: Mention, b: Mention): void {
    if (this.first(a) !== this.first(b)) this.joined.set(this.first(b), this.first(a));
  }

  /** `x += 1` and `x.add(1)` go on with the value that they read at the same place. */
  private joinUpdates(mentions: Mention[]): void {
    const reads = new Map(mentions.flatMap((one) => (one.kind === 'read' ? [[JSON.stringify(one.span), one]] : [])));
    for (const update of mentions.filter(({ kind }) => kind === 'write' || kind === 'change')) {
      const earlier = this.reaching.sources.get(reads.get(JSON.stringify(update.span))!)?.[0];
      if (earlier) this.join(earlier, update);
    }
  }

  private value(key: unknown, name: string, role: Value['role']): Value {
    if (!this.values.has(key)) {
      const value = {
        id: this.values.size,
        name,
        role,
        kinds: [],
        writes: [],
        changes: [],
        reads: [],
        sources: [],
        externals: [],
      };
      this.values.set(key, value);
      this.sources.set(value, new Set());
    }
    return this.values.get(key)!;
  }

  private isField({ name, field }: Mention): boolean {
    return name === this.unit.scope.receiver && field !== undefined;
  }

  private valueOf(mention: Mention, definition: Mention, role: Value['role'] = 'local'): Value {
    if (!this.isField(mention)) return this.value(this.first(definition), mention.name, role);
    return this.value(`${mention.name}.${mention.field}`, `${mention.name}.${mention.field}`, 'field');
  }

  private arrives(read: Mention, definition: Mention): Value {
    const isOwn = this.unit.whole && this.unit.scope.parameters.includes(definition);
    const value = this.valueOf(read, definition);
    if (value.role === 'local') value.role = isOwn ? 'parameter' : 'outside';
    if (value.role !== 'field' && !value.kinds.includes('input')) value.writes.unshift(definition.span);
    if (value.role !== 'field' || value.changes.length === 0) value.kinds.push('input');
    return value;
  }

  private isShown(mention: Mention): boolean {
    const variable = this.variables.of(mention);
    const isLocalFunction =
      variable.owner === this.unit.scope && variable.owner.kind === 'function' && !variable.writes[0]?.origin;
    return mention.name !== '_' && variable.owner.kind !== 'expression' && (holdsData(variable) || isLocalFunction);
  }

  private addStep(statement: Statement, step: Step): void {
    // At the top level every definition would read every global, and hide the flow of the script itself.
    if (isDefinition(step) && this.unit.scope.kind === 'module') return;
    const captured = this.reaching.capturedBy(step);
    const mentions = [...step.mentions, ...step.entering, ...captured].filter((mention) => this.isShown(mention));
    const written = mentions.filter(({ kind }) => kind === 'write' || kind === 'change');
    const outside = step.calls.filter((call) => this.isExternal(call));
    // `file.write(text)` changes `file`, but what matters is that the text leaves.
    const kept = written.filter(
      ({ kind, span }) => kind === 'write' || !outside.some(({ root }) => root && bySpan(root.span, span) === 0),
    );
    const reads = mentions.flatMap((mention) => {
      const sources = this.reaching.sources.get(mention) ?? [];
      const isTarget = kept.some(({ kind, span }) => kind === 'change' && bySpan(span, mention.span) === 0);
      // The `a` of `a.b = c` gives nothing to the step, but that of `a.pop()` does.
      const isAssigned = isTarget && this.isField(mention) && !step.calls.some(({ root }) => root === mention);
      if (sources.length === 0 || isAssigned) return [];
      const incoming = sources.find((source) => this.reaching.incoming.has(source));
      const value = incoming ? this.arrives(mention, incoming) : this.valueOf(mention, sources[0]);
      if (!isTarget) value.reads.push(mention.span);
      return { value, lane: mention.lane };
    });
    const externals = outside.map(({ callee }) => callee.replace(/^\./, ''));
    const feed = (value: Value, lane?: number): void => {
      for (const read of reads)
        if (read.value !== value && (lane === undefined || read.lane === lane))
          this.sources.get(value)!.add(read.value);
      value.externals = [...new Set([...value.externals, ...externals])];
    };

    for (const mention of kept) {
      const value = this.valueOf(mention, mention);
      (mention.kind === 'write' ? value.writes : value.changes).push(mention.span);
      if (this.variables.of(mention).owner !== this.unit.scope) value.kinds.push('storage');
      feed(value, mention.lane);
    }
    const role = sinkRole(statement, step, kept.length > 0, externals.length > 0, reads.length > 0);
    if (!role) return;
    const sink = this.value(step, step.text, role);
    sink.writes.push(step.span);
    if (role !== 'call' || externals.length === 0) sink.kinds.push('output');
    feed(sink);
  }

  /** A method of what an external call gave, such as a file or a cursor, is external if its name says so. */
  private isExternal({ callee, root }: Call): boolean {
    const variable = root && this.variables.of(root);
    const rest = callee.slice(root?.name.length);
    const origin = variable?.writes.find((write) => write.origin)?.origin;
    if (origin && this.description.isExternal(origin + rest)) return true;
    return this.description.isExternal(variable?.writes.length ? rest && `.${callee}` : callee);
  }

  /** What a selection writes and the code below it reads is its output. */
  private markOutputs(): void {
    if (this.unit.whole) return;
    const below = this.unit.scope.mentions.filter(
      ({ kind, span }) => kind === 'read' && span.line > this.unit.span.endLine,
    );
    const names = new Set(below.map(({ name }) => name));
    for (const value of [...this.values.values()].reverse()) {
      if (names.delete(value.name) && value.role === 'local') value.kinds.push('output');
    }
  }
}

function sinkRole(
  { kind }: Statement,
  step: Step,
  writes: boolean,
  external: boolean,
  reads: boolean,
): Value['role'] | null {
  if (kind === 'return') return /^(None|null|undefined)$/.test(step.subjects[0] ?? 'None') ? null : kind;
  if (kind === 'raise') return reads ? kind : null;
  if (step.constructs.includes('yield')) return 'yield';
  return !writes && (external || (kind === 'simple' && reads && step.calls.length > 0)) ? 'call' : null;
}

function kindsOf({ kinds, externals, changes, role }: Value, isMade: boolean): ValueKind[] {
  const holds: Record<ValueKind, boolean> = {
    input: kinds.includes('input'),
    output: kinds.includes('output'),
    external: externals.length > 0,
    storage: kinds.includes('storage') || changes.length > 0,
    transformation: false,
  };
  const order: ValueKind[] =
    role === 'field' ? ['storage', 'input', 'external'] : ['input', 'output', 'external', 'storage'];
  const found = order.filter((kind) => holds[kind]);
  return found.length ? found : [isMade ? 'transformation' : 'storage'];
}
