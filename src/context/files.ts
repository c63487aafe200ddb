/** What this folder needs to know of the user's files. The platform supplies it. */
import { sep } from 'node:path';

export interface Files {
  /** Rejects if nothing is there. `stamp` changes whenever the file does. */
  stat(path: string): Promise<{ isFile: boolean; size: number; stamp: string }>;
  readFile(path: string): Promise<Uint8Array>;
  /** The names in a folder. Links are left out. */
  list(folder: string): Promise<{ files: string[]; folders: string[] }>;
  /** The path with its links resolved. Rejects if nothing is there. */
  realPath(path: string): Promise<string>;
  /** Those of the absolute paths that git ignores, or of which that cannot be told. A folder's path ends with `sep`. */
  ignoredAmong(paths: string[]): Promise<Set<string>>;
}

export function slashed(path: string): string {
  return path.split(sep).join('/');
}
