/** The model's words, and what is made of them. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { JobQueue } from '../src/engine/queue';
import { absentFrom } from '../src/secot/claims';
import { docstringEdit } from '../src/workspace/docstring';
import { narrate, subjectOf } from '../src/workspace/narrator';
import { OpenDocument } from '../src/workspace/open-document';
import { WordStore } from '../src/workspace/word-store';
import { python } from './support/automaton';
import { explained } from './support/flow';
import { compiles } from './support/python';
import { scriptedEngine } from './support/scripted-writer';

const { signal } = new AbortController();
const MEAN =
  'def mean(xs):\n    """Average, see old_mean."""\n    # no loop in my_notes\n    return sum(xs) / len(xs)\n';
const subject = async (text: string) => subjectOf(new OpenDocument(python, text), await explained(text));

test('a sentence may name only what the code has', () => {
  const facts = {
    name: 'decorator.mean',
    code: 'def mean(xs): return sum(xs) / len(xs)',
    docstring: 'Of NumPy arrays.',
    constructs: ['return' as const],
  };
  const absent = {
    'It loops over `xs`.': 'loops',
    'It uses a list comprehension.': 'comprehension',
    'It calls itself recursively.': 'recurs',
    'It raises an error if there is none.': 'raises',
    'It divides `total` by the count.': 'total',
    'It calls statistics.fmean on it.': 'statistics',
    'It gives the running_total.': 'running_total',
    'It uses the math module.': 'math',
    'It asks Redis.': 'Redis',
    'It rounds to 2 places.': '2',
    'It prints the mean.': 'prints',
    'It gives `len(xs) / sum(xs)`.': 'len(xs) / sum(xs)',
    'It has a decorator.': 'decorator',
    "It returns the sum of an iterable's items over `len(xs)`, or None.": null,
  };
  for (const [sentence, word] of Object.entries(absent)) assert.equal(absentFrom(facts, sentence), word, sentence);
});

test('a summary that fails the checks, or only says the name, gives way to the next', async () => {
  const failing = [
    ' loops over the numbers.\n',
    ' is like old_mean but quick.\n',
    ' keeps my_notes in order.\n',
    ' returns the mean.\n',
    ' compares each with the one before.\n',
    ' has the following keys:\n',
  ];
  const prompts: string[] = [];
  const engine = scriptedEngine(
    (prompt) =>
      prompt.endsWith('Summary: It') ? [...failing, ' divides the total by the count. More'] : [' a while loop.\n'],
    prompts,
  );
  const words = await narrate(engine, await subject(MEAN), signal);
  assert.deepEqual(words, {
    summaries: [{ first: 0, last: 3, text: 'It divides the total by the count.' }],
    purposes: {},
  });
  assert.match(
    prompts[0],
    /Requirement: Average, see old_mean\.\n\n```python\ndef mean\(xs\):\n[^]*len\(xs\)\n```\nSummary: It$/,
  );
});

test('a long function is told in parts that cover it', async () => {
  const text = `def f(a):\n${Array.from({ length: 300 }, (_, index) => `    a = a * ${index} + len(str(a))\n`).join('')}`;
  const prompts: string[] = [];
  const { summaries } = await narrate(
    scriptedEngine([' grows a number step by step.\n'], prompts),
    await subject(text),
    signal,
  );
  assert.ok(
    summaries.length > 2 && summaries.every(({ first }, index) => first === (summaries[index - 1]?.last ?? -1) + 1),
  );
  assert.equal(summaries.at(-1)!.last, 300);
  assert.ok(prompts.every((prompt) => prompt.length < 6000 && prompt.includes('def f(a):')));
});

test('the top level is told without the bodies of its functions', async () => {
  const prompts: string[] = [];
  await narrate(
    scriptedEngine([' starts the whole program.\n'], prompts),
    await subject('x = 1\ndef f():\n    return inner\nf()\n'),
    signal,
  );
  assert.match(prompts[0], /```python\nx = 1\ndef f\(\):\n\nf\(\)\n```\nSummary: It$/);
});

test('words are kept by the text, and are stale after an edit', async () => {
  const states: string[] = [];
  const first = await subject(MEAN);
  const store = new WordStore(() => states.push(store.find(first, 'a.py').state));
  await store.write(scriptedEngine([' divides the total by the count.\n']), first, 'a.py');
  assert.deepEqual([states[0], states.at(-1)], ['writing', 'written']);
  const stateOf = async (text: string, line = 1) =>
    store.find(subjectOf(new OpenDocument(python, text), await explained(text, line)), 'a.py').state;
  assert.deepEqual(
    [await stateOf(`\n\n${MEAN}`, 3), await stateOf(MEAN.replace('/', '//')), await stateOf('def g(): pass\n')],
    ['written', 'stale', 'none'],
  );
});

test('an urgent job takes over at the next step of one that can wait, which then starts again', async () => {
  const queue = new JobQueue();
  const log: string[] = [];
  const job = (name: string) => async (turn: AbortSignal) => {
    for (const step of [1, 2, 3]) {
      await setImmediate();
      turn.throwIfAborted();
      log.push(name + step);
    }
  };
  const words = queue.add('can wait', signal, job('w'));
  while (log.length === 0) await setImmediate();
  await Promise.all([queue.add('urgent', signal, job('c')), words]);
  assert.equal(log.join(' '), 'w1 c1 c2 c3 w1 w2 w3');
});

test('a summary becomes a docstring that compiles, and tells what it would replace', async () => {
  async function inserted(text: string, summary: string) {
    const open = new OpenDocument(python, text);
    const edit = docstringEdit(open, await explained(text), [summary]);
    if (edit) open.edit(edit.from, edit.to, edit.text);
    return edit && { file: open.lines().join('\n'), replaced: edit.replaced };
  }
  assert.deepEqual(await inserted('@d\ndef f(a,\n      b):\n\treturn a\n', 'It gives a.'), {
    file: '@d\ndef f(a,\n      b):\n\t"""Gives a."""\n\treturn a\n',
    replaced: null,
  });
  assert.deepEqual(await inserted('def f():\n  """Old\n  one."""  # keep\n  g()\n', 'It is new.'), {
    file: 'def f():\n  """Is new."""  # keep\n  g()\n',
    replaced: '"""Old\n  one."""  # keep',
  });
  assert.equal(await inserted('def f(): return 1\n', 'It gives one.'), null);
  const awkward = ['It ends """ early.', 'It has \\N and \\', 'It says "hi"', `It is ${'very '.repeat(40)}long.`];
  const files = await Promise.all(
    awkward.map(async (summary) => (await inserted('def f():\n    g()\n', summary))!.file),
  );
  assert.deepEqual(compiles(files), [true, true, true, true]);
});
