/** Brings a model of format 1 up to date without a download. Its graph lacks only the output `hidden`. */
import { existsSync } from 'node:fs';
import { copyFile, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withHiddenOutput } from '../../inference/graph';
import type { Manifest } from '../../inference/manifest';
import { removeKeptPrompts } from './kept-prompt';
import { removeModel } from './own-files';
import { inScratch } from './scratch';
import { GRAPH_FILE, RECEIPT_FILE, modelFolder, readReceipt, verifiedFile, writeReceipt } from './store';

/** Never fails: where the disk is full or read-only, the old folder stays, and opens as it is. */
export async function migrateModel(store: string, manifest: Manifest): Promise<void> {
  const [old, current] = [modelFolder(store, manifest, 1), modelFolder(store, manifest)];
  if (!existsSync(old) || existsSync(current)) return;
  await inScratch(store, async (_, folder) => {
    const graph = await readFile(await verifiedFile(old, manifest, GRAPH_FILE));
    await writeFile(join(folder, GRAPH_FILE), withHiddenOutput(graph));
    for (const name of ['config.json', 'tokenizer.json']) await copyFile(join(old, name), join(folder, name));
    await writeReceipt(folder, await readReceipt(old));
    await rename(folder, current);
    await removeOldFormat(store, manifest);
  }).catch(() => undefined);
}

/** Kept prompts are named after a graph's checksum, so the old graph's would never be read again. */
export async function removeOldFormat(store: string, manifest: Manifest): Promise<void> {
  const old = modelFolder(store, manifest, 1);
  if (!existsSync(join(old, RECEIPT_FILE))) return;
  // On Windows, a window of the older release may still hold a file. That costs only room.
  await Promise.allSettled([removeModel(old), removeKeptPrompts(store)]);
}
