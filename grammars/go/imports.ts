/** What an import binds, and what each name then means. */
import type { Import } from '../../src/languages/writing';
import { importOf, withoutComments } from '../braces/imports';

const SPEC = /(?:([^\s"`(;]+)\s*)?["`]([^"`]+)["`]/g;

/** By convention, a path's last word that is no version. */
export function packageNameOf(path: string): string {
  return /([^/]*?)([./]v\d+)?$/.exec(path)![1];
}

export function importsIn(statement: string): Import[] | null {
  const text = withoutComments(statement);
  // In a group, each import is a statement.
  if (!/^import\b|^(?!return|case)([\w.]+\s+)?"[^"]+"$/.test(text)) return null;
  return [...text.replace(/^import\b/, '').matchAll(SPEC)].map(([spec, alias, path]) =>
    importOf((alias ?? packageNameOf(path)).replace(/^[_.]$/, ''), path, `import ${spec}`, !path.includes('.')),
  );
}
