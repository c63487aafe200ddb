/** Where an unasked suggestion ends, and when it shows, with a scripted model. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bestEnd } from '../../src/completion/savings';
import { scripted } from '../support/scripted';

const UNASKED = { trigger: 'automatic' } as const;

/** A model that is sure of `start`, and has no idea what follows it. */
const sureOf = (start: string, id = 'python') =>
  scripted(
    [...'abcdefgh'].map((letter): [string, number] => [`${start}${letter.repeat(5)}\n`, 1]),
    {},
    id,
  );

const ENDS: Record<string, [id: string, file: string, start: string, result: string]> = {
  'inside a call': ['python', 'import json\ntext = ▸\n', 'json.dumps(', 'import json\ntext = json.dumps(▸)\n'],
  'inside a string in a call': ['python', '▸\n', 'raise ValueError("no such ', 'raise ValueError("no such▸")\n'],
  'inside a field of an f-string': ['python', 'a = 1\n▸\n', 'print(f"got {a.', 'a = 1\nprint(f"got {a▸}")\n'],
  'not inside a triple quote': ['python', 'text = ▸\n', 'dedent("""', 'text = dedent(▸)\n'],
  "before the user's own closer": ['python', 'first = 1\nprint(▸)\n', 'first, ', 'first = 1\nprint(first,)\n'],
  "past the user's own closer": [
    'python',
    'text = 1\nlen(▸)\n',
    'text).bit_length(',
    'text = 1\nlen(text).bit_length(▸)\n',
  ],
  'where the user has no closer': ['python', 'first = 1\nprint(▸\n', 'first, ', 'first = 1\nprint(first,▸)\n'],
  'in a list of many lines': ['python', 'a = ▸\n', 'dict(\n    width=80,\n    ', 'a = dict(\n    width=80,▸\n)\n'],
  'after as many lines as are sure': ['python', '▸\n', 'import os\nimport re\n', 'import os\nimport re\n'],
  'in a template': ['typescript', 'let a;\n▸\n', 'console.log(`got ${a.', 'let a;\nconsole.log(`got ${a▸}`)\n'],
  'in a block': ['typescript', 'let ready;\n▸\n', 'if (!ready) {\n  ', 'let ready;\nif (!ready) {▸}\n'],
  'before a semicolon': ['typescript', 'let a = ▸;\n', 'Math.max(', 'let a = Math.max(▸);\n'],
  'before a statement, which moves down': [
    'python',
    'def f():\n    ▸return 1\n',
    'print(',
    'def f():\n    print(▸)\n    return 1\n',
  ],
};

for (const [name, [id, file, start, result]] of Object.entries(ENDS)) {
  test(`a suggestion ends ${name}`, async () => assert.equal(await sureOf(start, id).accept(file, UNASKED), result));
}

test('nothing shows if closers alone do not make the file whole', async () => {
  assert.equal(await sureOf('isinstance(').accept('if ▸\n', UNASKED), 'unsure');
  assert.equal(await sureOf('"height": ').accept('a = {"width": 1, ▸}\n', UNASKED), 'unsure');
});

test('the end of the line is not written twice', async () => {
  assert.equal(await scripted(['Math.PI);\n'], {}, 'typescript').accept('String(▸);\n', UNASKED), 'String(Math.PI);\n');
});

test('a doubtful end is left for the next suggestion, and a sure one is not', () => {
  const endOf = (last: number) =>
    bestEnd(
      [
        { keys: 12, chance: 0.95 },
        { keys: 20, chance: last },
      ],
      { wrong: 5, tab: 1, least: 0 },
    )?.keys;
  assert.deepEqual([endOf(0.94), endOf(0.7)], [20, 12]);
  assert.equal(bestEnd([{ keys: 3, chance: 0.5 }], { wrong: 5, tab: 1, least: 0 }), null);
});

test('eagerness moves the threshold', async () => {
  const shownAt = async (eagerness: 'quiet' | 'balanced' | 'eager') => {
    let count = 0;
    for (const weight of [0.3, 0.5, 0.8, 1.2, 2, 4, 8]) {
      const others = [...'bcdefghi'].map((letter): [string, number] => [`${letter}\n`, 1 / 8]);
      const model = scripted([['amount\n', weight], ...others]);
      count += Number((await model.accept('amount = 1\nx = ▸\n', { ...UNASKED, eagerness })) !== 'unsure');
    }
    return count;
  };
  const [quiet, balanced, eager] = [await shownAt('quiet'), await shownAt('balanced'), await shownAt('eager')];
  assert.ok(quiet < balanced && balanced < eager, `${quiet} ${balanced} ${eager}`);
});

test('what was typed past is not shown again', async () => {
  const line = 'total = prices.count(None) + 10';
  const model = scripted([], {}, 'python', null, [`prices = []\n${line}\n`]);
  const shown = [];
  for (const typed of ['', 'tot', 'total =', 'total = prices', 'total = prices.', 'total = prices.count'])
    shown.push((await model.accept(`prices = []\n${typed}▸\n`, UNASKED)).includes(line));
  assert.deepEqual(shown, [true, true, false, false, false, false]);
});
