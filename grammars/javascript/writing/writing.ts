/** JavaScript and TypeScript, as generation from a comment needs them. */
import type { Offer, Writing } from '../../../src/language/writing';
import { commentText, docCommentOf } from '../comments';
import { isModule } from '../inspector';
import { examplesFor } from './examples';
import { asRequire, importFor, importsIn, standardImports } from './imports';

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
const FUNCTION_VALUE = /^[^=]*=\s*(async\s*)?(function\b|(<[^=]*>)?(\([^]*?\)(:[^=]*)?|[\w$]+)\s*=>)/;
const LONGEST_VALUE = 60;
const LONGEST_HEADER = 200;

function offerIn(statement: string): Offer | null {
  const text = statement
    .replace(/\s+\/\/.*/g, '')
    .replace(/([([]?)\s*\n\s*/g, (_, opener: string) => opener || ' ')
    .trim();
  const start = text.slice(0, LONGEST_HEADER);
  const header = /^[^]*?(\)[^(){]*\{|=>\s*\{?)|^[^(]*\{/.exec(start)?.[0] ?? start;
  const [, word, name] = DEFINITION.exec(start) ?? [];
  if (word) return { kind: word === 'class' ? 'class' : 'function', names: name ? [name] : [], text: header };
  // A directive must stay above any import, as if it were one.
  const imports = importsIn(text) ?? (/^(['"]use \w+['"]|import\s*['"])/.test(text) ? [] : null);
  if (imports) return { kind: 'import', names: imports.map((one) => one.name), text };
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

function isIdle(statement: string): boolean {
  const isEmptyFunction =
    /\{\s*\};?$/.test(statement) && offerIn(statement)?.kind === 'function' && !/\{.*\{/.test(statement);
  return isEmptyFunction || /^return( null| undefined)?;?\s*(\/\/.*)?$|[:{]$/.test(statement);
}

export function writingIn(name: 'JavaScript' | 'TypeScript'): Writing {
  const typed = name === 'TypeScript';
  return {
    name,
    examples: examplesFor(typed),
    functionWord: 'function',
    receiver: 'this',
    openerFor,
    asMethod: (opener) => (opener.startsWith('async') ? 'async' : ''),
    offerIn,
    endsHeader: (text) => /\{(\s*\};?)?\s*(\/\/.*)?$/.test(text),
    promisesValue: (header) => /\):\s*(?!void|Promise<void)\w/.test(header),
    isException: (header) => /(Error|Exception) \{/.test(header),
    commentText,
    documentsAbove: true,
    docstringIn: () => null,
    docstringOf: docCommentOf,
    isPlaceholder: (statement) =>
      /^(;|throw (new )?Error\(.(not (yet )?implemented|todo|unimplemented|(function|method) not implemented).*\);?)\s*$/i.test(
        statement,
      ),
    isIdle,
    leaves: (statement) => /^(return|throw)\b/.test(statement),
    standardImports,
    importsAll: () => false,
    importFor,
    asInFile: (statement, someLine) => (typed || isModule(someLine) ? statement : asRequire(statement)),
    joinImport: () => null,
  };
}
