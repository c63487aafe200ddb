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
}

export interface Source {
  /** With `\n` for line ends. */
  text: string;
  broken: BrokenStatement[];
}

export class SourceFile {
  private readonly module: Scope;
  private readonly variables: Variables;
  private readonly broken: number[];

  constructor(
    parser: Parser,
    private readonly description: FlowDescription,
    { text, broken }: Source,
  ) {
    // One open bracket can make tree-sitter lose a whole function, so it is shown valid lines in place of broken ones.
    const lines = text.split('\n');
    const mended = [...lines];
    for (const { line, endLine, opensBlock } of broken) {
      mended.fill('', line, endLine);
      mended[line - 1] = lines[line - 1].replace(/\S.*/s, (statement) => description.standIn(statement, opensBlock));
    }
    const tree = parser.parse(mended.join('\n'))!;
    try {
      const standIns = broken.map(({ line }) => line);
      const lowering = new Lowering(tree.rootNode, lines, new Set(standIns));
      description.describe(tree.rootNode, lowering);
      const errors = tree.rootNode.hasError ? tree.rootNode.descendantsOfType('ERROR') : [];
      this.broken = [...new Set([...standIns, ...errors.map(({ startPosition }) => startPosition.row + 1)])].sort(
        (a, b) => a - b,
      );
      this.module = lowering.scope;
    } finally {
      tree.delete();
    }
    this.variables = new Variables(this.module);
  }

  explain(target: Target, withUses: boolean): Explanation {
    return explain(unitAt(this.module, target), this.variables, this.description, this.broken, withUses);
  }

  doubts(first: number, last: number): Doubts {
    return doubtsAbout(this.module, this.variables, this.description, first, last);
  }
}
