/** How a completion and a background job share the model's passes. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { PassScheduler, type Lane } from '../../src/service/engine/passes';

/** The order of the passes, by their lanes' first letters, when a completion comes after the background's first. */
async function order(background: number, foreground: number) {
  const scheduler = new PassScheduler();
  let log = '';
  let running = 0;
  async function job(lane: Lane, passes: number) {
    for (let count = 0; count < passes; count++) {
      await setImmediate();
      await scheduler.run(lane, async () => {
        assert.equal(++running, 1);
        log += lane[0];
        await setImmediate();
        running--;
      });
    }
  }
  const writing = job('background', background);
  while (!log) await setImmediate();
  await Promise.all([scheduler.preempt(() => job('foreground', foreground)), writing]);
  return log;
}

test('a completion pauses the background, which then goes on where it was', async () => {
  assert.equal(await order(4, 5), 'bfffffbbb');
});

test('a completion that goes on and on does not starve the background', async () => {
  assert.match(await order(4, 40), /^(bf{8,10}){3}bf+$/);
});
