/** Insert as docstring: only the summary is written or replaced. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import ts from 'typescript';
import { OpenDocument } from '../../src/documents/open-document';
import { docstringEdit } from '../../src/explanation/docstring';
import { languages } from '../support/automaton';
import { explained } from '../support/flow';
import { PYTHON } from '../support/python';
import { parsesAs } from '../support/script';

/** The function is the one whose body says `here`. */
async function inserted(id: string, text: string, summary = 'It is new.') {
  const open = new OpenDocument(languages.rich(id), text);
  const line = text.split('\n').findIndex((one) => one.includes('here')) + 1;
  const edit = docstringEdit(open, await explained(text, line, undefined, id), [summary]);
  if (edit) open.edit(edit.from, edit.to, edit.text);
  return edit && { file: open.lines().join('\n'), replaced: edit.replaced };
}

/** In each case `«old→new»` is all that may change. */
async function check(id: string, cases: string[]) {
  for (const marked of cases) {
    const [before, after] = ['$1', '$2'].map((side) => marked.replace(/«([^→]*)→([^»]*)»/g, side));
    assert.equal((await inserted(id, before))?.file, after);
  }
}

const F = 'function f(a) {\n  here(a);\n}';

test('in Go, Java, Rust and C#, directives, sections and tags stay too', async () => {
  const go = (comments: string) => `package p\n\n${comments}\nfunc F() {\n\there()\n}`;
  const kept = ['nolint:errcheck', '+kubebuilder:rbac:groups=a', 'Deprecated: use G', 'TODO(ada): remove'];
  await check('go', [
    ...kept.map((line) => go(`// «→Is new.\n//\n// »${line}`)),
    go('// Copyright 2020 Ada. All rights reserved.«→\n// Is new.»'),
  ]);
  await check('rust', ['/// «→Is new.\n///\n/// »# Safety\nfn f() {\n    here();\n}']);
  const member = (comments: string) => `class A {\n${comments}\nvoid f() {\nhere();\n}\n}`;
  await check('csharp', [member('/// <summary>«Old→Is new.»<para>More</para></summary>')]);
  await check('java', [
    member('/// «Old.→Is new.» More.\n/// @param a b'),
    member('/**\n * «Old→Is new.»\n * <p>More\n */'),
    member('/**\n * «→Is new.\n * »{@inheritDoc}\n */'),
  ]);
});

test('directives stay with their line, and other comments stay', () =>
  check('typescript', [
    ...[
      '// @ts-expect-error\n',
      '// @ts-ignore since\n// it is old\n',
      '// eslint-disable-next-line no-undef -- why\n',
      '/* eslint-disable-next-line */\n// prettier-ignore\n',
      '/** @ts-expect-error */\n',
      '/* istanbul ignore next */\n',
      '// biome-ignore lint/a/b: why\n',
      '// tslint:disable-next-line\n',
      '/* #__NO_SIDE_EFFECTS__ */\n',
    ].flatMap((directive) => [
      `«→/** Is new. */\n»${directive}${F}`,
      `a;\n// Note.\n«→/** Is new. */\n»${directive}${F}`,
    ]),
    ...[
      '#!/usr/bin/env node\n',
      '// Copyright 2020 Ada.\n// See the file COPYING.\n',
      '/*! A licence. */\n',
      '/**\n * Copyright (c) Ada.\n */\n',
      '/** @license MIT */\n',
      '/**\n * Tools.\n * @module tools\n */\n',
      '/** About the file. */\n\n',
      '/**\n * @callback Step\n * @param {number} a\n */\n',
      '/// <reference types="node" />\n// @ts-nocheck\n',
      '/* eslint-disable no-undef */\n',
      '// TODO: keep\n// old(code);\n',
      'a; /* begun\n /** after code */\n',
    ].map((comment) => `${comment}«→/** Is new. */\n»${F}`),
    `/** «Old.→Is new.» */\n// @ts-expect-error\n${F}`,
    'class A {\n\t«→/** Is new. */\n\t»@one()\n\t@two({\n\t\ta: 1,\n\t})\n\tf() {\n\t\there();\n\t}\n}',
    'class A {\n  /** «Old.→Is new.» */\n  @one\n  get f() {\n    return here;\n  }\n}',
    'a = {\n  b: 1,\n  «→/** Is new. */\n  »f() {\n    here();\n  },\n};',
    '«→/** Is new. */\n»export const f = async (\n  a: number,\n) => {\n  here();\n};',
  ]));

test('a JSDoc keeps its tags and all after its first sentence', () =>
  check('javascript', [
    `/**\n * «Old\n * one.→Is new.»\n *\n * More.\n * @param {number} a The a.\n * @returns {void}\n */\n${F}`,
    `/**\n * «Old {@link g}, e.g. This→Is new.»\n * @param a\n */\n${F}`,
    `/**\n * «→Is new.\n * »@param a The a.\n */\n${F}`,
    `/**\n * «Old.→Is new.»\n * @param {number} a\n */\n\n${F}`,
    `/** «Old.→Is new.» Never call it twice. */\n${F}`,
    `/** «Old→Is new.» @deprecated */\n${F}`,
    `/**« →\n * Is new.\n * »@param {number} a« →\n »*/\n${F}`,
    `/**«Old→ Is new. »*/\n${F}`,
    `/** «→Is new. »*/\n${F}`,
    `/** @license MIT */\n/** «Old.→Is new.» */\n${F}`,
  ]));

