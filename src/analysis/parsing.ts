/** From a file's text to its scopes and statements, with the lines that could not be read. */
import type { Node, Parser, Tree } from 'web-tree-sitter';
import { Lowering, type FlowDescription } from './lowering';
import { allScopes, allStatements, allSteps, blocksOf, isDefinition, stepsOf, type Scope, type Span } from './program';
import { Variables } from './scopes';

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
  /** In a valid text whose blocks are indented: the lines that start a statement. */
  starts?: number[];
}

type Lines = Pick<Span, 'line' | 'endLine'>;

export interface Program {
  description: FlowDescription;
  module: Scope;
  variables: Variables;
  /** The lines that the automaton rejects. */
  faulty: number[];
  /** Where tree-sitter's tree has an error, or is known to be wrong. */
  misread: Lines[];
  tooDeep: Lines[];
}

export function parseProgram(parser: Parser, description: FlowDescription, source: Source): Program {
  const lines = source.text.split('\n');
  const text = mended(lines, source, description);
  const trees: Tree[] = [];
  const parse = (spelling: string): Node => {
    // A tree asks this callback for its nodes' text, too.
    trees.push(parser.parse((index) => spelling.slice(index))!);
    spelling = text;
    return trees.at(-1)!.rootNode;
  };
  try {
    const { root, disputed } = description.read(text, parse);
    const lowering = new Lowering(root, lines, new Set(source.broken.map(({ line }) => line)));
    description.describe(root, lowering);
    const { scope: module, tooDeep } = lowering;
    const misread = [
      ...errorsIn(root),
      ...[...disputed, ...lowering.disputed, ...misplaced(module, lines, source)].map((line) => ({
        line,
        endLine: line,
      })),
    ];
    const program = { description, module, variables: new Variables(module), faulty: source.faulty, misread, tooDeep };
    markEndings(program);
    return program;
  } finally {
    for (const tree of trees) tree.delete();
  }
}

/** One open bracket can make tree-sitter lose a whole function, so it is shown valid lines in place of broken ones. */
function mended(lines: string[], { broken, outdents, closers }: Source, description: FlowDescription): string {
  const shown = [...lines];
  // It also takes a line that goes on further left for the end of the block, unless the two are joined.
  for (const { line, column } of outdents) shown[line - 1] = lines[line - 1].slice(0, column).replace(/\\?$/, '\\');
  for (const { line, endLine, opensBlock, misplaced } of broken) {
    shown.fill('', line, endLine);
    shown[line - 1] = lines[line - 1].replace(/\S.*/s, (statement) =>
      description.standIn(misplaced ? '' : statement, opensBlock),
    );
  }
  return shown.join('\n') + closers;
}

function errorsIn(root: Node): Lines[] {
  const errors: Lines[] = [];
  const holders = root.hasError ? [root] : [];
  for (const node of holders) {
    const inner = node.children.filter(({ hasError }) => hasError);
    // A token that is missing may be a hidden one, which has no node.
    if (node.isError || inner.length === 0)
      errors.push({ line: node.startPosition.row + 1, endLine: node.endPosition.row + 1 });
    for (const child of inner) holders.push(child);
  }
  return errors;
}

/** The lines at which the tree joins statements, splits one, or puts one into the wrong block. */
function misplaced(module: Scope, lines: string[], { starts }: Source): number[] {
  if (!starts) return [];
  const isStart = new Set(starts);
  return allScopes(module).flatMap(({ body }) => {
    // A definition's step takes in its decorators.
    const spans = allSteps(body).flatMap((step) => (isDefinition(step) ? [] : step.span));
    const inside = spans.flatMap(({ line, endLine }) =>
      Array.from({ length: endLine - line }, (_, at) => line + at + 1),
    );
    const astray = [body, ...allStatements(body).flatMap(blocksOf)].flatMap((block) =>
      block
        .map(({ span }) => span)
        .filter(({ line, column }) => lines[line - 1].search(/\S/) === column)
        .filter(({ line, column }, _, [first]) => !isStart.has(line) || column !== first.column),
    );
    return [...inside.filter((line) => isStart.has(line)), ...astray.map(({ line }) => line)];
  });
}

/** Whether `exit` is the user's own function is known only once every name is resolved. */
function markEndings({ description, module, variables }: Program): void {
  for (const statement of allScopes(module).flatMap(({ body }) => allStatements(body))) {
    const isPlain = statement.kind === 'simple' || statement.kind === 'return';
    for (const step of stepsOf(statement)) {
      for (const call of step.calls) {
        const ending = !call.deferred && description.endings.get(variables.fullName(call) ?? '');
        if (!ending) continue;
        const part = { span: call.root?.span ?? step.span, text: call.callee };
        if (isPlain && !call.optional) Object.assign(statement, { kind: 'raise', ending: statement.ending ?? ending });
        else step.innerExits.push({ kind: 'raise', part, ending });
      }
    }
  }
}
