/** A file in terms that every language shares: scopes, statements, and what each step does with names. */

/** Lines count from 1, columns from 0. */
export interface Span {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** A variable that the language's description has told apart itself, as one with block scopes must. */
export interface Declared {
  owner: Scope;
  /** The variable of the same name further out. */
  hides?: Declared;
}

/** One occurrence of a variable. A `change` leaves it the same object: through an attribute, an index or a method. */
export interface Mention {
  kind: 'read' | 'write' | 'change' | 'delete';
  name: string;
  span: Span;
  scope: Scope;
  declared?: Declared;
  /** The attribute through which it is read or changed. */
  field?: string;
  /** The method of it that is called, which may look at any attribute. */
  method?: string;
  /** A write that may not happen when its step runs. */
  optional?: boolean;
  /** In a function or generator that runs at some later time. */
  deferred?: boolean;
  /** What a write or a change makes the new value from. */
  from?: Origin[];
  /** The read and the change of `a` in `a.b = c`, which give the attribute a value without looking at the old one. */
  overwrites?: boolean;
  /** A change by an unknown method whose result is thrown away, which may as well change nothing. */
  presumed?: boolean;
  /** A declaration that gives no value. */
  blank?: boolean;
  /** What a write binds, if that is no data. */
  binds?: 'parameter' | 'definition' | 'import';
  /** The full name of what an import binds. */
  origin?: string;
}

export interface Call extends Pick<Mention, 'optional' | 'deferred'> {
  /** A dotted name. It starts with a dot if it is a method of something that has no name. */
  callee: string;
  /** The read of its first word. */
  root: Mention | null;
}

/** What a value is made from: a read, the result of a call, or what a function or a class gives. */
export type Origin = Mention | Call | Scope;

export type Construct =
  | 'branch'
  | 'loop'
  | 'comprehension'
  | 'lambda'
  /** A function that is called for each item. */
  | 'callback'
  | 'recursion'
  | 'handler'
  | 'raise'
  | 'assert'
  | 'return'
  | 'yield'
  | 'await'
  | 'with'
  | 'break'
  | 'continue';

/** A simple statement, or a header without its body. */
export interface Step {
  span: Span;
  text: string;
  /** Its main parts as text, such as a loop's target and what it runs over. */
  subjects: string[];
  /** In the order in which they happen. */
  mentions: Mention[];
  /** Those that happen only on the way into a header's body. */
  entering: Mention[];
  calls: Call[];
  /** What its own value is made from, such as the one that it returns. */
  result: Origin[];
  yielded: Origin[];
  constructs: Construct[];
  /** The functions and classes that it defines. */
  defines: Scope[];
  mayRaise: boolean;
  innerExits: InnerExit[];
}

/** A part of a step that may leave its function, as in `a ?? throw b`. */
export interface InnerExit {
  kind: 'return' | 'raise';
  /** Absent where the step returns if a part of it fails, as with Rust's `?`. */
  part?: { span: Span; text: string };
  /** What it raises, as text. */
  raised?: string;
  ending?: Ending;
}

/** A header and its body. If it is `certain`, the body is always taken. */
export interface Arm {
  step: Step;
  body: Statement[];
  certain: boolean;
  /** The arm has a guard, which is tested after its `entering` mentions and may still fail. */
  guarded?: boolean;
  /** The body is taken if the first subject does not match the second. */
  unless?: boolean;
  /** In a `switch`: the body does not run on into the next. */
  stops?: boolean;
}

export type Jump = 'return' | 'raise' | 'break' | 'continue';

/** What a `break` without a label leaves. */
export type Breakable = 'loop' | 'switch' | 'select';

/** A call ends the program at once, or by an exception that handlers and `finally` blocks see. */
export type Ending = 'halts' | { raises: string };

/** The mentions in the header of a counting loop, by when they happen. */
export type Phases = Record<'start' | 'test' | 'update', Mention[]>;

export type Statement = {
  span: Span;
  /** The names by which a jump may mean it. */
  labels?: string[];
  /** It takes effect when its block is entered. */
  hoisted?: boolean;
  /** A `raise` that is a call which ends the program. */
  ending?: Ending;
} & (
  | { kind: 'simple' | 'assert' | 'broken' | 'goto' | Jump; step: Step; target?: string; breakable?: Breakable }
  | { kind: 'block'; body: Statement[] }
  | { kind: 'if'; arms: Arm[]; otherwise: Statement[] }
  | { kind: 'for' | 'while'; arm: Arm; otherwise: Statement[]; bodyFirst?: boolean; phases?: Phases }
  | { kind: 'with'; step: Step; body: Statement[]; swallows: boolean }
  // The arm of a `switch` falls through into the next, and the certain one is tried last.
  // One of an `exhaustive` statement's arms is always taken. One that `waits` takes whichever is ready.
  | { kind: 'match' | 'switch'; step: Step; arms: Arm[]; exhaustive?: boolean; waits?: boolean }
  | {
      kind: 'try';
      step: Step;
      body: Statement[];
      arms: Arm[];
      /** Whether later handlers are tried after one has run. */
      severalHandle: boolean;
      otherwise: Statement[];
      cleanup: Statement[];
      /** Its step is a `defer`, and its body the rest of the function. */
      defers?: boolean;
    }
);

export interface Scope {
  kind: 'module' | 'class' | 'function' | 'expression';
  name: string;
  span: Span;
  /** The line of its name, below any decorators. */
  line: number;
  parent: Scope | null;
  children: Scope[];
  body: Statement[];
  docstring: string;
  parameters: Mention[];
  /** Computes the parameters' defaults, where that happens at each call. */
  prologue?: Step;
  /** The parameter through which a method sees its object. */
  receiver: string | null;
  /** Names that it writes without owning them, and who does. */
  borrowed: Map<string, 'module' | 'enclosing'>;
  mentions: Mention[];
}

export function blocksOf(statement: Statement): Statement[][] {
  return [
    ...('body' in statement ? [statement.body] : []),
    ...('arm' in statement ? [statement.arm.body] : []),
    ...('arms' in statement ? statement.arms.map(({ body }) => body) : []),
    ...('otherwise' in statement ? [statement.otherwise] : []),
    ...('cleanup' in statement ? [statement.cleanup] : []),
  ];
}

/** With those in their blocks, but not those in the functions and classes that they define. */
export function allStatements(block: Statement[]): Statement[] {
  return block.flatMap((statement) => [statement, ...blocksOf(statement).flatMap(allStatements)]);
}

export function stepsOf(statement: Statement): Step[] {
  return [
    ...('step' in statement ? [statement.step] : []),
    ...('arm' in statement ? [statement.arm.step] : []),
    ...('arms' in statement ? statement.arms.map(({ step }) => step) : []),
  ];
}

/** Whether it only gives a function or a class its name. */
export function isDefinition({ defines, mentions }: Step): boolean {
  return defines.length > 0 && mentions.some(({ binds }) => binds === 'definition');
}

export function allSteps(block: Statement[]): Step[] {
  return allStatements(block).flatMap(stepsOf);
}

export function allScopes(scope: Scope): Scope[] {
  return [scope, ...scope.children.flatMap(allScopes)];
}

export function bySpan(a: Span, b: Span): number {
  return a.line - b.line || a.column - b.column;
}

export function overlaps(a: Pick<Span, 'line' | 'endLine'>, b: Pick<Span, 'line' | 'endLine'>): boolean {
  return a.line <= b.endLine && b.line <= a.endLine;
}

export function spanOfAll(items: { span: Span }[]): Span {
  const { endLine, endColumn } = items.at(-1)!.span;
  return { ...items[0].span, endLine, endColumn };
}
