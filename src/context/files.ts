/** What this folder needs to know of the user's files. The platform supplies it. */
import { sep } from 'node:path';

export interface Files {
  /** Rejects if nothing is there. `stamp` changes whenever the file does. */
  stat(path: string): Promise<{ isFile: boolean; size: number; stamp: string }>;
  readFile(path: string): Promise<Uint8Array>;
  /** The path with its links resolved. Rejects if nothing is there. */
  realPath(path: string): Promise<string>;
  /** Whether git ignores the file at an absolute path. True also where that cannot be told. */
  mayBeIgnored(path: string): Promise<boolean>;
}

export function slashed(path: string): string {
  return path.split(sep).join('/');
}
