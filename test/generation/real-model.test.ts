/** `generate` and `explain` in the built command line with the real model, judged by CPython. */
import assert from 'node:assert/strict';
import { after as afterAll, test } from 'node:test';
import { applied, startBatch } from '../support/batch';
import { temporaryFolder } from '../support/folders';
import { passes } from '../support/python';

const batch = startBatch();
afterAll(batch.close);

async function generated(before: string, after: string, more = {}) {
  const answer = await batch.ask({ op: 'generate', before, after, analysis: false, ...more });
  assert.ok(answer.text, JSON.stringify(answer));
  const imported = answer.imports.reduceRight(
    (text, one) => text.slice(0, one.offset) + one.text + text.slice(one.offset),
    before,
  );
  return { ...answer, file: applied(imported, after, answer) };
}

test('a body gets its code, its import and its analysis, in a file as it was saved', async () => {
  const before = '\uFEFF"""Größen."""\r\ndef root(x):\r\n\t"""Return the square root of x, with math.sqrt."""';
  const { file, analysis } = await generated(before, '', { analysis: true });
  assert.match(file, /^\uFEFF"""Größen."""\r\n\r\nimport math\r\ndef root/);
  assert.doesNotMatch(file, /^ |[^\r]\n/m);
  assert.deepEqual(passes([`${file.slice(1)}\nassert root(9) == 3`]), [true]);
  assert.match(analysis.dataFlow, /`x` is a parameter/);
  assert.match(analysis.controlFlow, /returns/);
});

test('a method uses the fields of its class, from a cursor within the comment', async () => {
  const before = 'class Stack:\n    def __init__(self):\n        self.entries = []\n\n    # Return how many';
  const { file } = await generated(before, ' entries there are.\n');
  assert.match(file, /# Return how many entries there are\.\n {4}def \w+\(self\):[^]*len\(self\.entries\)/);
});

test('with no comment there is no code, and the reason has a name', async () => {
  const { text, reason } = await batch.ask({ op: 'generate', before: 'x = 1', after: '\n' });
  assert.deepEqual([text, reason], [null, 'no-requirement']);
  assert.match(
    (await batch.ask({ op: 'generate', before: '# One.', strategy: 'best' })).error,
    /"strategy" must be one of/,
  );
});

test('explain needs no model without words, and refuses a line that is not there', async (context) => {
  const bare = startBatch('--model', temporaryFolder(), '--models', temporaryFolder());
  context.after(bare.close);
  const text = '\uFEFFdef f(a):\r\n\tif a:\r\n\t\treturn a';
  const { control, data } = await bare.ask({ op: 'explain', text, line: 1, words: false });
  assert.deepEqual(
    control.nodes.map(({ kind, line }) => [kind, line]),
    [
      ['entry', undefined],
      ['if', 2],
      ['return', 3],
      ['exit', undefined],
    ],
  );
  assert.deepEqual(control.edges[1], { from: 1, to: 2, label: 'true' });
  assert.deepEqual(
    data,
    [2, 3].map((used) => ({ name: 'a', defined: 1, used })),
  );
  assert.match((await bare.ask({ op: 'explain', text, line: 9, words: false })).error, /no line 9/);
  assert.equal((await bare.ask({ op: 'explain', text: '', line: 1, words: false })).control.nodes.length, 2);
});
