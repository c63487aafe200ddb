/** A parsed file, which answers questions about its flow. */
import type { Parser } from 'web-tree-sitter';
import { doubtsAbout, type Doubts } from './doubts';
import { explain, type Explanation } from './explanation';
import { Lowering, type FlowDescription } from './lowering';
import type { Scope } from './program';
import { Variables } from './scopes';
import { unitAt, type Target } from './unit';

/** A statement that the automaton rejects. Lines count from 1. */
export interface BrokenStatement {
  line: number;
  endLine: number;
  opensBlock: boolean;
  /** Its first word is what is wrong with it. */
  misplaced: boolean;
}

export interface Source {
  /** With `\n` for line ends. */
  text: string;
  broken: BrokenStatement[];
  /** Their lines, and those that are wrongly indented or lack something after them. */
  faulty: number[];
  /** Where the code of a line ends, if its statement goes on further left than it began. */
  outdents: { line: number; column: number }[];
  /** Those that the text lacks at its end. */
  closers: string;
}

export class SourceFile {
  private readonly module: Scope;
  private readonly variables: Variables;
  private readonly broken: number[];

  constructor(
    parser: Parser,
    private readonly description: FlowDescription,
    { text, broken, faulty, outdents, closers }: Source,
  ) {
    // One open bracket can make tree-sitter lose a whole function, so it is shown valid lines in place of broken ones.
    const lines = text.split('\n');
    const mended = [...lines];
    // It also takes such a line for the end of the block, unless the two are joined.
    for (const { line, column } of outdents) mended[line - 1] = lines[line - 1].slice(0, column).replace(/\\?$/, '\\');
    for (const { line, endLine, opensBlock, misplaced } of broken) {
      mended.fill('', line, endLine);
      mended[line - 1] = lines[line - 1].replace(/\S.*/s, (statement) =>
        description.standIn(misplaced ? '' : statement, opensBlock),
      );
    }
    const tree = parser.parse(mended.join('\n') + closers)!;
    try {
      const lowering = new Lowering(tree.rootNode, lines, new Set(broken.map(({ line }) => line)));
      description.describe(tree.rootNode, lowering);
      this.module = lowering.scope;
    } finally {
      tree.delete();
    }
    this.broken = faulty;
    this.variables = new Variables(this.module);
  }

  explain(target: Target, withUses: boolean): Explanation {
    return explain(unitAt(this.module, target), this.variables, this.description, this.broken, withUses);
  }

  doubts(first: number, last: number): Doubts {
    return doubtsAbout(this.module, this.variables, this.description, first, last);
  }
}
