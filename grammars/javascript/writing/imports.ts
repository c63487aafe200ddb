/** Writing imports of Node's modules and of the project's, as `import` or as `require`. */
import { posix } from 'node:path';
import type { LineSearch } from '../../../src/languages/definition';
import type { SourceFile, Writing } from '../../../src/languages/writing';
import { isModule } from '../early-errors';
import { MODULES, importsIn } from '../imports';
import { parsed } from '../syntax-tree';

const IMPORT = /^import\s+(type\s+(?!from\b))?([^'"]+?)\s*from\s*['"]([^'"\\]+)['"];?$/;
const EFFECT = /^import\s*['"]([^'"\\]+)['"];?$/;
/** What a program's own variable of the same name, such as `path` or `url`, is likely to be asked for. */
const OF_VALUES =
  /^(length|push|split|slice|trim|replace|startsWith|endsWith|includes|map|filter|forEach|href|toString)$/;

export function importFor(name: string, field?: string): string | null {
  return field && MODULES.test(name) && name !== 'assert' && !OF_VALUES.test(field)
    ? `import * as ${name} from 'node:${name}';`
    : null;
}

/** An `import` or an `export` would turn a script into a module, and break it. */
export function asInFile(statement: string, { someLine, path = '' }: SourceFile): string {
  const someCode: LineSearch = (word, test) => someLine(word, (line) => !/^\s*(\/[/*]|\*)/.test(line) && test(line));
  const hasExports = path.endsWith('.cjs') || someCode('exports', (line) => /^(module\.exports|exports\.)/.test(line));
  const isCommonJs = hasExports || someCode('require(', (line) => /\brequire\(['"]/.test(line));
  if (path.endsWith('.mjs') || (!hasExports && isModule(someCode))) return statement;
  const [, effect] = EFFECT.exec(statement) ?? [];
  const [, , list, source] = IMPORT.exec(statement) ?? [];
  // Only Node's own modules show that the file runs where there is a `require`.
  if (!isCommonJs && !importsIn(statement)?.every(({ isStandard }) => isStandard)) return statement;
  if (effect) return `require('${effect}');`;
  if (list) return `const ${list.replace(/^\*\s*as\s+/, '').replace(' as ', ': ')} = require('${source}');`;
  return statement.replace(/^export\s+(default\s+)?(?=(async|function|class|const|let|var)\b)/, '');
}

export function breaksScript(before: string[], after: string[]): boolean {
  const old = new Set(before);
  const added = after.filter((line) => !old.has(line));
  const isValid = (lines: string[], sourceType: 'script' | 'module'): boolean =>
    parsed(lines.join('\n'), { sourceType, plugins: ['jsx', 'decorators'] }).errors.length === 0;
  const mayBeModule = added.some((line) => /\b(import|export|await)\b/.test(line));
  return mayBeModule && isValid(before, 'script') && !isValid(after, 'script') && !isValid(after, 'module');
}

export const importFromProject: Writing['importFromProject'] = (name, source, file) => {
  const word = `${name.replaceAll('$', '\\$')}(?![\\w$])`;
  const has = (pattern: string): boolean => new RegExp(pattern, 'm').test(source.text);
  const isType = has(String.raw`^export (declare )?(type|interface) ${word}`);
  const isNamed =
    has(String.raw`^export ((declare|abstract|async) )*(function\*?|class|const|let|var|enum) ${word}`) ||
    has(String.raw`^(export|module\.exports =) \{([^}]*,)?\s*${word}\s*[,}]|^(module\.)?exports\.${word} =`);
  const isDefault = has(String.raw`^(export default|module\.exports =) ((async )?function\*? |class )?${word}`);
  const path = posix.relative(posix.dirname(file.path), source.path);
  if (!(isType || isNamed || isDefault) || /['\\\n]|\.(test|spec|d)\.\w+$/.test(path)) return null;
  // Node's own modules need the extension, and TypeScript wants it only where the file's other imports have one.
  const [own, written] = /(?:from |require\()['"]\.[^'"]*?(\.[cm]?[jt]sx?)?['"]/.exec(file.text) ?? [];
  const extension = posix.extname(path);
  const isBare = own ? !written : /\.tsx?$/.test(extension);
  const ending = isBare ? '' : written?.includes('t') ? extension : extension.replace(/tsx?$/, 'js');
  const module = path.slice(0, -extension.length).replace(/^(?!\.\.\/)/, './') + ending;
  return `import ${isType ? `type { ${name} }` : isNamed ? `{ ${name} }` : name} from '${module}';`;
};
