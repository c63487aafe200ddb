/** Keeps the cache of a fixed prompt on disk, so that it is computed once. It is never used for a user's text. */
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { LoadedModel } from './load';
import { removeFiles } from './own-files';
import { PROMPT_FOLDER } from './store';

const sha256 = (data: string | Uint8Array): Buffer => createHash('sha256').update(data).digest();
const CHECKSUM_BYTES = 32;

/** Afterwards the network has `prompt` cached. */
export async function recallPrompt(
  { network, fingerprint, runtime }: LoadedModel,
  prompt: number[],
  store: string,
  signal: AbortSignal,
): Promise<void> {
  if (network.unread(prompt) === 0) return;
  const folder = join(store, PROMPT_FOLDER);
  const path = join(folder, `${sha256(JSON.stringify([fingerprint, runtime, prompt])).toString('hex', 0, 8)}.cache`);
  const data = await readKept(path);
  if (data) return network.restore(prompt, new Float32Array(data.buffer, data.byteOffset, data.length / 4));

  await network.begin(prompt, signal);
  const bytes = new Uint8Array(network.snapshot().buffer);
  const scratch = `${path}.${randomUUID()}`;
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(scratch, [sha256(bytes), bytes]);
    await rename(scratch, path);
  } catch {
    // A disk that is full or read-only costs only the time to read the prompt again.
    await rm(scratch, { force: true }).catch(() => undefined);
  }
}

export function removeKeptPrompts(store: string): Promise<void> {
  const folder = join(store, PROMPT_FOLDER);
  return removeFiles(
    folder,
    async (name) => /^[\da-f]{16}\.cache$/.test(name) && !!(await readKept(join(folder, name))),
  );
}

/** A kept prompt's file starts with the checksum of the rest. Null for any other file. */
async function readKept(path: string): Promise<Buffer | null> {
  const kept = await readFile(path).catch(() => Buffer.alloc(0));
  const data = kept.subarray(CHECKSUM_BYTES);
  return sha256(data).equals(kept.subarray(0, CHECKSUM_BYTES)) ? data : null;
}
