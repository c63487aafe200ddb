/** Python, as generation from a comment needs it. */
import type { OutlineSymbol, Writing } from '../../../src/languages/writing';
import { LONGEST_HEADER, LONGEST_VALUE, WRITING_CONVENTIONS, namesByPatterns } from '../../conventions';
import { docstringIn, docstringOf } from '../docstrings';
import { importsIn } from '../imports';
import { importsAll } from '../names';
import { DEFINITION, NAME } from '../tokens';
import { EXAMPLES } from './examples';
import { importFor, joinImport } from './imports';
import { interpreter } from './interpreter';
import { importFromProject } from './project-imports';
import { treeOf } from './tree';

const ASSIGNMENT = new RegExp(
  String.raw`^(self\.)?(?!(?:else|try|finally|except)\b)(${NAME}(?:\s*,\s*${NAME})*)\s*(:|=(?!=))`,
  'u',
);

function symbolIn(statement: string): OutlineSymbol | null {
  const text = statement
    .replace(/\s+#.*/g, '')
    .replace(/([([{]?)\s*\n\s*/g, (_, opener: string) => opener || ' ')
    .trim();
  const [, word, name] = DEFINITION.exec(text) ?? [];
  if (word) {
    const header = /^[^]*?\)[^:()]*:|^[^(]*:/.exec(text.slice(0, LONGEST_HEADER))?.[0] ?? `${word} ${name}(...):`;
    return { kind: word === 'def' ? 'function' : 'class', names: [name], text: header };
  }
  const imports = importsIn(text);
  if (imports) return { kind: 'import', names: imports.map((one) => one.name), text };
  const [start, owner, names] = ASSIGNMENT.exec(text) ?? [];
  if (!names) return null;
  return {
    kind: owner ? 'field' : 'variable',
    names: names.split(/\s*,\s*/),
    text: text.length > LONGEST_VALUE ? `${start} ...` : text,
  };
}

function openerFor(requirement: string): string | null {
  if (/^((write|create|define|implement|make)\s+)?(an?\s+)?(\w+\s+)?(data)?class\b/i.test(requirement)) return 'class';
  if (/\b(async|asynchronous(ly)?|coroutine)\b/i.test(requirement)) return 'async def';
  return /\b(function|method|def|returns?|given)\b/i.test(requirement) ? 'def' : null;
}

const toolScopeOf: Writing['toolScopeOf'] = (comment, line) => {
  const isFirst = (line === 0 && comment.startsWith('#!')) || (line < 2 && /coding[:=][ \t]*[-\w.]+/.test(comment));
  if (/^#\s*pylint:\s*disable-next/.test(comment)) return 'next-line';
  if (isFirst || /^#\s*(-\*-|(type|pylint|mypy|pyright|ruff|flake8|isort|vim):)/.test(comment)) return 'file';
  return /^#\s*(noqa|pragma)/.test(comment) ? 'own-line' : null;
};

export const writing: Writing = {
  ...WRITING_CONVENTIONS,
  name: 'Python',
  initializedBy: namesByPatterns([String.raw`^def __(post_)?init__\b`, String.raw`\bself\.(${NAME})\s*[:=]`]),
  examples: EXAMPLES,
  functionWord: 'def',
  receiver: 'self',
  blockCloser: '',
  emptyBlock: '\n pass',
  blankLinesAtTopLevel: 2,
  openerFor,
  asMethod: (definition) => definition,
  treeOf,
  fenceLabels: /^(python3?|py3?)$/i,
  symbolIn,
  endsHeader: (text) => /:\s*(#.*)?$/.test(text),
  isMethodHeader: () => false,
  promisesValue: (header) => /->\s*(?!None)\w/.test(header),
  mayBeEmpty: (header) =>
    /^class .*((Error|Exception|Warning)\)|Protocol)|^@.*(abstract|overload)|^def __init__/m.test(header),
  commentText: (comment) => comment.replace(/^[ \t#]+|[ \t]+$/gm, '').trim(),
  toolScopeOf,
  documentsAbove: false,
  startsDocstring: (statement) => /^r?['"]/.test(statement),
  docstringIn,
  docstringOf,
  isIdle: (statement) => /^return( None)?$|^(if|for|while|try|with)\b/.test(statement),
  leaves: (statement) => /^(return|raise)\b/.test(statement),
  importsIn,
  importsAll,
  importFor,
  importFromProject,
  interpreter,
  asInFile: (statement) => statement,
  breaksScript: () => false,
  joinImport,
};
