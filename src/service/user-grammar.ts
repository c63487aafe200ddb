/** Reads a user's grammar file, and compiles it on another thread under limits of time and memory. */
import { EncodingError, decodeUtf8 } from '../context/utf8';
import { unpackTables } from '../syntax/grammar/packing';
import { GrammarError } from '../syntax/grammar/syntax';
import type { Tables } from '../syntax/grammar/tables';
import { normalize } from '../syntax/text';
import type { Platform } from './platform';

const MAX_BYTES = 100_000;
const SECONDS = 20;
const MEGABYTES = 512;

export interface UserGrammar {
  source: string;
  tables: Tables;
}

/** Throws a `GrammarError` for whatever is wrong with the grammar. */
export async function loadGrammar(platform: Platform, path: string): Promise<UserGrammar> {
  const stats = await platform.stat(path);
  if (!stats.isFile || stats.size > MAX_BYTES) throw new GrammarError(1, 'a grammar is a file of at most 100 kB');
  const source = await platform
    .readFile(path)
    .then((bytes) => normalize(decodeUtf8(bytes, path)))
    .catch((error: unknown) => {
      throw error instanceof EncodingError ? new GrammarError(1, 'the file is not UTF-8') : error;
    });
  return compile(platform, source);
}

export async function compile(platform: Platform, source: string): Promise<UserGrammar> {
  const compiled = await platform.compileGrammar(source, { seconds: SECONDS, megabytes: MEGABYTES }).catch(() => {
    throw new GrammarError(1, `the grammar takes more than ${SECONDS} s or ${MEGABYTES} MB to compile`);
  });
  if ('problem' in compiled) throw new GrammarError(compiled.line, compiled.problem);
  return { source, tables: unpackTables(compiled.tables) };
}
