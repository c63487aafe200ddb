/** What is made of a model's output, with a scripted model. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SEPARATOR, STOP, scripted } from '../support/scripted';

const UNASKED = { trigger: 'automatic' } as const;

/** The file with a cursor, what the model wants to write, and what the cursor becomes (with the closers it replaces). */
const CASES: Record<string, [file: string, scripts: string[], result: string]> = {
  'closers that are there appear once': ['print(max(▸))\n', ['prices))\n'], 'print(max(prices))\n'],
  'a closer too many is masked': ['print(max(▸))\n', ['prices)))\n', 'prices))\n'], 'print(max(prices))\n'],
  'a header goes on past its closer': ['for i in range(▸)', ['10):\n    print(i)\n'], 'for i in range(10):'],
  'an opened bracket is closed': [
    'a = {\n    "b": ▸\n}\n',
    ['{\n        "c": 1,\n    },\n    "d": 2\n'],
    'a = {\n    "b": {\n        "c": 1,\n    },\n}\n',
  ],
  'the lines below are not offered again': [
    'def f(xs):\n    ▸\n    n = len(xs)\n    return n\n',
    ['n = len(xs)\n', 'return n\n', 'xs = list(xs)\n'],
    'def f(xs):\n    xs = list(xs)\n    n = len(xs)\n    return n\n',
  ],
  'a name that ends like the next line stays whole': [
    'a = dict(\n    ▸\n    retry_count=3,\n)\n',
    ['max_retry_count=9,\n'],
    'a = dict(\n    max_retry_count=9,\n    retry_count=3,\n)\n',
  ],
  'a stray space is masked': [
    'def f(w):\n    a = w\n    ▸\n',
    [' return a\n', '    return a\n', 'return a\n'],
    'def f(w):\n    a = w\n    return a\n',
  ],
  'a file with tabs gets tabs': [
    'def f(xs):\n\tfor x in xs:\n\t\t▸\n\treturn None\n',
    ['if x:\n            return x\n    return 0\n'],
    'def f(xs):\n\tfor x in xs:\n\t\tif x:\n\t\t\treturn x\n\treturn None\n',
  ],
  'a stop token ends the text': [
    '# upper-case the ▸\na = 1\n',
    [`word${STOP}next file\n`],
    '# upper-case the word\na = 1\n',
  ],
  'any other control token is masked': [
    '# upper-case the ▸\na = 1\n',
    [`word${SEPARATOR}next\n`, 'word\n'],
    '# upper-case the word\na = 1\n',
  ],
  'the line above is not offered again': [
    'def f(u):\n    check(u)\n    ▸\n    return u\n',
    ['check(u)\n', 'log(u)\n'],
    'def f(u):\n    check(u)\n    log(u)\n    return u\n',
  ],
  'a comment or pass is no suggestion': ['a = 1\n▸\n', ['# note\n', 'pass\n', 'b = 2\n'], 'a = 1\nb = 2\n'],
  'a trailing comment is left off': ['a = ▸\n', ['1  # one\n'], 'a = 1\n'],
  'astral characters before the cursor shift nothing': [
    'b = "🦊𝒳é"; n = len(b.▸)\n',
    ['strip())\n'],
    'b = "🦊𝒳é"; n = len(b.strip())\n',
  ],
  'the middle of a line ends where the rest begins': [
    'f(a, ▸, c)  # note\n',
    ['g(b, 1), c)\n'],
    'f(a, g(b, 1), c)  # note\n',
  ],
  'a line that does not join gives way to one that does': [
    '▸\n    print(x)\n',
    ['x = 1\ny = 2\n', 'for x in y:\n'],
    'for x in y:\n    print(x)\n',
  ],
  'one line is the default': [
    'def f():\n    a = 1\n    ▸\n',
    ['b = 2\n    return b\n'],
    'def f():\n    a = 1\n    b = 2\n',
  ],
  'an empty body gets a block': [
    'def f():\n    ▸\n\nf()\n',
    ['b = 2\n    return b\n\ndef g():\n'],
    'def f():\n    b = 2\n    return b\n\nf()\n',
  ],
  'so does a body that is only a docstring': [
    'def f():\n  """Two."""\n  ▸',
    [`b = 2\n  return b${STOP}`],
    'def f():\n  """Two."""\n  b = 2\n  return b',
  ],
  'and the end of its header': [
    'def f():▸\n',
    ['\n    b = 2\n    return b\nf()\n'],
    'def f():\n    b = 2\n    return b\n',
  ],
  'our own header amid code brings its body': ['▸\nb = 2\n', ['if a:\n    c()\n    d()\n'], 'if a:\n    c()\nb = 2\n'],
  'a statement at the cursor moves down': [
    'def f():\n    ▸return a\n',
    ['a = 1\n'],
    'def f():\n    a = 1\n    return a\n',
  ],
  'a quote that 3.10 cannot reuse is masked': ['f"{a[▸]}"\n', ['"b"]}"\n', `'b']}"\n`], `f"{a['b']}"\n`],
  'an error above and one below do not matter': ['a = = 1\nb = ▸\nc = f(\n', ['22\n'], 'a = = 1\nb = 22\nc = f(\n'],
};

