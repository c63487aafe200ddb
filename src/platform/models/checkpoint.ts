/** A checkpoint's files, brought from the hub or from a folder. */
import { createWriteStream, existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Manifest } from '../../inference/manifest';
import { checksum } from './store';

export class Checkpoint {
  /** Downloads go to `scratch`. */
  constructor(
    private readonly manifest: Manifest,
    private readonly scratch: string,
    private readonly signal: AbortSignal,
  ) {}

  /** The path of a file, or null if the checkpoint has none of that name. */
  async find(name: string, progress?: (fraction: number) => void): Promise<string | null> {
    const { source } = this.manifest;
    // The names of shards come from the checkpoint itself.
    if (!/^\w[\w.-]*$/.test(name)) throw new Error(`the checkpoint names a file outside its folder: ${name}`);
    if (isAbsolute(source)) return existsSync(join(source, name)) ? join(source, name) : null;
    const url = `${(process.env.HF_ENDPOINT ?? 'https://huggingface.co').replace(/\/$/, '')}/${source}/${name}`;
    try {
      return await this.download(url, name, progress);
    } catch (cause) {
      this.signal.throwIfAborted();
      throw new Error(`could not download ${url}: ${(cause as Error).message}`, { cause });
    }
  }

  async get(name: string, progress?: (fraction: number) => void): Promise<string> {
    const path = await this.find(name, progress);
    if (!path) throw new Error(`there is no ${name} in ${this.manifest.source}`);
    return path;
  }

  private async download(url: string, name: string, progress?: (fraction: number) => void): Promise<string | null> {
    const response = await fetch(url, { signal: this.signal });
    if (response.status === 404) return null;
    if (!response.ok || !response.body) {
      const hint = [401, 403].includes(response.status) ? ', so the model is private, gated or absent' : '';
      throw new Error(`the server answered ${response.status}${hint}`);
    }
    const total = Number(response.headers.get('content-length') ?? Infinity);
    async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
      let received = 0;
      for await (const chunk of chunks) {
        progress?.(Math.min(1, (received += chunk.length) / total));
        yield chunk;
      }
    }
    const path = join(this.scratch, name);
    await pipeline(counted(response.body), createWriteStream(path));
    const expected = this.manifest.checksums?.[name];
    if (expected && (await checksum(path)) !== expected) throw new Error('it arrived with the wrong checksum');
    return path;
  }
}
