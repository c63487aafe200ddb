/** What a `use` binds, and what each name then means. */
import type { Import } from '../../src/languages/writing';
import { importOf, withoutComments } from '../braces/imports';

/** One for each path in a tree such as `a::{b, c::{d, e as f}}`. A trait that is imported is used without its name. */
export function importsIn(statement: string): Import[] | null {
  const [, tree] = /^use\s+([^;]+);/.exec(withoutComments(statement)) ?? [];
  if (!tree) return null;
  const prefixes = [''];
  return [...tree.matchAll(/([^{},]*)([{},]|$)/g)].flatMap(([, text, mark]) => {
    const path = (prefixes.at(-1)! + text.trim()).replace(/::self$/, '');
    if (mark === '{') prefixes.push(path);
    if (mark === '}') prefixes.pop();
    if (mark === '{' || !text.trim()) return [];
    const name = path
      .split(/::|\s/)
      .at(-1)!
      .replace(/^[*_]$/, '');
    const addsToName = /^(|Read|Write|BufRead|Seek|FromStr|Hasher)$/.test(name);
    return { ...importOf(name, path.split(' ')[0], `use ${path};`, /^(std|core)::/.test(path)), addsToName };
  });
}