for (const [name, [file, scripts, result]] of Object.entries(CASES)) {
  test(name, async () => assert.equal(await scripted(scripts).accept(file), result));
}

test("the project's version decides what may be written", async () => {
  assert.equal(await scripted(['"b"]}"\n']).accept('f"{a[▸]}"\n', { version: '3.12' }), 'f"{a["b"]}"\n');
});

test('out of budget, the text is cut back to a valid end, and never closed for the model', async () => {
  const tight = { lineTokens: 12, width: 0 };
  assert.equal(await scripted(['f(a) + g(b, c, d)\n'], tight).accept('x = ▸\n'), 'x = f(a) + g\n');
  assert.equal(await scripted(['{"b": 1, "c": 2}\n'], tight).accept('x = ▸\n'), 'no-valid-end');
  assert.equal(await scripted(['first, second, third)\n'], tight).accept('f(▸)\n'), 'no-valid-end');
  assert.equal(await scripted(['one two three four"\n'], tight).accept('x = "▸"\n'), 'no-valid-end');
});

test('a budget that ends inside a character leaves no part of it', async () => {
  assert.equal(await scripted(['语，好的\n'], { lineTokens: 8, width: 0 }).accept('# 问候▸\n'), '# 问候语，\n');
});

test('a short cycle is stopped long before the budget', async () => {
  const { accept, seen } = scripted([`${'a + '.repeat(100)}a\n`], { width: 0 });
  assert.equal(await accept('x = ▸\n'), 'no-valid-end');
  assert.ok(seen.passes < 30);
});

test("unasked, a documented function's body comes whole however unsure, and any other only if it is likely", async () => {
  const doubtful = (end: string, id: string, margin: string) =>
    scripted(
      [...'abcdef'].map((name): [string, number] => [`${name} = 1\n${margin}return ${name}\n${end}`, 1]),
      {},
      id,
    );
  const [python, javascript] = [doubtful(STOP, 'python', '    '), doubtful('}\n', 'javascript', '  ')];
  assert.match(await python.accept('def f():\n    """Gives one."""\n    ▸\n', UNASKED), /\w = 1\n {4}return \w\n$/);
  assert.match(
    await javascript.accept('/** Gives one. */\nfunction f() {\n  ▸\n}\n', UNASKED),
    /\w = 1\n {2}return \w\n}/,
  );
  assert.equal(await python.accept('def f():\n    ▸\n', UNASKED), 'unsure');
  assert.equal(await python.accept('class A:\n    """Holds one."""\n    ▸\n', UNASKED), 'unsure');
  const sure = scripted([`total = 1\n    return total\n${STOP}`]);
  assert.equal(await sure.accept('def f():\n    ▸\n', UNASKED), 'def f():\n    total = 1\n    return total\n');
});

test('the model sees no carriage return, and no tab of indentation', async () => {
  const { accept, seen } = scripted(['n * 2\n']);
  assert.equal(await accept('def f(n):\r\n\treturn ▸\r\n'), 'def f(n):\r\n\treturn n * 2\r\n');
  assert.match(seen.read[0], /^def f\(n\):\n {4}ret/);
});

