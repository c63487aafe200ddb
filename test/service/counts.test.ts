/** What counts as offered and as accepted. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NO_COUNTS, Offers, added } from '../../src/service/counts';

/** A step is `tab`, or how an answer came and its place: `new 1`, `cached 1` or `none 1`. */
function counted(steps: string) {
  const offers = new Offers();
  const sums = [0, 0];
  for (const [kind, place] of steps.split(', ').map((step) => step.split(' '))) {
    const shown = kind === 'none' ? { reason: 'unsure' as const } : { edits: [{ text: 'a', replace: 0 }] };
    const more =
      kind === 'tab' ? offers.accepted(1) : offers.answered({ ...shown, fresh: kind !== 'cached' }, place, 5);
    sums[0] += more?.offered ?? 0;
    sums[1] += more?.accepted ?? 0;
  }
  return sums;
}

test('typing through a suggestion, accepting its words and cycling are one offer', () => {
  assert.deepEqual(counted('new 1, cached 2, cached 3, tab'), [1, 1]);
  assert.deepEqual(counted('new 1, new 1, cached 1, tab'), [1, 1]);
  assert.deepEqual(counted('new 1, cached 2, new 2, tab'), [1, 1]);
});

test('a suggestion that shows again after it was accepted is a new offer, and silence is none', () => {
  assert.deepEqual(counted('new 1, tab, cached 2, tab, cached 3'), [3, 2]);
  assert.deepEqual(counted('none 1, new 2, none 3, new 4'), [2, 0]);
});

test("an offer that another window's counts wrote over still counts once it is accepted", () => {
  assert.equal(added(NO_COUNTS, { accepted: 1 }).offered, 1);
});