test('a Python docstring keeps all but its first sentence', () =>
  check('python', [
    '@d\ndef f(a,\n      b):  # noqa\n«→\t"""Is new."""\n»\treturn here',
    'def f(a):\n  # type: (int) -> int\n«→  """Is new."""\n»  # pyre-ignore\n  return here',
    'def f():\n«→  """Is new."""\n»  "".join(here)',
    ...[
      '"""«Old\n  one.→Is new.»"""  # keep',
      '"""«Old.→Is new.»\n\n  More.\n\n  Args:\n    a: The a.\n\n  >>> f(1)\n  2\n  """',
      '"""\n  «Old→Is new.»\n  Args:\n    a: The a.\n  """',
      '"""«Old→Is new.»\n  :param a: The a.\n  """',
      '"""«Old→Is new.»\n  Parameters\n  ----------\n  a : int\n  """',
      '"""\n  «→Is new.\n\n  »>>> f(1)\n  2\n  """',
      "r'''«Old.→Is new.»\n\n  Matches \\d.\n  '''",
      '"""\\\n  «Old.→Is new.»\n  """',
      '"«Old→Is new.»\\n\\nArgs: a"; b = 1',
      '"""«古い。→Is new.»残す。"""',
      '"""«→Is new.»"""',
      `# A note.\n  """«Old.→Is new.»\n${'\n  More.'.repeat(300)}"""`,
    ].map((docstring) => `def f(a):\n  ${docstring}\n  here()`),
  ]));

test('the user is shown what would be replaced, and nothing is written where that is unsafe', async () => {
  assert.equal((await inserted('python', 'def f():\n  """Old. Kept."""\n  here()'))!.replaced, 'Old.');
  assert.equal((await inserted('javascript', `/** @param a */\n${F}`))!.replaced, null);
  for (const text of [
    'def f(): return here',
    'def f():\n  ("Old "\n   "one.")\n  here()',
    'def f():\n  "a" "b"\n  here()',
    'def f():\n  "Old \\\n  Args: a"\n  here()',
  ])
    assert.equal(await inserted('python', text), null, text);
  for (const text of ['on(() => {\n  here();\n});', `/**\n * Copyright Ada.\n * @param {number} a\n */\n${F}`])
    assert.equal(await inserted('javascript', text), null, text);
});

const AWKWARD = [
  'Ends """ or \'\'\' or */ early.',
  'Has \\N and \\',
  'Says "hi"',
  "Says 'hi'",
  'Is @deprecated, {@link a} *',
  'Has $& and\na break.',
  `Is ${'very '.repeat(40)}long.`,
];
const words = (text: string) => text.replace(/\s+/g, ' ').trim();

test('a summary stays text, as Python reads it', async () => {
  for (const old of ['', '"""Old."""', "'''Old.'''", '"Old."', "'Old.'", 'r"""Old."""', "r'Old.'"]) {
    const edits = await Promise.all(AWKWARD.map((one) => inserted('python', `def f():\n  ${old}\n  here()`, one)));
    const code =
      'import ast, json, sys; print(json.dumps([ast.get_docstring(ast.parse(text).body[0]) for text in json.load(sys.stdin)]))';
    const input = JSON.stringify(edits.map((edit) => edit!.file));
    const read = JSON.parse(execFileSync(PYTHON, ['-W', 'error', '-c', code], { input, encoding: 'utf8' }));
    const plain = (text: string) => (old.startsWith('r') ? words(text).replaceAll("'", '"') : words(text));
    assert.deepEqual(read.map(plain), AWKWARD.map(plain));
  }
});

test('a summary stays text, as TypeScript reads it', async () => {
  for (const [old, tags] of [
    ['', []],
    ['/**Old*/\n', []],
    ['/** Old.\n * More.*/\n', []],
    ['/**\n *\n */\n', []],
    ['/** @param a */\n', ['param']],
  ] as const) {
    for (const summary of AWKWARD) {
      const { file } = (await inserted('typescript', old + F, summary))!;
      const [definition] = ts.createSourceFile('a.ts', file, ts.ScriptTarget.Latest, true).statements;
      const [{ comment }] = ts.getJSDocCommentsAndTags(definition) as ts.JSDoc[];
      const plain = (text: string) => words(text.replaceAll('\\', '').replace('More.', ''));
      assert.ok(parsesAs('typescript', file));
      assert.deepEqual(
        [plain(comment as string), ts.getJSDocTags(definition).map(({ tagName }) => tagName.text)],
        [plain(summary), tags],
        file,
      );
    }
  }
});
