/** The final check of generated code, with no model. `npm run bench -- generated-code` is the long run. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Random } from '../../train/random';
import { realFiles, tryHostileCandidates } from '../support/hostile-candidates';

for (const id of ['python', 'javascript', 'typescript']) {
  test(`no hostile draft that is offered harms a ${id} file`, async () => {
    const random = new Random(14);
    const { offered, findings } = await tryHostileCandidates(id, realFiles(id, 10, random), 24, random);
    assert.deepEqual(findings.slice(0, 2), []);
    assert.ok(offered > 30, `${offered} drafts were offered`);
  });
}
