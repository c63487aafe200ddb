/** What a language's description calls while it walks a syntax tree, to turn that into a `Scope` of statements. */
import type { Node } from 'web-tree-sitter';
import type { Construct, Ending, InnerExit, Mention, Origin, Scope, Span, Statement, Step } from './program';

export interface FlowDescription {
  /** The name of its grammar in `@vscode/tree-sitter-wasm`. */
  grammar: string;
  keywords: Keywords;
  /**
   * The tree of `text`. Where tree-sitter would misread it, `parse` may be given another spelling of the same length:
   * the nodes still have the user's text. `disputed` are lines that the tree is known to have wrong.
   */
  read(text: string, parse: (spelling: string) => Node): { root: Node; disputed: number[] };
  /** Fills the module's scope. */
  describe(root: Node, lowering: Lowering): void;
  /** Valid text for a broken statement's first line, without its margin. */
  standIn(line: string, opensBlock: boolean): string;
  isBuiltIn(name: string): boolean;
  /** The calls that reach outside the program: by their full names, or, starting with a dot, as methods. */
  channels: Partial<Record<Channel, Pick<RegExp, 'test'>>>;
  /** Whether a bare `return` may still give values. */
  hasNamedResults?: boolean;
  /** Whether any macro or call may leave unseen, so that no path is sure to be a way through the code. */
  hidesJumps?: boolean;
  /** The calls that end the program, by their full names. */
  endings: Map<string, Ending>;
}

export type Channel = 'file' | 'network' | 'process' | 'database' | 'console' | 'system';

export interface Keywords {
  /** What negates a condition. */
  not: string;
  /** The functions that can read any variable of their caller. */
  readsAll: Set<string>;
  /** The language's words for sending an exception, and for the way into a handler. */
  raise: string;
  handle: string;
  /** The verb for the first, if it is more than that word with an `s`. */
  raises?: string;
  /** The name under which a method's object is an implicit parameter. */
  object: string;
  /** The names that the model is not asked to describe. */
  undescribed: Set<string>;
  /** What a function returns when it has no result. */
  noValue: Set<string>;
}

/** Of statements and expressions within each other. It keeps every walk well inside the stack. */
const MAX_DEPTH = 400;

type Manner = Pick<Mention, 'optional' | 'deferred'>;

export class Lowering {
  scope: Scope;
  /** What lies deeper than the limit, and is left out. */
  readonly tooDeep: Span[] = [];
  /** The lines whose jumps the statements do not have. */
  readonly disputed: number[] = [];
  private depth = 0;
  private origins: Origin[] = [];
  private current: Step | null = null;
  private into: Mention[] = [];
  private manner: Manner = {};

  /** `lines` are the user's own, and `broken` the numbers of those that the tree has a stand-in for. */
  constructor(
    root: Node,
    private readonly lines: string[],
    private readonly broken: Set<number>,
  ) {
    this.scope = newScope('module', 'module', { ...this.span(root), line: 1, column: 0 }, null);
  }

  /** A block's node takes in the comments after its last statement, and those are left out here. */
  span(first: Node, last = first): Span {
    for (let child = last.lastChild; child; child = last.lastChild) {
      while (child.isExtra && child.previousSibling) child = child.previousSibling;
      last = child;
    }
    const { row, column } = last.endPosition;
    const endColumn = this.broken.has(row + 1) ? this.lines[row].length : column;
    return { line: first.startPosition.row + 1, column: first.startPosition.column, endLine: row + 1, endColumn };
  }

  isBroken({ span }: Step): boolean {
    return this.broken.has(span.line);
  }

  /** Runs `walk`, which goes into `node`, unless that lies too deep. */
  descend<Result>(node: Node, walk: () => Result): Result | undefined {
    if (this.depth >= MAX_DEPTH) return this.leaveOut(node);
    this.depth++;
    const result = walk();
    this.depth--;
    return result;
  }

  leaveOut(node: Node): undefined {
    this.tooDeep.push(this.span(node));
  }

  /** What the value that `walk` computes is made from. It does not go into the value around it, unless it is passed on. */
  gather(walk: () => void): Origin[] {
    const outer = this.origins;
    const gathered = (this.origins = []);
    walk();
    this.origins = outer;
    return gathered;
  }

  passOn(origins: Origin[]): Origin[] {
    for (const origin of origins) this.origins.push(origin);
    return origins;
  }

  /** What a `yield` sends out is no part of what comes back. */
  yield(walk: () => void): void {
    this.construct('yield');
    const sent = this.gather(walk);
    this.current!.yielded = [...this.current!.yielded, ...sent];
  }

