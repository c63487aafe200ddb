/** Room in a store for a model in the making, which one rename then puts in its place. */
import { chmod, mkdir, mkdtemp, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const PREFIX = 'unfinished-';
/** Tells a scratch folder from one of the user's with a like name. */
const MARKER = '.pushdown-scratch';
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
    await writeFile(join(scratch, MARKER), '');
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
  for (const name of (await readdir(store)).filter((one) => one.startsWith(PREFIX))) {
    const marker = await stat(join(store, name, MARKER)).catch(() => null);
    if (marker && Date.now() - marker.mtimeMs > ABANDONED_AFTER_MS)
      await rm(join(store, name), { recursive: true, force: true });
  }
}
