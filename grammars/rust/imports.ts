/** What a `use` binds, and what each name then means. */
import type { Import } from '../../src/languages/writing';
import { importOf, withoutComments } from '../braces/imports';

const USE = /^(#\[cfg\(.*\)\]\s*)?(?:pub(?:\([^()]*\))?\s+)?use\s+([^;]+);/;
const STANDARD_TRAIT = /^(Read|Write|BufRead|Seek|FromStr|Hash|Hasher|Error|Borrow|Deref|\w+Ext)$/;

/** One for each path in a tree such as `a::{b, c::{d, e as f}}`. A trait that is imported is used without its name. */
export function importsIn(statement: string): Import[] | null {
  const [, condition = '', tree] = USE.exec(withoutComments(statement)) ?? [];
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
    const isStandard = /^(std|core)::/.test(path);
    // Whether another crate's name is a trait is not known.
    const addsToName = name === '' || (isStandard ? STANDARD_TRAIT : /^\p{Lu}\p{Ll}/u).test(name);
    return { ...importOf(name, condition + path.split(' ')[0], `${condition}use ${path};`, isStandard), addsToName };
  });
}