  /** `walk` reports what the step does. */
  step(span: Span, subjects: (Node | null | undefined)[], walk: () => void = () => undefined): Step {
    const lines = this.lines.slice(span.line - 1, span.endLine);
    lines.push(lines.pop()!.slice(0, span.endColumn));
    const text = oneLine(lines.join('\n').slice(span.column));
    const step: Step = {
      span,
      text,
      subjects: subjects.flatMap((node) => (node ? (this.broken.has(span.line) ? text : oneLine(node.text)) : [])),
      mentions: [],
      entering: [],
      calls: [],
      result: [],
      yielded: [],
      constructs: [],
      defines: [],
      mayRaise: false,
      innerExits: [],
    };
    const { current, into, manner } = this;
    [this.current, this.into, this.manner] = [step, step.mentions, {}];
    step.result = this.gather(walk);
    [this.current, this.into, this.manner] = [current, into, manner];
    return step;
  }

  /** What follows in this step happens only on the way into its body. */
  enter(): void {
    this.into = this.current!.entering;
  }

  mayRaise(): void {
    this.current!.mayRaise = true;
  }

  /** `node` is the jump, if that is written out. A lambda leaves only itself. */
  innerExit(kind: InnerExit['kind'], node?: Node, raised?: Node | null): void {
    if (this.scope.kind === 'expression') return;
    const part = node && { span: this.span(node), text: oneLine(node.text) };
    this.current!.innerExits.push({ kind, part, raised: raised?.text });
  }

  dispute(node: Node): void {
    if (this.scope.kind !== 'expression') this.disputed.push(node.startPosition.row + 1);
  }

  /** How many mentions the step has so far. */
  get mentioned(): number {
    return this.into.length;
  }

  construct(name: Construct): void {
    this.current!.constructs.push(name);
  }

  call(callee: string, root: Mention | null): void {
    const call = { callee, root, ...this.manner };
    this.current!.calls.push(call);
    this.origins.push(call);
  }

  mention(kind: Mention['kind'], name: Node, more: Partial<Mention> = {}): Mention {
    const mention = {
      kind,
      name: name.text,
      span: this.span(name),
      scope: this.scope,
      ...this.manner,
      ...more,
    };
    mention.scope.mentions.push(mention);
    if (kind === 'read') this.origins.push(mention);
    // A function's parameters are written when it is called, and not by the step that defines it.
    const ofFunction = mention.binds === 'parameter' && mention.scope.kind === 'function';
    (ofFunction ? mention.scope.parameters : this.into).push(mention);
    return mention;
  }

  /** What `walk` finds suspends a function of its own, and not the step. */
  apart(walk: () => void): void {
    const step = this.current!;
    const { length } = step.constructs;
    walk();
    step.constructs = step.constructs.filter((name, index) => index < length || (name !== 'await' && name !== 'yield'));
  }

  within(manner: Manner, walk: () => void): void {
    const outer = this.manner;
    this.manner = { ...outer, ...manner };
    walk();
    this.manner = outer;
  }

  /** `name` is absent for the scope of an expression. */
  inScope(kind: Scope['kind'], node: Node, name: Node | null, fill: (scope: Scope) => Statement[] | void): void {
    const outer = this.scope;
    const scope = (this.scope = newScope(kind, name?.text ?? '', this.span(node), outer));
    outer.children.push(scope);
    if (name) {
      scope.line = name.startPosition.row + 1;
      this.current!.defines.push(scope);
      this.origins.push(scope);
    }
    scope.body = fill(scope) ?? [];
    this.scope = outer;
  }
}

function newScope(kind: Scope['kind'], name: string, span: Span, parent: Scope | null): Scope {
  const parts = { children: [], body: [], parameters: [], mentions: [], borrowed: new Map() };
  return { kind, name, span, line: span.line, parent, docstring: '', receiver: null, ...parts };
}

/** Control characters, and those that turn text round, would garble whatever shows it. */
function oneLine(text: string): string {
  return text
    .replace(/[^\P{Cc}\n\t]|[\p{Cs}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu, '\uFFFD')
    .split('\n')
    .map((line) => line.replace(/\\$/, '').trim())
    .filter(Boolean)
    .map((line, index, lines) =>
      /[([{]/.test(index ? lines[index - 1].at(-1)! : '(') || /^[)\]}]/.test(line) ? line : ` ${line}`,
    )
    .join('');
}
