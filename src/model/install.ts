/** Downloads a model and converts it. Its folder appears whole or not at all. */
import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, open, readdir, rename, rm, stat, writeFile, chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { architectureOf, type ModelConfig } from './architecture';
import { buildGraph } from './graph';
import { readJson, type Manifest } from './manifest';
import { openSafetensors } from './safetensors';
import { GRAPH_FILE, RECEIPT_FILE, checksum, isInstalled, modelFolder, type Receipt } from './store';

export interface InstallProgress {
  stage: 'downloading' | 'converting';
  fraction: number;
}

type Report = (progress: InstallProgress) => void;

const SCRATCH_PREFIX = 'unfinished-';
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** Does nothing if the store has the model whole, and replaces a damaged one. */
export async function installModel(
  store: string,
  manifest: Manifest,
  report: Report,
  signal: AbortSignal,
): Promise<void> {
  if (await isInstalled(store, manifest)) return;
  await mkdir(store, { recursive: true });
  await removeAbandoned(store);
  const scratch = await mkdtemp(join(store, SCRATCH_PREFIX));
  try {
    await download(manifest, scratch, report, signal);
    await convert(scratch, (fraction) => {
      signal.throwIfAborted();
      report({ stage: 'converting', fraction });
    });
    // Another window may have finished the same job meanwhile.
    if (await isInstalled(store, manifest)) return;
    const folder = modelFolder(store, manifest);
    await rm(folder, { recursive: true, force: true });
    await chmod(scratch, 0o755);
    await rename(scratch, folder);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** What a killed process left behind. */
async function removeAbandoned(store: string): Promise<void> {
  for (const name of await readdir(store)) {
    const path = join(store, name);
    if (name.startsWith(SCRATCH_PREFIX) && Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS) {
      await rm(path, { recursive: true, force: true });
    }
  }
}

async function download(manifest: Manifest, folder: string, report: Report, signal: AbortSignal): Promise<void> {
  const total = Object.values(manifest.files).reduce((sum, { bytes }) => sum + bytes, 0);
  let received = 0;
  async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      received += chunk.length;
      report({ stage: 'downloading', fraction: received / total });
      yield chunk;
    }
  }
  for (const [name, { sha256 }] of Object.entries(manifest.files)) {
    const path = join(folder, name);
    const url = `${manifest.source}/${name}`;
    try {
      const response = await fetch(url, { signal });
      if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
      await pipeline(counted(response.body), createWriteStream(path));
      if ((await checksum(path)) !== sha256) throw new Error('it arrived with the wrong checksum');
    } catch (cause) {
      signal.throwIfAborted();
      throw new Error(`Could not download ${url}: ${(cause as Error).message}.`, { cause });
    }
  }
}

async function convert(folder: string, progress: (fraction: number) => void): Promise<void> {
  const shape = architectureOf(await readJson<ModelConfig>(join(folder, 'config.json')));
  const checkpoint = join(folder, 'model.safetensors');
  const file = await open(checkpoint);
  try {
    await writeFile(join(folder, GRAPH_FILE), await buildGraph(shape, await openSafetensors(file), progress));
  } finally {
    await file.close();
  }
  await rm(checkpoint);
  const receipt: Receipt = { sha256: await checksum(join(folder, GRAPH_FILE)) };
  await writeFile(join(folder, RECEIPT_FILE), JSON.stringify(receipt));
}
