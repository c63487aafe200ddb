/** The share of decoding that goes to the mask and the stop gate, by a sampling profiler, with the prompt already read. */
import { Session } from 'node:inspector/promises';
import { holesIn } from '../test/support/cursors';
import { Random } from '../train/random';
import { corpus } from './corpus';
import { startInProcess } from './in-process';
import { sum } from './report';

const CURSORS = 25;
const CONSTRAINT = /src[\\/](mask[\\/]mask|automaton[\\/](gate|writer)|completion[\\/](pen|ends))\.ts$/;

export default async function maskShare() {
  const { complete } = await startInProcess();
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  const totals = { automatic: { constraint: 0, all: 0 }, manual: { constraint: 0, all: 0 } };
  for (const { before, closers, below } of holesIn(corpus('reported'), CURSORS, new Random(2))) {
    await complete(before, closers + below, {});
    for (const trigger of ['automatic', 'manual'] as const) {
      await session.post('Profiler.start');
      const { engineMs } = await complete(before, closers + below, { options: { trigger } });
      const { nodes, samples, timeDeltas } = (await session.post('Profiler.stop')).profile;
      const inside = new Set<number>();
      // Parents come before their children.
      for (const { id, callFrame, children = [] } of nodes) {
        if (inside.has(id) || CONSTRAINT.test(callFrame.url)) [id, ...children].forEach((node) => inside.add(node));
      }
      totals[trigger].constraint += sum(timeDeltas!.filter((_, index) => inside.has(samples![index]))) / 1000;
      totals[trigger].all += engineMs;
    }
  }
  console.table(
    Object.entries(totals).map(([trigger, { constraint, all }]) => ({
      trigger,
      'mean decoding, ms': Math.round(all / CURSORS),
      'mask and stop gate': `${((100 * constraint) / all).toFixed(1)}%`,
    })),
  );
}
