/** What a language's description calls while it walks a syntax tree, to turn that into a `Scope` of statements. */
import type { Node } from 'web-tree-sitter';
import type { Construct, Mention, Scope, Span, Statement, Step } from './program';

export interface FlowDescription {
  /** The name of its grammar in `@vscode/tree-sitter-wasm`. */
  grammar: string;
  /** Fills the module's scope. */
  describe(root: Node, lowering: Lowering): void;
  /** Valid text for a broken statement's first line, without its margin. */
  standIn(line: string, opensBlock: boolean): string;
  isBuiltIn(name: string): boolean;
  /** Whether a call reaches outside the program. Imports are resolved in `callee`. */
  isExternal(callee: string): boolean;
}

type Manner = Pick<Mention, 'optional' | 'deferred' | 'lane'>;

export class Lowering {
  scope: Scope;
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
      constructs: [],
      defines: [],
      mayRaise: false,
    };
    const { current, into, manner } = this;
    [this.current, this.into, this.manner] = [step, step.mentions, {}];
    walk();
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

  construct(name: Construct): void {
    this.current!.constructs.push(name);
  }

  call(callee: string, root: Mention | null): void {
    this.current!.calls.push({ callee, root });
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
    step.constructs = step.constructs.filter((name, index) => index < length || name !== 'await');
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
    .reduce((joined, line) => joined + (/[([{]/.test(joined.at(-1) ?? '(') || /^[)\]}]/.test(line) ? '' : ' ') + line);
}
