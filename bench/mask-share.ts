/** The share of decoding that goes to the mask and the stop gate, and to the learned head, by a sampling profiler, with the prompt already read. */
import { Session } from 'node:inspector/promises';
import { holesIn } from '../test/support/cursors';
import { Random } from '../train/random';
import { corpus } from './corpus';
import { startInProcess } from './in-process';
import { sum } from './report';

const CURSORS = 25;
const CONSTRAINT = /src[\\/](mask[\\/]mask|automaton[\\/](gate|writer)|completion[\\/](pen|ends))\.ts$/;
/** With the further tokens that the mask must try for it. */
const HEAD = /src[\\/]decoding[\\/]steering\.ts$/;

const CASES = [
  ['mask and stop gate', CONSTRAINT, { trigger: 'automatic' }],
  ['mask and stop gate', CONSTRAINT, { trigger: 'manual' }],
  ['learned head', HEAD, { trigger: 'automatic', learned: true }],
  ['learned head', HEAD, { trigger: 'manual', learned: true }],
] as const;

export default async function maskShare() {
  const { complete } = await startInProcess();
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  const totals = CASES.map(() => ({ own: 0, all: 0 }));
  for (const { before, closers, below } of holesIn(corpus('reported'), CURSORS, new Random(2))) {
    await complete(before, closers + below, {});
    for (const [row, [, files, options]] of CASES.entries()) {
      await session.post('Profiler.start');
      const { engineMs } = await complete(before, closers + below, { options });
      const { nodes, samples, timeDeltas } = (await session.post('Profiler.stop')).profile;
      const inside = new Set<number>();
      // Parents come before their children.
      for (const { id, callFrame, children = [] } of nodes) {
        if (inside.has(id) || files.test(callFrame.url)) [id, ...children].forEach((node) => inside.add(node));
      }
      totals[row].own += sum(timeDeltas!.filter((_, index) => inside.has(samples![index]))) / 1000;
      totals[row].all += engineMs;
    }
  }
  console.table(
    totals.map(({ own, all }, row) => ({
      part: CASES[row][0],
      trigger: CASES[row][2].trigger,
      'mean decoding, ms': Math.round(all / CURSORS),
      share: `${((100 * own) / all).toFixed(1)}%`,
    })),
  );
}
