/** Results that are kept on disk, so that a stopped run goes on where it was. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const FOLDER = resolve(__dirname, '../.cache/train');

/** The path of a file that is named after all that went into it, and appears whole or not at all. */
export async function kept(name: string, inputs: unknown, make: () => Promise<Buffer>): Promise<string> {
  const path = join(
    FOLDER,
    `${name}-${createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 12)}`,
  );
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${path}.unfinished`, await make());
  renameSync(`${path}.unfinished`, path);
  return path;
}
