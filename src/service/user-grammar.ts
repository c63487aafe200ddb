/** Reads a user's grammar file, and compiles it on another thread under limits of time and memory. */
import { once } from 'node:events';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { EncodingError, decodeUtf8 } from '../context/utf8';
import type { Compiled } from '../platform/compiler-thread';
import { unpackTables } from '../syntax/grammar/packing';
import { GrammarError } from '../syntax/grammar/syntax';
import type { Tables } from '../syntax/grammar/tables';
import { normalize } from '../syntax/text';

const MAX_BYTES = 100_000;
const SECONDS = 20;
const MEGABYTES = 512;

/** Throws a `GrammarError` for whatever is wrong with the grammar. `root` is the folder that holds dist/. */
export async function loadGrammar(root: string, path: string): Promise<{ source: string; tables: Tables }> {
  const stats = await stat(path);
  if (!stats.isFile() || stats.size > MAX_BYTES) throw new GrammarError(1, 'a grammar is a file of at most 100 kB');
  const source = await readFile(path)
    .then((bytes) => normalize(decodeUtf8(bytes, path)))
    .catch((error: unknown) => {
      throw error instanceof EncodingError ? new GrammarError(1, 'the file is not UTF-8') : error;
    });
  const worker = new Worker(join(root, 'dist', 'compiler.js'), {
    workerData: source,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MEGABYTES },
  });
  const [compiled] = (await once(worker, 'message', { signal: AbortSignal.timeout(1000 * SECONDS) })
    .catch(() => [{ line: 1, problem: `the grammar takes more than ${SECONDS} s or ${MEGABYTES} MB to compile` }])
    .finally(() => void worker.terminate())) as [Compiled];
  if ('problem' in compiled) throw new GrammarError(compiled.line, compiled.problem);
  return { source, tables: unpackTables(compiled.tables) };
}
