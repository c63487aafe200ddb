/** What a language with braces and declared variables tells about its tree, for the shared lowering. */
import type { Node } from 'web-tree-sitter';
import type { Statement } from '../../../src/analysis/program';
import type { Expressions } from './expressions';
import type { Statements } from './statements';

/** Makes the statement that does something with the value of a branch: returns it, or stores it. */
export type Sink = (value: Node, whole?: Node) => Statement;

export type ExpressionRule = (node: Node, expressions: Expressions) => unknown;
export type StatementRule = (node: Node, statements: Statements, sink?: Sink) => Statement | Statement[];

export interface FlowSyntax {
  /** By node type. Any other expression reads its parts, and any other statement is one step. */
  expressions: Record<string, ExpressionRule>;
  statements: Record<string, StatementRule>;
  /** The statements that have a value, which their rule gives to a sink. */
  valued: Set<string>;
  /** The fields of `a.b` and `a[b]`, by node type. An index has no name, and an object without a field comes first. */
  paths: Record<string, [object: string, name?: string]>;
  /** The names that a pattern or a list of parameters declares. */
  boundIn(pattern: Node): Node[];
  /** Whether a declared name stands for another variable, as C#'s `ref` does. */
  isAlias?(name: Node): boolean;
  /** Whether a method and a variable may have one name. */
  keepsMethodsApart?: boolean;
  /** Whether a second declaration in one block makes a new variable. */
  shadows: boolean;
  /** Whether any call may throw to a handler. */
  throws: boolean;
  /** The methods that are known to change their object. */
  mutators: RegExp;
}

/** The name under which a class's method is looked up. */
export function methodKey({ keepsMethodsApart }: FlowSyntax, name: string): string {
  return keepsMethodsApart ? `${name}()` : name;
}

/** One rule for each of several node types. */
export function each<Rule>(types: string, rule: Rule): Record<string, Rule> {
  return Object.fromEntries(types.split(/\s+/).map((type) => [type, rule]));
}