test('unasked, only what is likely shows', async () => {
  const even = (...texts: string[]) => scripted(texts.map((text): [string, number] => [text, 1]));
  assert.equal(await even('aa\n', 'bb\n', 'cc\n', 'dd\n').accept('x = ▸\n', UNASKED), 'unsure');
  const fields = even(...[...'abcdef'].map((letter) => `shop.${letter.repeat(9)}\n`));
  assert.equal(await fields.accept('shop = 1\nx = ▸\n', UNASKED), 'shop = 1\nx = shop\n');
  const likely = () => scripted([['amount\n', 3], ...[...'bc'].map((name): [string, number] => [`${name}\n`, 0.5])]);
  assert.equal(await likely().accept('amount = 1\nx = ▸\n', UNASKED), 'amount = 1\nx = amount\n');
  assert.equal(await likely().accept('x = ▸\n', UNASKED), 'unsure');
  assert.equal(await even('ab_c\n', 'ab_d\n', 'ab_e\n', 'ab_f\n').accept('x = ▸\n', UNASKED), 'unsure');
  assert.equal(await even('1\n').accept('x = ▸\n', UNASKED), 'unsure');
});

test('some requests are answered without the model, by name', async () => {
  const { accept, seen } = scripted(['a\n']);
  assert.equal(await accept('# because ▸\n', UNASKED), 'in-comment');
  assert.equal(await accept('a = = ▸\n'), 'broken-before-cursor');
  assert.equal(await accept(`a = "${'b'.repeat(10_000)}" + ▸`), 'line-too-long');
  assert.equal(await accept(`${'a = 1\n'.repeat(850_000)}▸`), 'document-too-large');
  assert.equal(seen.prompts.length, 0);
});

test('typing through a suggestion needs no inference, and minds the closers that the editor adds', async () => {
  const { accept, seen } = scripted(['max(a, b) + 10\n']);
  for (const file of ['x = ▸\n', 'x = ma▸\n', 'x = max(▸)\n', 'x = max(a, b)▸\n']) {
    assert.equal(await accept(file, { ...UNASKED, interactive: true }), 'x = max(a, b) + 10\n');
  }
  assert.deepEqual(
    seen.prompts.filter((prompt) => !prompt.includes('\n')),
    ['x = '],
  );
});

test('the final check sees what lies beyond the stretch that the engine gets', async () => {
  const body = '    a = 1\n'.repeat(1000);
  assert.match(await scripted(['if ready:\n', 'try:\n']).accept(`▸\n${body}except E:\n    pass\n`), /^try:\n/);
});

test('without the constraint, the same model breaks the file', async () => {
  assert.equal(await scripted(['a))\n']).accept('f(▸)\n', { constrain: false }), 'f(a))\n');
});

test('a name that the code below lacks is defined, though the model would not think of it', async () => {
  const guesses = (...scripts: string[]) =>
    scripted(['count = 0\n', ...scripts.map((text): [string, number] => [text, 0.01])]);
  assert.equal(
    await guesses('total = 0\n').accept('def f(xs):\n    ▸\n    return total\n'),
    'def f(xs):\n    total = 0\n    return total\n',
  );
  assert.match(
    await guesses('for x in xs:\n').accept('def f(xs):\n    a = 1\n    ▸\n        print(x)\n'),
    /for x in xs:/,
  );
  assert.match(await guesses('total = 0\n').accept('total = 1\ndef f(xs):\n    ▸\n    return total\n'), /count = 0/);
});

test('the text after the cursor ranks the candidates', async () => {
  const scripts = ['a = 1\nprint("a")\n', 'b = 2\nprint("b")\n'];
  assert.equal(await scripted(scripts).accept('▸\nprint("b")\n'), 'b = 2\nprint("b")\n');
});

test('a comment over `pass` is no block', async () => {
  assert.equal(
    await scripted(['# your code here\n    pass\nf()\n', 'return 1\nf()\n']).accept('def f():\n    ▸\n'),
    'def f():\n    return 1\n',
  );
});

test('a module that the code below lacks is imported, and a definition that the user began gets the name', async () => {
  const accept = (file: string, right: string) =>
    scripted(['other\n', 'other:\n', 'other):\n', [right, 0.01]]).accept(file);
  assert.match(await accept('▸\nprint(json.dumps(1))\n', 'import json\n'), /^import json\n/);
  assert.match(await accept('with open("a") as ▸:\n    print(handle)\n', 'handle:\n'), /as handle:/);
  assert.match(await accept('def f(a, ▸):\n    return a + step\n', 'step):\n'), /f\(a, step\):/);
});

test('the code after the cursor is not carried off into another statement', async () => {
  assert.equal(await scripted(['b)\ny = g(a, b)\n', 'c, b)\n']).accept('x = f(a, ▸b)\n'), 'x = f(a, c, b)\n');
  assert.equal(await scripted(['b)\ny = g(a, b)\n']).accept('x = f(a, ▸b)\n'), 'no-valid-end');
});
