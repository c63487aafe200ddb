import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { ROOT } from '../test/support/paths';

export function cachePath(name: string) {
  const folder = join(ROOT, '.cache', 'bench');
  mkdirSync(folder, { recursive: true });
  return join(folder, name);
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]) => sum(values) / values.length;
export const percent = (part: number, whole: number, digits = 1) =>
  `${((100 * part) / whole).toFixed(digits)}% (${part}/${whole})`;

/** With its 95% Wilson interval. */
export function interval(share: number, count: number) {
  const spread = 1.96 ** 2 / count;
  const half = Math.sqrt(spread * share * (1 - share) + spread ** 2 / 4);
  const [low, high] = [-half, half].map((side) => ((100 * (share + spread / 2 + side)) / (1 + spread)).toFixed(0));
  return `${(100 * share).toFixed(1)}% (${low}–${high})`;
}

export function quantile(values: number[], fraction: number) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))];
}

/** Keeps each result in `.cache/bench/NAME.jsonl`, so that a stopped run goes on where it was. */
export async function resumable<Task, Result>(name: string, tasks: Task[], run: (task: Task) => Promise<Result>) {
  const path = cachePath(`${name}.jsonl`);
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').filter(Boolean) : [];
  const results: Result[] = lines.slice(0, tasks.length).map((line) => JSON.parse(line));
  if (results.length) console.error(`${name}: ${results.length} results taken from ${path}`);
  for (const task of tasks.slice(results.length)) {
    results.push(await run(task));
    appendFileSync(path, `${JSON.stringify(results.at(-1))}\n`);
    if (results.length % 50 === 0) console.error(`${name}: ${results.length} of ${tasks.length}`);
  }
  return results;
}

/** After a full collection. */
export function heapMegabytes() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  return process.memoryUsage().heapUsed / 1e6;
}

export const residentMegabytes = (pid?: number) =>
  Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) * 1.024e-3;

export async function timed(work: () => unknown) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
