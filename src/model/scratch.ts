/** Room in a store for a model in the making, which one rename then puts in its place. */
import { chmod, mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';

const PREFIX = 'unfinished-';
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** `folder` is an empty one inside `scratch`. Whatever is left of either is removed. */
export async function inScratch(
  store: string,
  work: (scratch: string, folder: string) => Promise<void>,
): Promise<void> {
  await mkdir(store, { recursive: true });
  await removeAbandoned(store);
  const scratch = await mkdtemp(join(store, PREFIX));
  try {
    const folder = join(scratch, 'converted');
    await mkdir(folder);
    await chmod(folder, 0o755);
    await work(scratch, folder);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** What a killed process left behind. */
async function removeAbandoned(store: string): Promise<void> {
  for (const name of await readdir(store)) {
    const path = join(store, name);
    if (name.startsWith(PREFIX) && Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS) {
      await rm(path, { recursive: true, force: true });
    }
  }
}
