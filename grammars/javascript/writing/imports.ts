/** Imports of Node's own modules, by `import` or by `require`. */
import type { Import } from '../../../src/language/writing';

const MODULES =
  /^(assert|child_process|crypto|events|fs(\/promises)?|https?|net|os|path|readline|stream|url|util|zlib)$/;
const IMPORT = /^import\s+(?:type\s+)?(?:\*\s*as\s+)?([^'"]+?)\s*from\s*['"]([^'"]+)['"];?$/;
const REQUIRE = /^(?:const|let|var)\s+([^=]+?)\s*=\s*require\(['"]([^'"]+)['"]\);?$/;
/** What a program's own variable of the same name, such as `path` or `url`, is likely to be asked for. */
const OF_VALUES =
  /^(length|push|split|slice|trim|replace|startsWith|endsWith|includes|map|filter|forEach|href|toString)$/;

export function importsIn(statement: string): (Import & { module: string })[] | null {
  const [, list, source] = IMPORT.exec(statement) ?? REQUIRE.exec(statement) ?? [];
  if (!list) return null;
  const module = source.replace(/^node:/, '');
  const [whole, members = ''] = list.replace(/\}.*/s, '').split('{');
  const items = (text: string): string[] =>
    text.split(',').flatMap((item) => item.trim().replace(/\s*:\s*/, ' as ') || []);
  const named = (item: string, clause: string): Import & { module: string } => ({
    name: item.split(/\s+/).at(-1)!,
    statement: `import ${clause} from 'node:${module}';`,
    module,
  });
  return [
    ...items(whole).map((item) => named(item, `* as ${item}`)),
    ...items(members).map((item) => named(item, `{ ${item} }`)),
  ];
}

export function standardImports(statement: string): Import[] | null {
  const imports = importsIn(statement);
  return imports?.every(({ module }) => MODULES.test(module)) ? imports : null;
}

export function importFor(name: string, field?: string): string | null {
  return field && MODULES.test(name) && name !== 'assert' && !OF_VALUES.test(field)
    ? `import * as ${name} from 'node:${name}';`
    : null;
}

/** An `import` would turn a script into a module, and break it. */
export function asRequire(statement: string): string {
  const [, list, source] = IMPORT.exec(statement)!;
  return `const ${list.replace(' as ', ': ')} = require('${source}');`;
}
