/** What an `import` or a `require` binds, and what each name then means. */
import type { Import } from '../../src/languages/writing';
import { parsedOnce, type Node } from './syntax-tree';

/** Those of Node's modules that are imported where code needs them. */
export const MODULES =
  /^(assert|child_process|crypto|events|fs(\/promises)?|https?|net|os|path|readline|stream|url|util|zlib)$/;
/** Spares the parser all other statements. */
const START = /^\s*(import\b|(const|let|var)\b[^=]*=\s*require\()/;

/** Null for any other statement, and for a pattern that no `import` can say. */
export function importsIn(statement: string): Import[] | null {
  if (!START.test(statement)) return null;
  const { root } = parsedOnce(statement, {
    sourceType: 'module',
    plugins: ['typescript', 'deprecatedImportAssert', 'deferredImportEvaluation', 'sourcePhaseImports'],
  });
  const [node, next] = (root?.body ?? []) as Node[];
  if (!node || next) return null;
  if (node.type === 'ImportDeclaration') return imported(node, statement);
  if (node.type === 'TSImportEqualsDeclaration') {
    const source = (node.moduleReference as Node).expression as Node | undefined;
    return source ? [importOf(nameOf(node.id), source, 'default', statement.slice(node.start, node.end))] : null;
  }
  const all = ((node.declarations ?? []) as Node[]).map(required);
  return all.length > 0 && all.every((one) => one !== null) ? all.flat() : null;
}

function imported(node: Node, text: string): Import[] {
  const source = node.source as Node;
  const from = quoted(source) + text.slice(source.end, node.end).replace(/\s*;?$/, ';');
  const start = ['import', node.importKind === 'type' && 'type', node.phase].filter(Boolean).join(' ');
  const named = (node.specifiers as Node[]).map((specifier) => {
    const item = text.slice(specifier.start, specifier.end);
    const [clause, member] = specifier.imported ? [`{ ${item} }`, nameOf(specifier.imported)] : [item, 'default'];
    return importOf(nameOf(specifier.local), source, member, `${start} ${clause} from ${from}`);
  });
  return named.length
    ? named
    : [{ ...importOf('', source, 'default', `import ${from}`), isStandard: false, addsToName: true }];
}

function required({ id, init }: Node): Import[] | null {
  const call = init as (Node & { callee?: Node; arguments: Node[] }) | null;
  const [source, more] = call?.type === 'CallExpression' && call.callee!.name === 'require' ? call.arguments : [];
  if (source?.type !== 'StringLiteral' || more) return null;
  const one = (name: string, member: string, clause: string): Import =>
    importOf(name, source, member, `import ${clause} from ${quoted(source)};`);
  const pattern = id as Node;
  if (pattern.type === 'Identifier') return [one(nameOf(pattern), 'default', nameOf(pattern))];
  const pairs = ((pattern.properties ?? [{}]) as Node[]).map(
    ({ key, value, computed }) => (computed ? [] : [key, value]) as Node[],
  );
  if (!pairs.every(([key, value]) => key?.type === 'Identifier' && value.type === 'Identifier')) return null;
  return pairs
    .map((pair) => pair.map(nameOf))
    .map(([member, name]) => one(name, member, `{ ${member === name ? name : `${member} as ${name}`} }`));
}

function importOf(name: string, source: Node, member: string, statement: string): Import {
  const module = nameOf(source).replace(/^node:/, '');
  return {
    name,
    statement,
    origin: member === 'default' ? module : `${module}.${member}`,
    isStandard: MODULES.test(module),
  };
}

/** Of an identifier or a string. */
function nameOf(node: unknown): string {
  return String((node as Node).name ?? (node as Node).value);
}

function quoted(source: Node): string {
  return /['\\\n]/.test(nameOf(source)) ? JSON.stringify(source.value) : `'${nameOf(source)}'`;
}
