/** Placeholders, and where generated code and its imports go, with a scripted model. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { languages } from '../support/automaton';
import { generationAt, scriptedEngine } from '../support/scripted-writer';

const END = '\n```\nData flow:';

async function written(id: string, marked: string, script: string, options = {}) {
  const { attempt, generation } = generationAt(marked, { candidates: 1, ...options }, languages.rich(id));
  const file = await attempt(scriptedEngine([script + END]));
  const offered = generation.tries.length ? await generation.offer(generation.tries[0]) : null;
  return { file, notes: offered?.proposal.notes };
}

async function assertFiles(id: string, script: string, rows: [marked: string, file: string][], options = {}) {
  for (const [marked, file] of rows) assert.equal((await written(id, marked, script, options)).file, file, marked);
}

const HEAD = 'def f(r):\n    """Double it."""';
const CODE = '\n    return 2 * r';

test('only the placeholder is removed from a Python stub', () =>
  assertFiles('python', '    return 2 * r', [
    [`${HEAD}▸\n    raise NotImplementedError(); audit(r)\n`, `${HEAD}${CODE}\n    audit(r)\n`],
    [`${HEAD}▸\n    raise NotImplementedError("#1")  # Ask Ada.\n`, `${HEAD}${CODE}\n    # Ask Ada.\n`],
    [`${HEAD}▸\n    raise NotImplementedError(\n        "later"\n    )\nx = 1\n`, `${HEAD}${CODE}\nx = 1\n`],
    [`${HEAD}▸\n    raise NotImplementedError(  # Ask Ada.\n    )\n`, `${HEAD}${CODE}\n    # Ask Ada.\n`],
    [`${HEAD}; pass▸\n`, `${HEAD};${CODE}\n`],
    ['# Double it.▸\ndef f(r): ...\n', `# Double it.\ndef f(r):${CODE}\n`],
    ['def f(r): pass  # Double it.▸\n', `def f(r):  # Double it.${CODE}\n`],
    [`${HEAD}▸\n    pass; audit(r)\n`, 'no-requirement'],
    [`${HEAD}▸\n    raise NotImplementedError(r) if r else audit(r)\n`, 'no-requirement'],
  ]));

test('only the placeholder is removed from a JavaScript or TypeScript stub', async () => {
  const head = '// Double it.\nfunction f(r) {';
  const done = `${head}\n  return 2 * r;\n`;
  const stub = (body: string) => `${head.replace('.', '.▸')}${body}}\n`;
  for (const id of ['javascript', 'typescript']) {
    await assertFiles(
      id,
      '    return 2 * r;\n}',
      [
        [stub('\n  throw new Error("Not implemented"); audit(r);\n'), `${done}  audit(r);\n}\n`],
        [stub('\n  throw new Error(\n    `TODO: ${r}`,\n  )\n'), `${done}}\n`],
        [stub(' throw new Error("f is not implemented") '), `${done}}\n`],
        [stub('\n  // see https://x.test/todo\n'), `${done}  // see https://x.test/todo\n}\n`],
        [stub(' /* Ask Ada. */ '), `${head} /* Ask Ada. */\n  return 2 * r;\n}\n`],
      ],
      { indent: '  ' },
    );
    const own = 'function g(r) {\n  // Double it.▸\n  throw new Error("todo list is full");\n}\n';
    assert.match((await written(id, own, '    r *= 2;\n}')).file, /r \*= 2;\n {2}throw new Error\("todo list/);
  }
});

test('in Go, Java, Rust and C#, a placeholder is one call whose name or message says so', () => {
  const kinds = (id: string, ...statements: string[]) =>
    statements.map((one) => languages.rich(id).writing.treeOf(one)!.statements[0].kind === 'placeholder');
  assert.deepEqual(kinds('go', 'panic("TODO: a (b")', 'panic("todo list is empty: " + g())'), [true, false]);
  assert.deepEqual(kinds('rust', 'todo!(\n  "a"\n)', 'todo!().g(h())', 'panic!("not implemented")'), [
    true,
    false,
    true,
  ]);
  assert.deepEqual(
    kinds(
      'java',
      'throw new RuntimeException(\n"Not implemented");',
      'throw new UnsupportedOperationException("read-only");',
    ),
    [true, false],
  );
  assert.deepEqual(kinds('csharp', 'throw new NotImplementedException(nameof(A));', 'throw new A(b);'), [true, false]);
});

test('where no one sees a preview, a placeholder stays', async () => {
  const options = { keepsPlaceholders: true };
  await assertFiles(
    'python',
    '    return 2 * r',
    [['# Double it.▸\ndef f(r): ...\n', `# Double it.\ndef f(r):${CODE}\n    ...\n`]],
    options,
  );
});

