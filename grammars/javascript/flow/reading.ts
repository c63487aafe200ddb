/**
 * Tree-sitter's grammars lack parts of the languages, most of all in types, and may misread them without an error.
 * Babel's parser tells where those parts are, so that they can be spelled more simply, and where the statements start.
 */
import type { ParserPlugin } from '@babel/parser';
import type { Node } from 'web-tree-sitter';
import type { FlowDescription } from '../../../src/analysis/lowering';
import { blank, parts, respelled, words, type Respelling } from '../../tree';
import { parsedOnce, type Node as SyntaxNode } from '../syntax-tree';

interface BabelNode extends SyntaxNode {
  loc: { start: { line: number } };
  declare?: boolean;
  exportKind?: string;
  declaration?: BabelNode | null;
  key?: BabelNode;
}

const ONLY_TYPES = words(
  'TSInterfaceDeclaration TSTypeAliasDeclaration TSDeclareFunction TSNamespaceExportDeclaration',
);
const HOLDS_STATEMENTS = words('Program BlockStatement StaticBlock TSModuleBlock SwitchCase');

export function readerWith(plugins: ParserPlugin[]): FlowDescription['read'] {
  return (text, parse) => {
    const program = parsedOnce(text, {
      sourceType: 'unambiguous',
      allowAwaitOutsideFunction: true,
      plugins: [...plugins, 'decorators', 'decoratorAutoAccessors', 'deprecatedImportAssert'],
    }).root as BabelNode | null;
    // Of broken code, tree-sitter's own errors must tell.
    if (!program) return { root: parse(text), disputed: [] };
    const { respellings, starts, escaped } = survey(program, text);
    const root = parse(respelled(text, respellings));
    const unexpected = statementsIn(root).filter(({ startIndex }) => !starts.delete(startIndex));
    return {
      root,
      disputed: [...unexpected.map(({ startPosition }) => startPosition.row + 1), ...starts.values(), ...escaped],
    };
  };
}

interface Survey {
  respellings: Respelling[];
  /** The line of each offset at which a statement of a block starts. */
  starts: Map<number, number>;
  /** The lines of names with escapes, which would be told from the same names without. */
  escaped: number[];
}

function survey(program: BabelNode, text: string): Survey {
  const { respellings, starts, escaped }: Survey = { respellings: [], starts: new Map(), escaped: [] };
  const pending = [program];
  for (const parent of pending) {
    for (const [key, value] of Object.entries(parent)) {
      for (const node of (Array.isArray(value) ? value : [value]) as (BabelNode | null)[]) {
        if (!node?.type) continue;
        const isStatement = HOLDS_STATEMENTS.has(parent.type) && Array.isArray(value);
        if (isStatement && node.type !== 'EmptyStatement') starts.set(node.start, node.loc.start.line);
        const written = text.slice(node.start, node.end);
        if (node.type === 'Identifier' && /^[^:]*\\/.test(written)) escaped.push(node.loc.start.line);
        const spelling = spellingOf(node, parent, key, written);
        if (spelling) respellings.push({ start: node.start, text: spelling });
        if (spelling?.length !== node.end - node.start) pending.push(node);
      }
    }
  }
  return { respellings, starts, escaped };
}

/** What tree-sitter is shown in place of a node, or of its first characters. `role` is its key in its parent. */
function spellingOf(node: BabelNode, parent: BabelNode, role: string, text: string): string | null {
  const emptied = (open: string, close: string): string => open + blank(text.slice(open.length, -1)) + close;
  if (neverRuns(node) || (node.type === 'ClassBody' && parent.declare)) return emptied('{', '}');
  if (role === 'typeAnnotation' && !/^TSTypeAnnotation$|Keyword$/.test(node.type))
    return text.includes('\n') ? emptied('{', '}') : '_'.repeat(text.length);
  switch (node.type) {
    case 'TSTypeParameterInstantiation':
    case 'TSDeclareMethod':
    case 'TSIndexSignature':
      return blank(text);
    case 'ClassProperty':
      return node.declare ? blank(text) : null;
    case 'TSTypeParameterDeclaration':
      // In TSX a lone name in angle brackets would be a tag.
      return text.length > 3 ? emptied('<', '>').replace(/ (\s*) /, '_$1,') : null;
    case 'VariableDeclaration': {
      const [keyword] = /^(await\s+)?using/.exec(text) ?? [];
      return keyword ? `const${blank(keyword.slice(5))}` : null;
    }
    case 'ClassAccessorProperty':
      return text.slice(0, node.key!.start - node.start).replace(/accessor(?=\W*$)/, blank);
    case 'Identifier':
      // These are keywords only in some places, and tree-sitter takes them for keywords in more.
      return /^(yield|await|let|using|as|satisfies|abstract|accessor|is|of)(?![\p{ID_Continue}$])/u.test(text)
        ? '_'
        : null;
    case 'AwaitExpression':
      // `await (a).b` would be a call of a function named `await`.
      return /^await\s*[^\s\w$]/.test(text) ? 'void ' : null;
    case 'JSXText':
    case 'StringLiteral':
      // In JSX, an ampersand that starts no entity is an error to tree-sitter.
      return text.includes('&') ? text.replaceAll('&', '_') : null;
  }
  return null;
}

function neverRuns(node: BabelNode): boolean {
  if (/^Export\w+Declaration$/.test(node.type))
    return node.declaration ? neverRuns(node.declaration) : node.exportKind === 'type';
  return ONLY_TYPES.has(node.type) || (node.type === 'TSModuleDeclaration' && node.declare === true);
}

function statementsIn(root: Node): Node[] {
  const clauses = root.descendantsOfType(['switch_case', 'switch_default']);
  return [
    ...[root, ...root.descendantsOfType('statement_block')].flatMap(parts),
    ...clauses.flatMap((clause) => clause.childrenForFieldName('body')),
  ].filter(({ type }) => type !== 'empty_statement' && type !== 'hash_bang_line');
}
