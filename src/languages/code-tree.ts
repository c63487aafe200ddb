/** The syntax tree of a piece of code, down to its statements. The piece may come from within a function or a class. */

/** Offsets into the piece. */
export interface TextRange {
  from: number;
  to: number;
}

export interface CodeTree {
  statements: StatementNode[];
  comments: TextRange[];
  /** The strings, in which white space is part of the value. */
  strings: (TextRange & { isDocstring: boolean })[];
  /** By the offset of its start, each line whose indentation is syntax, with the number of blocks around it. */
  depths: Map<number, number>;
}

/**
 * - `prologue`: it has its meaning only at the start of its block, as a docstring or a directive has.
 * - `placeholder`: it only stands where code is still to come.
 * - `clause`: it is a part of a statement that began before the piece, as a `case` is.
 */
export type StatementKind =
  'prologue' | 'placeholder' | 'import' | 'function' | 'class' | 'variable' | 'clause' | 'other';

/** With its decorators and its clauses. */
export interface StatementNode extends TextRange {
  kind: StatementKind;
  /** Those that it defines, not counting the statements in its blocks. */
  names: string[];
  parameters: string[];
  blocks: Block[];
  /** The names that it reads from outside itself. A few that it does not read may be among them. */
  reads(): string[];
}

/** From just after its opener. */
export interface Block extends TextRange {
  statements: StatementNode[];
  /** For a function whose body is an expression: the text around that which makes it a statement. */
  around?: [before: string, after: string];
}
