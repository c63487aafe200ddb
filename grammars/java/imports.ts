/** What an import binds, and what its name then means. */
import type { Import } from '../../src/languages/writing';
import { importOf, withoutComments } from '../braces/imports';

export function importsIn(statement: string): Import[] | null {
  const text = withoutComments(statement).replace(/\s*\.\s*/g, '.');
  const [whole, path, name] = /^import\s+(?:static\s+)?([^\s;]+)\.([^\s.;]+)\s*;/.exec(text) ?? [];
  return whole ? [importOf(name.replace('*', ''), `${path}.${name}`, whole, path.startsWith('java.'))] : null;
}