test('words in a comment or a string do not make code a placeholder', async () => {
  const lines = {
    javascript: ['// see https://x.test/todo', 'log("// TODO");', '// Fill each placeholder in.', '// TODO: cache it.'],
    python: ['# see https://x.test/todo', 'print("# your code here")', '# Add the todo.'],
  };
  for (const line of lines.javascript)
    assert.match(
      (await written('javascript', '// Double it.▸\nfunction f(r) {}\n', `    ${line}\n    return 2 * r;\n}`)).file,
      /2 \* r/,
      line,
    );
  for (const line of lines.python)
    assert.match((await written('python', `${HEAD}▸\n`, `    ${line}${CODE}`)).file, /2 \* r/, line);
  assert.equal(
    (await written('python', `${HEAD}▸\n`, `    # Your code goes here.${CODE}`)).file,
    'it is only a placeholder',
  );
});

test('the notes are of the file without its placeholder', async () => {
  for (const keepsPlaceholders of [false, true]) {
    const notes = async (id: string, marked: string, script: string) =>
      (await written(id, marked, script, { keepsPlaceholders })).notes;
    for (const stub of ['▸\n    pass', '\n    pass▸', '▸\n    raise NotImplementedError'])
      assert.deepEqual(
        await notes('python', `def f(r):\n    """Return twice r."""${stub}\n`, '    return 2 * r'),
        [],
        stub,
      );
    const thrower = '// Return twice r.▸\nfunction f(r) {\n  throw new Error("TODO");\n}\n';
    assert.deepEqual(await notes('typescript', thrower, '    return 2 * r;\n}'), []);
    assert.deepEqual(await notes('typescript', thrower, '    if (r) return 2;\n}'), ['A path returns nothing']);
  }
});

test('imports go below what must stay first, and above the comment', async () => {
  const script = ' read(a) {\n    return fs.readFileSync(a);\n}';
  const asked = '// a function that reads a file';
  const [required, code] = [
    "const fs = require('node:fs');",
    '\nfunction read(a) {\n    return fs.readFileSync(a);\n}',
  ];
  const tops = [
    '#!/usr/bin/env node\n',
    '// @ts-check\n',
    '/* eslint-disable */\n',
    '/*\n * Copyright 2020 Ada\n */\n',
    '// SPDX-License-Identifier: MIT\n',
  ];
  await assertFiles('javascript', script, [
    ...tops.map((top): [string, string] => [`${top}${asked}▸`, `${top}${required}\n\n${asked}${code}`]),
    [
      `#!/bin/node\n'use a'; // A.\n"use b"\n${asked}▸`,
      `#!/bin/node\n'use a'; // A.\n"use b"\n${required}\n${asked}${code}`,
    ],
    [`${asked}▸\n'use strict';\n`, `${asked}\n'use strict';\n${required}${code}\n`],
    [`${asked}▸\n// @ts-expect-error\ng();\n`, `${required}\n\n${asked}${code}\n\n// @ts-expect-error\ng();\n`],
  ]);
  const continued = "const a = require('a')\n// B.\n.b\n";
  const inComment = '/*\nThe import.meta of it.\n */\nmodule.exports = 1;\n';
  assert.ok((await written('javascript', `${continued}${asked}▸`, script)).file.includes(continued));
  assert.ok((await written('javascript', `${inComment}${asked}▸`, script)).file.includes(required));
  assert.match((await written('javascript', `${asked}▸`, script, { path: 'a.mjs' })).file, /^import \* as fs/);

  const root = '# Give the root.\ndef root(x):\n    return math.sqrt(x)';
  const long = `"""Doc.\n${'More.\n'.repeat(300)}"""\n`;
  await assertFiles('python', ' root(x):\n    return math.sqrt(x)', [
    [
      '#!/bin/python\n# coding: latin-1\n# Give the root.▸',
      `#!/bin/python\n# coding: latin-1\nimport math\n\n\n${root}`,
    ],
    [
      'from __future__ import annotations\n# Give the root.▸',
      `from __future__ import annotations\nimport math\n${root}`,
    ],
    [`${long}# Give the root.▸`, `${long}\nimport math\n${root}`],
  ]);
});

test('no code goes into the middle of a statement', () =>
  assertFiles('javascript', 'b();', [
    ['if (a) c()  // Call b.▸\nelse d()\n', 'no-place'],
    ['let a = c\n// Call b.▸\n(d)\n', 'no-place'],
    ['const o = {\n  // Call b.▸\n  a: 1,\n  m() {\n    c();\n  },\n};\n', 'no-place'],
  ]));

test("a string of our own model's keeps its white space", async () => {
  const text = '"""a\nb\n    c\n"""';
  await assertFiles('python', `    return ${text}`, [
    ['def f():\n\t"""Say it."""▸\n', `def f():\n\t"""Say it."""\n\treturn ${text}\n`],
  ]);
  const template = '`a\nb\n    c`';
  await assertFiles('javascript', `    return ${template};\n}`, [
    ['// Say it.▸\nfunction f() {\n\t;\n}\n', `// Say it.\nfunction f() {\n\treturn ${template};\n}\n`],
  ]);
});
