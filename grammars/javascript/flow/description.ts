/** JavaScript and TypeScript, as the flow graphs need them. */
import type { FlowDescription } from '../../../src/analysis/lowering';
import { NAME_CONVENTIONS } from '../../conventions';
import { isBuiltIn } from '../globals';
import { readerWith } from './reading';
import { Statements } from './statements';

/** Calls by their full names. */
const EXTERNAL = new RegExp(
  `^(${[
    'fetch|alert|prompt|confirm|setTimeout|setInterval|XMLHttpRequest|WebSocket|Date\\.now|performance\\.now|axios',
    '(console|document|window|navigator|localStorage|sessionStorage|process|axios|fs|https?|net|child_process|readline)\\..+',
  ].join('|')})$`,
);
/** Methods, of any object or of one whose name tells what it is. */
const EXTERNAL_METHOD = new RegExp(
  [
    '\\.(readFile|writeFile|query|execute|commit|rollback|postMessage|querySelector(All)?|addEventListener|write)(Sync)?$',
    '(session|client|http|api|db)\\.(get|post|put|patch|delete|request|run|all|find\\w*|insert\\w*)$',
    '(log|logger)\\.(debug|info|warn|error)$',
    '(res|response|socket)\\.(send|end|json|emit)$',
  ].join('|'),
  'i',
);

function standIn(line: string, opensBlock: boolean): string {
  if (!opensBlock) return '_;';
  const [, word, name] =
    /^(?:export\s+|default\s+|async\s+)*(function|class|const)\s*\*?\s*([\p{ID_Continue}$]+)/u.exec(line) ?? [];
  if (word) return word === 'class' ? `class ${name} {` : `function ${name}() {`;
  // A method and a header such as `while` are mended alike.
  const head = /^(?:\w+\s+)*?([\p{ID_Continue}$]+)\s*\(/u.exec(line)?.[1] ?? 'if';
  return `${head === 'for' ? 'while' : head} (_) {`;
}

const ENDINGS = ['process.exit', 'process.abort', 'Deno.exit'].flatMap((name) => [
  name,
  `globalThis.${name}`,
  `global.${name}`,
]);
const PLUGINS = { javascript: ['jsx'], typescript: ['typescript'], tsx: ['typescript', 'jsx'] } as const;

export function flowWith(grammar: keyof typeof PLUGINS): FlowDescription {
  return {
    grammar,
    keywords: { ...NAME_CONVENTIONS, raise: 'throw', handle: 'catch' },
    read: readerWith([...PLUGINS[grammar]]),
    describe(root, lowering) {
      lowering.scope.body = new Statements(lowering).program(root);
    },
    standIn,
    isBuiltIn,
    isExternal: (callee) => (callee.startsWith('.') ? EXTERNAL_METHOD : EXTERNAL).test(callee),
    endings: new Map(ENDINGS.map((name) => [name, 'halts'])),
  };
}
