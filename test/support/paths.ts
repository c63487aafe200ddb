import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';

export const ROOT = resolve(__dirname, '../..');
export const STORE = join(ROOT, 'models');
const SHARED_DATA = resolve(ROOT, '../shared/data');

/** For a test's `skip` option. */
export const withoutSharedData = !existsSync(SHARED_DATA) && 'needs the public test sets in ../shared/data';

export function sharedRows<Row>(name: string): Row[] {
  const lines = gunzipSync(readFileSync(join(SHARED_DATA, `${name}.jsonl.gz`)))
    .toString()
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line));
}
