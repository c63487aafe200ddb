/** JavaScript and TypeScript, as generation from a comment needs them. */
import type { OutlineSymbol, Writing } from '../../../src/languages/writing';
import { LONGEST_HEADER, LONGEST_VALUE, WRITING_CONVENTIONS, namesByPatterns } from '../../conventions';
import { commentText, docCommentOf } from '../../comments';
import { FOR_NEXT_LINE } from '../comments';
import { importsIn } from '../imports';
import { examplesFor } from './examples';
import { asInFile, breaksScript, importFor, importFromProject } from './imports';
import { interpreter } from './interpreter';
import { treeOf } from './tree';

const NAME = String.raw`#?[\p{ID_Start}$_][\p{ID_Continue}$]*`;
const MODIFIERS = String.raw`^(?:(?:export|default|declare|abstract|public|protected|private|readonly|override|static|async|get|set)\s+|@\S+\s+)*`;
const pattern = (source: string): RegExp => new RegExp(source, 'u');
const DEFINITION = pattern(String.raw`${MODIFIERS}(function|class)\b\s*\*?\s*(${NAME})?`);
const VARIABLE = pattern(
  String.raw`${MODIFIERS}(?:(?:const|let|var|type|interface|enum)\s+|(this\.))?(${NAME}|[{[][^=]*[}\]])\s*([?!]?\s*[:=](?!=)|[{;<]|extends|$)`,
);
const METHOD = pattern(
  String.raw`${MODIFIERS}\*?(?!(?:if|for|while|switch|catch|with|return)\b)(${NAME})\s*(<.*>)?\((?!.*\bfunction\b)[^]*?\)\s*(:[^=]*)?\{`,
);
const OBJECT_METHOD = pattern(
  String.raw`^\s+((async|get|set) )?\*?(?!(if|for|while|switch|catch|with|function)\b)${NAME}\s*\([^()]*\)(:[^=()]*)?\s*\{\s*(//.*)?$`,
);
const EXPORTED = pattern(String.raw`^(?:(?:module\.)?exports|${NAME}\.prototype)\.(${NAME})\s*=`);
const FUNCTION_VALUE = /^[^=]*=\s*(async\s*)?(function\b|(<[^=]*>)?(\([^]*?\)(:[^=]*)?|[\w$]+)\s*=>)/;

function symbolIn(statement: string): OutlineSymbol | null {
  const text = statement
    .replace(/\s+\/\/.*/g, '')
    .replace(/([([]?)\s*\n\s*/g, (_, opener: string) => opener || ' ')
    .trim();
  const start = text.slice(0, LONGEST_HEADER);
  const header = /^[^]*?(\)[^(){]*\{|=>\s*\{?)|^[^(]*\{/.exec(start)?.[0] ?? start;
  const [, word, name] = DEFINITION.exec(start) ?? [];
  if (word) return { kind: word === 'class' ? 'class' : 'function', names: name ? [name] : [], text: header };
  const imports = importsIn(text);
  if (imports) return { kind: 'import', names: imports.flatMap((one) => one.name || []), text };
  const [, exported] = EXPORTED.exec(start) ?? [];
  if (exported && FUNCTION_VALUE.test(start)) return { kind: 'function', names: [exported], text: header };
  const method = METHOD.exec(start);
  if (method && method[0].split('(').length === method[0].split(')').length)
    return { kind: 'function', names: [method[1]], text: method[0] };
  const [declared, owner, names] = VARIABLE.exec(start) ?? [];
  if (!names || /^(try|do|else|finally|default|return|break|continue)$/.test(names)) return null;
  if (!owner && FUNCTION_VALUE.test(start)) return { kind: 'function', names: [names], text: header };
  return {
    kind: owner ? 'field' : 'variable',
    names: names.match(new RegExp(`${NAME}(?![\\w$]*\\s*:)`, 'gu')) ?? [],
    text: text.length > LONGEST_VALUE ? `${declared} ...` : text,
  };
}

function openerFor(requirement: string): string | null {
  if (/^((write|create|define|implement|make)\s+)?(an?\s+)?(\w+\s+)?class\b/i.test(requirement)) return 'class';
  if (/\b(async|asynchronous(ly)?|await|fetch(es)?)\b/i.test(requirement)) return 'async function';
  return /\b(function|method|component|returns?|given)\b/i.test(requirement) ? 'function' : null;
}

const toolScopeOf: Writing['toolScopeOf'] = (comment, line) => {
  if (FOR_NEXT_LINE.test(comment)) return 'next-line';
  if (/^\W+eslint-(disable-line|enable)/.test(comment)) return 'own-line';
  const isForFile =
    /^\/\/\/\s*<|^\W+(eslint-|@ts-|@(flow|jsx\w*|file\w*|\w+-environment)\b)|^\/\*\s*(eslint|globals?|jshint)\s/;
  return (line === 0 && comment.startsWith('#!')) || isForFile.test(comment) ? 'file' : null;
};

export function writingIn(name: 'JavaScript' | 'TypeScript'): Writing {
  const typed = name === 'TypeScript';
  return {
    ...WRITING_CONVENTIONS,
    name,
    initializedBy: namesByPatterns([String.raw`^(constructor\s*\(|static\s*\{)`, String.raw`\.(#?[\w$]+)\s*[.=[]`]),
    examples: examplesFor(typed),
    functionWord: 'function',
    receiver: 'this',
    blockCloser: '}',
    emptyBlock: '\n}',
    blankLinesAtTopLevel: 1,
    openerFor,
    asMethod: (definition) => definition.replace(/^class$|^(?:export\s+)?(async\s+)?function\b\s*/, '$1').trimEnd(),
    treeOf: (code, inClass = false) => treeOf(code, typed, inClass),
    fenceLabels: /^(javascript(react)?|typescript(react)?|[cm]?[jt]sx?|node(js)?)$/i,
    symbolIn,
    endsHeader: (text) => /\{\s*(\/\/.*|\/\*.*\*\/\s*)?$/.test(text),
    isMethodHeader: (line) => OBJECT_METHOD.test(line),
    promisesValue: (header) => /\):\s*(?!void|Promise<void)\w/.test(header),
    mayBeEmpty: (header) => /^(export )?(class .*(Error|Exception) \{|abstract )/.test(header),
    commentText,
    toolScopeOf,
    documentsAbove: true,
    startsDocstring: () => false,
    docstringIn: () => null,
    docstringOf: docCommentOf,
    isIdle: (statement) => /^return( null| undefined)?;?$|^(if|for|while|try)\b[^]*\}$/.test(statement),
    leaves: (statement) => /^(return|throw)\b/.test(statement),
    importsIn,
    importsAll: () => false,
    importFor,
    importFromProject,
    interpreter,
    asInFile: typed ? (statement) => statement : asInFile,
    breaksScript: typed ? () => false : breaksScript,
    joinImport: () => null,
  };
}
