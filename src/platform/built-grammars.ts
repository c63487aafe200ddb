/** Reads the grammar tables that the build has made. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** `root` is the folder that holds dist/. */
export function builtGrammars(root: string): (name: string) => string {
  return (name) => readFileSync(join(root, 'dist', 'grammars', `${name}.json`), 'utf8');
}
