/** A requirement's examples: how they are read, what they force, and the sandbox in which they run. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { exampleCallsIn } from '../../src/generation/examples/calls';
import { mayHaveSignature } from '../../src/generation/examples/signature';
import { analyzerClient } from '../../src/service/analyzer-client';
import { languages } from '../support/automaton';
import { platform } from '../support/platform';
import { generationAt, scriptedEngine } from '../support/scripted-writer';

const threads = analyzerClient(platform);
after(() => threads.stop());

const read = (text: string, own: string | null = null) =>
  exampleCallsIn(text, own, (name) => ['len', 'set', 'print', 'helper'].includes(name)).map(
    ({ name, arguments: values, around, expected }) =>
      `${around[0]}${name}(${values.join('|')})${around[1]} = ${expected}`,
  );

test('an example is read however it is worded', () => {
  for (const text of [
    '>>> add(1, [2, ")"])\n3',
    'assert add(1, [2, ")"]) == 3',
    'assert add(1, [2, ")"])==3, "why"  # note',
    'assert 3 == add(1, [2, ")"])',
    'console.assert(add(1, [2, ")"]) === 3);',
    'expect(add(1, [2, ")"])).toEqual(3)',
    'self.assertEqual(add(1, [2, ")"]), 3)',
    'print(add(1, [2, ")"]))  # 3',
    ...[
      '==',
      '=>',
      '==>',
      '->',
      '➞',
      '→',
      '=',
      '# returns',
      '// =>',
      'returns',
      'should return',
      'is',
      'must be equal to',
    ].map((link) => `Add them. For example, add(1, [2, ")"]) ${link} 3.`),
    'So `add(1, [2, ")"])` gives `3`.',
  ])
    assert.deepEqual(read(text), ['add(1|[2, ")"]) = 3'], text);
  assert.deepEqual(read('assert set(f(1)) == set((1, 2))'), ['set(f(1)) = set((1, 2))']);
  assert.deepEqual(read('assert math.isclose(f(1), 2.5)'), ['math.isclose(f(1), 2.5) = null']);
  assert.deepEqual(read('Input: a = [1], b = "x"\nOutput: True', 'f'), ['null([1]|"x") = True']);
  assert.deepEqual(read('For n = 3 the output should be 6.', 'f'), ['null(3) = 6']);
  assert.deepEqual(read('Write clamp(x, low, high), which limits x.'), ['clamp(x|low|high) = undefined']);
  assert.deepEqual(read('>>> f(0)\nTraceback (most recent call last):', 'f'), ['f(0) = undefined']);
});

test('a mention of another function is no example', () => {
  for (const text of [
    'Call send(user) for each user.',
    'helper(1) gives 2, so use it.',
    'It takes O(n) time.',
    'Remove the item(s), 2 at most.',
    'f(1',
  ])
    assert.deepEqual(read(text), [], text);
});

test('a header must have as many parameters as the example has arguments', () => {
  const allows = (code: string) => mayHaveSignature(code, { name: 'f', arity: 2 });
  for (const code of [
    'def f(',
    'def f(a, ',
    'def f(a, b=(1, 2)):',
    'def f(*all)',
    'function f(a: Map<K, V>, b: () => void) {',
  ])
    assert.ok(allows(code), code);
  for (const code of ['def f()', 'def f(a)', 'def f(a, b,', 'function f(a: Map<K, V>)']) assert.ok(!allows(code), code);
});

test('the example fixes the name, and the candidate that passes it wins', async () => {
  const { attempt } = generationAt('# Add them.\n# assert add_Two(1, 2) == 3▸\n');
  const file = await attempt(
    scriptedEngine(['nums):\n    return sum(nums)\n', 'a, b):\n    return a - b\n', 'a, b):\n    return a + b\n']),
  );
  assert.match(file, /def add_Two\(a, b\):\n {4}return a \+ b/);
});

test('code that fails its example says so, and may use the rest of its file', async () => {
  const source =
    'import math\nBASE = math.floor(10.5)\nraise SystemExit\n\n\ndef f(a):\n    """Add the base.\n    >>> f(1)\n    11\n    """▸\n';
  const script = 'const BASE: number = 10;\n/** Add the base: f(1) is 11. */\nexport function f(a: number) {▸\n}\n';
  for (const [text, language, body] of [
    [source, 'python', '    return a - BASE\n'],
    [script, 'typescript', '    return a - BASE;\n}'],
  ]) {
    const { attempt, generation } = generationAt(text, {}, languages.rich(language));
    await attempt(scriptedEngine([body]));
    assert.deepEqual((await generation.offer(generation.tries[0])).proposal.notes, [
      'Fails an example: f(1) gives -9, not 11',
    ]);
  }
});

test('the sandbox has no files, network or processes, and ends what runs or grows for ever', async () => {
  const verdict = async (language: string, program: string) =>
    (await threads.runTrial(language, { program, expression: 'f()', expected: '1' })).verdict;
  for (const body of [
    'while True: pass',
    'return len(open("package.json").read()) and 1',
    'import os; return 1 + os.system("true")',
  ])
    assert.notEqual(await verdict('python', `def f():\n    ${body}`), 'right', body);
  assert.equal(await verdict('python', 'def f():\n    return f()'), 'raises');
  assert.equal(await verdict('python', 'from typing import List\ndef f() -> List[int]:\n    return 1'), 'right');
  for (const body of ['for (;;);', 'const all = []; for (;;) all.push(new Uint8Array(1e8));', 'return f();'])
    assert.notEqual(await verdict('javascript', `function f() { ${body} }`), 'right', body);
  const holding = (count: number) =>
    `const f = () => Number(Array.from({ length: ${count} }, () => new Uint8Array(2e7)).length > 0)`;
  assert.notEqual(await verdict('javascript', holding(14)), 'right');
  assert.equal(await verdict('javascript', holding(1)), 'right');
  const names = 'typeof require + typeof process + typeof fetch + typeof WebAssembly + typeof std + typeof os';
  assert.equal(await verdict('javascript', `const f = () => Number(${names} === 'undefined'.repeat(6))`), 'right');
});
