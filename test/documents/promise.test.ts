/** The final check, with no model: at chosen places, and under hostile candidates anywhere in real files. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Random } from '../../train/random';
import { librarySample } from '../support/automaton';
import { attackFinalCheck, describeFinding, finalCheckAt, withoutSemicolons } from '../support/hostile';
import { withoutLua, withoutPython2 } from '../support/other-judges';
import { ROOT } from '../support/paths';
import { scriptsIn } from '../support/script';
import { structureJudge } from '../support/structure';

/** `«…»` is the suggestion. */
function passes(language: string, marked: string) {
  const [before, text, after] = marked.split(/[«»]/);
  return finalCheckAt(language, before, after)!.passes({ text, replace: 0 });
}

/** What is `invalid` must be so to the language's own parser too, and what is `fine` valid. What is `refused` may parse. */
async function assertChecks(language: string, cases: { fine?: string[]; invalid?: string[]; refused?: string[] }) {
  const { judge, close } = structureJudge(language);
  const wrong: string[] = [];
  for (const [kind, all] of Object.entries(cases)) {
    const verdicts = await judge(all.map((marked) => marked.replace(/[«»]/g, '')));
    for (const [index, marked] of all.entries()) {
      const brief = JSON.stringify(marked.length > 200 ? `${marked.slice(0, 100)}…${marked.slice(-60)}` : marked);
      if (passes(language, marked) !== (kind === 'fine')) wrong.push(`${kind}: ${brief}`);
      if (kind !== 'refused' && !verdicts[index] === (kind === 'fine'))
        wrong.push(`not ${kind} to the judge: ${brief}`);
    }
  }
  close();
  assert.deepEqual(wrong, []);
}

test('a long string or comment that the cursor is in stays open for its end', async () => {
  await assertChecks('javascript', {
    fine: ['const a = `Hello, «${b}!»\n`;\nlog(a);\n', '/* «Adds.»\n*/\nlog(a);\n'],
    invalid: [
      'const a = `Hello, «my name is ${b}`.trim();»\n`;\nlog(a);\n',
      'a = `«b`;»\ntext\n`;\nlog(a);\nc = = 1;\n',
      '/* «Adds. */»\n*/\nlog(a);\n',
      '/* «Adds. */»\nnote\n*/\nlog(a);\n',
      'class A {\n  «/***/»\n   * Adds a number.\n   */\n  add() {}\n}\n',
      'a = «1;»\nwords\n`;\nlog(a);\n',
      'function f() {\n  return `a\n«b`»\nUse \\`c\\` here`\n}\nd = = 1\n',
      'a = <b c="«d" />;»\ne\n" />;\nlog(a);\n',
    ],
    refused: [
      'a = `${b«}c({»\n  d,\n})}`;\n',
      'a = `${b«}»\n  .c\n}`;\nd = = 1;\n',
      'a = `«\\»${b}`;\n',
      'a = `$«c»{b}`;\n',
    ],
  });
  await assertChecks('python', {
    fine: ['def f():\n    """«Adds.»\n    """\n    return 1\n', 'def f():\n    """«Adds."""»\n    return 1\n'],
    invalid: [
      'def f():\n    """«Adds.»\n    return 1\n\ndef g():\n    """\n    Two words.\n    """\n',
      'def f():\n    """«Adds."""»\n    """\n    a = = 1\ndef g():\n    """It\'s one."""\n',
      'def f():\n    """«Adds."""»\n    more\n    """\n    return 1\n',
    ],
  });
});

test('without semicolons, the statements above and below stay statements', async () => {
  const starts = ['(async () => {})()', '[1, 2].forEach(log)', '`a`.length', '+a', '-a', '/a/g', '(\n  a\n)'];
  for (const language of ['javascript', 'typescript']) {
    await assertChecks(language, {
      refused: [
        ...starts.flatMap((next) => [`const port = «3000»\n${next}\n`, `const port = 3«000»\n\n// Starts.\n${next}\n`]),
        ...starts.map((next) => `function f() {\n  a()\n  «${next}»\n}\n`),
        'const a = f(«1»)\n[1].forEach(log)\n',
        'a = «1 +»\nb()\n',
        'if (a) {«b =»\n  c()\n}\n',
        'a()\n«if (b)»\nc()\n',
        '«const a =»\nfunction b() {}\n',
        'a() // Then.«\n(b)()»\n',
        'a()\n«// Then.\n  (b)()»\n',
        'class A {\n  b = «1»\n  [c] = 2\n}\n',
      ],
      fine: [
        ...starts.map((next) => `const port = «3000;»\n${next}\n`),
        'const port = «3000»\n;[1].forEach(log)\n',
        'a()\n«;[1].forEach(log)»\n',
        'const sum = «a»\n  + b\n',
        'a =\n  b &&\n  «c &&»\n  d\n',
        'a\n  «.then(b)»\n',
        'f(\n«a,»\nb\n)\n',
        'if («a»)\nb()\n',
        'if «(a)»\n  b()\n',
        'function f«(a)»\n{\n}\n',
        'if (a) {\n}\n«else {}»\n',
      ],
    });
  }
  await assertChecks('typescript', { fine: ['@«Entity»\nclass A {}\n', 'class A {\n  «@Input()»\n  b = 1\n}\n'] });
});

test('strictness follows the scope, and a name that others need is not changed', async () => {
  const far = '  g();\n'.repeat(600);
  await assertChecks('javascript', {
    invalid: [
      `function f() {\n  'use strict';\n${far}  const «package = 1;»\n}\n`,
      `'use strict';\n${far}function f() {\n  g();\n  «delete a;»\n}\n`,
      `function f() {\n  «'use strict';»\n${far}  var package;\n}\n`,
      `function f(«a = 1») {\n  'use strict';\n}\n`,
      `«import a from 'a';»\ng();\n${far}with (a) {}\n`,
      `class A {\n  #co«x»unt = 0;\n  a() {}\n  b() {\n${far}    return this.#count;\n  }\n}\n`,
      'function to«x»tal() {}\ng();\ng();\nexport {\n  total,\n};\n',
      'import { to«x»tal } from "a";\ng();\ng();\nexport { total };\n',
      '«a = »function total() {}\ng();\ng();\nexport { total };\n',
      'export const a«b» = 1;\ng();\nconst c = 1;\ng();\nexport { c as ab };\n',
      `out«x»er: for (;;) {\n${far}  continue outer;\n}\n`,
      `const f = «() => {»\n${far}  await a;\n};\n`,
      `function f(\n  a«b»,\n) {\n  g();\n  let ab;\n}\n`,
      'async function f() {\n  g();\n  «} function h() {»\n  g();\n  g();\n  await a;\n}\n',
      'f("a«");\nconst b = 1»\nconst b = 2;\n',
      'a = <Item>b</It«x»m>;\n',
      'function f() {\n  «while (a) »// Later.\n}\n',
    ],
    fine: [
      `function e() {\n  'use strict';\n}\nfunction f() {\n  const «package = 1;»\n}\n`,
      'function to«x»tal() {}\n',
    ],
  });
  await assertChecks('typescriptreact', {
    fine: ['f(«<A,>»(b) => b);\n', 'f(«<A extends C>»(b) => b);\n'],
    invalid: [
      'a = <b />«[c]»;\n',
      'a = «new »<b />;\n',
      'f<B[], «C>>(»d);\n',
      'f(«<a>»(b) => b);\n',
      'a = <b><« »/b>;\n',
    ],
  });
});

test('a word that is an operator joins no statement, and a definition with an error still claims its name', async () => {
  await assertChecks('javascript', {
    fine: [
      'a = 1\n«index(b)»\n',
      'a = 1\nin«dex(b)»\n',
      'import "a";\n«<b />»\n',
      'let «a;»\nexport {};\n',
      'class A {\n  «b() {}»\n  constructor() {}\n}\n',
    ],
    invalid: [
      '"use strict"\nfunction a() {}\n/a/.test(b)\n«static»\n',
      'for (let «;;») {}\nexport {};\n',
      'import "a"\n«<b />»\n',
      'export default «await <a />»\n',
      'export default «await /=/»\n',
      'let a\n«/=/»\n',
      '«yield (a) = b»\n',
      'let «;»\nexport {};\n',
      'let «// A.»\nif (a) b()\nexport {};\n',
      'export { default as a«b »}\n',
      '"use strict"\nb();\n(() => {\n  «delete a»\n})()\n',
    ],
    refused: [
      'a = 1\n«in(b)»\n',
      'a = 1\nin«(b)»\n',
      'a = function () {}\n«[b].c()»\n',
      '«a = class {}»\n(b)()\n',
      'class A {\n  «constructor() {}»\n  constructor() {\n    a = ;\n    b();\n  }\n}\n',
    ],
  });
});

test("no suggestion changes a Python file's encoding, or writes a surrogate", async () => {
  await assertChecks('python', {
    fine: ['# coding: «utf-8»\n', 'a\nb\n# coding: «none»\n', 'a = "«\\u00e9»"\n', 'a = f("\\ud834", «b»)\n'],
    refused: [
      '# coding: «none»\n',
      '# coding: u« »\n',
      '#!/bin/a\n# «coding=b»\n',
      '# cod«e»ing: latin-1\n',
      '"""\\ud«834»"""\n',
    ],
  });
});

test("Python 2's print_function in prose, and a function beside exec", { skip: withoutPython2 }, () =>
  assertChecks('python2', {
    fine: ['from __future__ import (division,\n    print_function)\nassert «print»\n'],
    invalid: [
      '"""Unless print_function is imported."""\nassert «print»\n',
      'def f():\n    «def g(): return a»\n    exec b\n',
      'def f():\n    def g(c):\n        return c«(a)»\n    exec b\n',
      "u'\\N{DA«X}'»\n",
    ],
  }),
);

test("what Babel takes and TypeScript's parser does not is refused", async () => {
  await assertChecks('typescript', {
    fine: [
      'a = «(b, c)»\nd()\n',
      'a = «b\n  .c as D»\n',
      'class A extends «(b)» {}\n',
      'a = «b as C ? d : -e»\n',
      'a = «(b as C) ? -d : e»\n',
    ],
    invalid: [
      'function f() {\n  return (a, «b)\n  » {\n  }\n}\n',
      'a.get<B, C>«<D»(e)\n',
      'export «= a, b»\n',
      'a = «b.\n  c as D»\n',
      'a = «b as C ? -d : e»\n',
      'class A {\n  #a = «b?.#a»\n}\n',
      'for (let «a!: B»; ; );\n',
      'let a: «[infer?]»\n',
      '«await ** a»\n',
      'a = "«\\033[0m»"\n',
      'type A = B extends (c: «D extends E ? F : G») => void ? H : I\n',
      'a = b«<»<C | D>(e)\n',
      'a = «b => @c class {}»\n',
      'let a: «[() => infer B?]»\n',
    ],
  });
  await assertChecks('typescriptreact', {
    fine: ['a = b «< /c/.d»\n'],
    invalid: ['a = b «</c/.d»\n', 'a = <B«.c-d» />\n'],
  });
});

test('an error below excuses no statement that is indented for another nesting', () => {
  const body = '\n      d()\n      e = [1, 2\n      if (\n        f\n      ) {\n        g()\n      }\n    })\n  }\n}\n';
  const members = '\n    d()\n  }\n  e = [1, 2\n  get f() {\n    return g\n  }\n}\nexport default A\n';
  return assertChecks('javascript', {
    refused: [
      `function a() {\n  h(i j)\n  if (k) {\n    b.«c»${body}`,
      'function a() {\n  «// B.»\n    c();\n    d = [1, 2\n    e(\n      f\n    );\n  });\n}\n',
      `class A {\n  b = [1, 2\n  h() {\n    i()\n  }\n  c«() {{»${members}`,
    ],
  });
});

test('an error below hides neither a missing brace nor a statement that is joined', () =>
  assertChecks('typescript', {
    fine: ['function f() {\n  «a >»\n    b()\n}\n'],
    refused: [
      '«function f(): A»\n  const b = 1\n  c = [1, 2\n  return (\n    d\n  )\n}\n',
      'function f() {\n  a = = 1\n  function g() {\n    b()\n    «class C {»\n  }\n  d()\n  e = [1, 2\n  h()\n}\n',
      'if (a) {\n«\n  b.»\n  b.c()\n}\n',
      'class A {\n  «b() {\n    const c = 1»\n    const c = 2\n    d = ;\n  }\n}\n',
      'function f() {\n    a()\n    «\n  T>\n    »\n    b()\n}\n',
    ],
  }));

test('an error further below does not excuse one that only Babel sees', async () => {
  await assertChecks('javascript', { refused: ['import "a";«await »\nexport let b;\nc = [1, 2\nd()\n'] });
  await assertChecks('typescriptreact', { refused: ['a = ;\nb = <C,>() => (\n  <De>\n  <«/»e>\n);\nf(g h)\n'] });
  const closedBy = (name: string) => `const a = b<C, D>(() => (\n  <Ef>\n  <«/${name}»f>\n));\ng = = 1\n`;
  assert.deepEqual(
    ['E', 'X'].map((name) => passes('typescriptreact', closedBy(name))),
    [true, false],
  );
});

test('a whole statement does not pass for a header that waits for its body', () =>
  assertChecks('typescript', { invalid: ['const a =\n  (b«c»)\n  (d) =>\n  d\n'] }));

test('the rest of a comment stays a comment', async () => {
  await assertChecks('javascript', {
    fine: ['/* a «b\nc» d */\nlog(a);\n', '/* a */«b = »c;\n', '«/* a */»b;\n', '// a «b» c\nlog(a);\n'],
    invalid: ['/* a «*/ b = »/c) */\nlog(a);\n'],
    refused: [
      '/** a *«/\nf»/\nfunction g() {}\n',
      '// a «\nb = »c\n',
      '/* a *«b»/\nc();\n/* d */\ne = = 1;\n',
      'a /* b «*/»/\n  c();\n',
    ],
  });
  await assertChecks('python', { fine: ['# a «b» c\n'], refused: ['# a «\nb = »c\n'] });
});

test('an error of scope below the suggestion is found, though the file has others', async () => {
  const far = '  log(1);\n'.repeat(60);
  await assertChecks('javascript', {
    fine: [`function f(a) {\n  if (a) {\n  log(a);«} if (!a) {»\n${far}  return a;\n  }\n}\n`],
    invalid: [
      `class A {}\nfor (;;) {\n  log(a);«} if (a) {»\n${far}  break;\n}\n`,
      `export function f(a) {\n  log(a);«} if (a) {»\n${far}  return a;\n}\n`,
      '«const a = 1;»\nconst a = 2;\nb = [1, 2\nc = f([\n  1,\n]);\n',
      'function f() {\n  if (a«) {\n    const b = c»\n    const b = d(\n      e,\n    );\n  }\n  g(h, ;\n  return 1;\n}\n',
      'function f() {\n  const a = 1,\n    b« = 2,\n    c = g»(\n      a,\n    ),\n    c = 3,\n    d = 4\n}\n',
    ],
  });
});

test('a broken line that stays in the excerpt hides no error of the suggestion', async () => {
  // The document reads that line as part of the open comment, and so knows of no fault in it.
  const above = (code: string) => `/* a «*/ ${code}»\nfunction b() {\n  c();\n  d = = 1;\n  /* e */\n}\nlet f;\n`;
  await assertChecks('javascriptreact', { invalid: ['g = /(/;', 'g = <h></i>;', 'let g, g;', 'let b;'].map(above) });
  assert.ok(passes('javascriptreact', above('const g = <h>{/(i)/}</h>;')));
});

test('a name is not declared twice below a line whose open string hides its brace', () =>
  assertChecks('javascript', {
    invalid: [
      'function a() {\n  if (b === "«c") {\n  }\n  const d = 1;» {\n    e();\n  }\n  f();\n  g();\n  const d = 2;\n  h();\n}\n',
    ],
  }));

test('an open bracket below does not hide a block that is closed too early', async () => {
  const below = '\n    )\n  }\n  e();\n  f = [1, 2\n  g(\n    h,\n  )\n  return (\n    i\n  )\n}\n';
  const around = (text: string) => `function a() {\n  b = ;\n  if (c) {\n    d(\n      'd«${text}»${below}`;
  await assertChecks('javascript', { invalid: [around("')\n  }\n  j(")] });
  assert.ok(passes('javascript', around("',")));
  await assertChecks('javascript', {
    fine: ['switch (a) {\n  case 1: {\n    «if (b) {»\n      c();\n    }\n  }\n  case 2:\n    d();\n}\n'],
  });
});

test('a later line is not called wrong in itself for what its own statement opened', async () => {
  const members = '    b: function c() {\n      if (d) {\n        e();\n      }\n    },\n  };\n}\n';
  await assertChecks('javascript', {
    fine: [`function a() {\n  «return {»\n${members}`],
    invalid: [`function a() {\n  «return; {»\n${members}`],
  });
  await assertChecks('javascript', {
    fine: ['a = /«b»/u.test(c);\n'],
    refused: ['// a «\n/* b» c\nd();\n/* e */\n', '/«\\»/ a /\nfunction b() {}\n'],
  });
  await assertChecks('typescriptreact', { invalid: ['let a: B<«//»\n  C\n>;\n'], refused: ['a = <b />\n«[c]»\n'] });
});

test("a word and the user's quote after it make no string of a later version", () =>
  assertChecks('python', {
    fine: ['a = «f»"b"\n', 'a = «rb»"b"\n'],
    refused: ['a = «t»"b"\n', 'a = «t»""\n', 'a = «rt»"""b"""\n'],
  }));

test('a statement below is not taken into a block in which it could not start one', () => {
  assert.ok(!passes('go', 'package a\n\nimport (\n\t«"b"\n)\n\nconst (\n\tc =»\n\t"d"\n)\n'));
  assert.ok(!passes('go', 'package a\n\nfunc b() {\n\tc = = 1\n\t«const »// D.\n\te.f()\n}\n'));
  assert.ok(!passes('go', 'package a\n\nvar b = c /* d «*/»/\n\te /* f */\n'));
  assert.ok(passes('go', 'package a\n\nimport (\n\t«"b"»\n\t"d"\n)\n'));
});

test("a line that goes on with the cursor's is no error of the user's", () =>
  assertChecks('python', { invalid: ['if a and «b:»\n    c:\n    d()\n'] }));

test('a type parameter is not repeated', () => {
  const passesIn = (text: string) => finalCheckAt('python', 'class A[T, ', ']: pass\n')!.passes({ text, replace: 0 });
  assert.deepEqual(['*U', '*T'].map(passesIn), [true, false]);
});

test('a starred target needs a list around it', () =>
  assertChecks('python', {
    fine: ['with a as «(*b, c)», d:\n    pass\n', 'a = [b for «*b, c» in d]\n'],
    invalid: [
      'with a as «*»b:\n    pass\n',
      'def f():\n    «return »*a\n',
      'with (a as «*»b, c):\n    pass\n',
      'a = [b for «*b» in c]\n',
      'a = [b for «*b, *c» in d]\n',
    ],
  }));

test('the fields of an f-string are code', () =>
  assertChecks('python', {
    fine: ['async def f(a):\n    return «f"{[await b for b in a]!r:>{a}} {a=} {*a,}"»\n'],
    invalid: [
      'def f(a):\n    return «f"{[await b for b in a]}"»\n',
      'a = «f"{b:{(yield)}}"»\n',
      'a = «f"{(lambda b, b: 1)}"»\n',
      'a = «f"{*b}"»\n',
    ],
  }));

test('a very long line is read, and where it cannot be the answer is silence with a reason', async () => {
  const items = '1, '.repeat(10_000);
  await assertChecks('javascript', {
    invalid: [`a = [«0];»\n${items}];\nb();\n`, `a = «0;»\n${items}];\nb();\n`, `a = [${items}\n«b();»\n`],
    fine: [`a = «0;»\nb();\nb();\nc = [${items}];\nd();\n`, `a = [\n${items}];\n«b();»\n`],
  });
  await assertChecks('python', {
    invalid: [`a = [«0]»\n${items}]\nb()\n`, `«a = 1»\n    b = [${items}]\n`],
    fine: [`a = «0»\nb()\nif c:\n    d = [${items}]\n`, `if a in [${items}]:\n    «b()»\n`],
  });
  const check = finalCheckAt('javascript', 'a = [', `\n${items}];\n`)!;
  assert.equal(check.passes({ text: '0,', replace: 0 }), false);
  assert.equal(check.gate.limit, 'line-too-long');
});

test("Lua's errors of scope", { skip: withoutLua }, () =>
  assertChecks('lua', {
    invalid: [
      'a = «b.c(d).e = f»\n',
      '«a = {}»\nTwo words.\nAnd more.]], b())\nc()\n',
      'if a then\n  b()\nelse\n  c =« 1 if d then»\n  for e in f do end\nend\ng()\n',
      '«a = {}»\nTwo words.\nAnd more.]],\n  b)\n',
      'a()\n«break»\n',
      'while a do\n  f(function()\n    «break»\n  end)\nend\n',
      '«goto done»\n',
      '::a::\nb()\n«::a::»\n',
      '::do«x»ne::\nb()\ngoto done\n',
      'goto a\n«local b»\n::a::\nc()\n',
      'function f()\n  return «...»\nend\n',
      'function f(a«b»)\n  return ...\nend\n',
      'a = "b«c"»\nd=../e&\\z\nf"\ng()\n',
      '«a»b(c) do\n  break\nend\n',
      'goto a«--»\n::ab::\n',
      'function f(a« »)\n  return ...\nend\n',
      'local a <const> = 1\nb()\nfunction f()\n  «a = 2»\nend\n',
      'local a« <const>» = 1\nb()\nc, a = 2, 3\n',
      'a = "«\\256»"\n',
      'hook(function()\n  «a = function() f({»\n    b = 1\n  })\n  return a\nend, 1)\n',
    ],
    fine: [
      'for a in b do\n  if a then\n    «break»\n  end\nend\n',
      'while a do\n  «goto next»\n  local b\n  ::next::\nend\n',
      'function f(a, ...)\n  return «...»\nend\n',
      'local a <const> = 1\nfunction f(a)\n  «a = { a = 2 }»\nend\n',
      'break_out = "«break»"\n',
    ],
    refused: ['local a = «b»\n(c)()\n'],
  }),
);

test("Python 2's print is no operand, and a generator among arguments needs brackets", { skip: withoutPython2 }, () =>
  assertChecks('python2', {
    fine: [
      '«print >>f, -a»\n',
      '«print -a, not b»\n',
      '«print»\n',
      'f(«a for a, b in c»)\n',
      'f(«(a for a in b), c»)\n',
      'a = «[b for b in c, d]»\n',
    ],
    invalid: [
      '«print **a»\n',
      '«print > a»\n',
      '«print += 1»\n',
      '«print in a»\n',
      '«print >>f,»\n',
      'f(a« for a in b», c)\n',
      'f(c, «a for a in b»)\n',
    ],
  }),
);

test("Python 2's errors of scope", { skip: withoutPython2 }, () =>
  assertChecks('python2', {
    invalid: [
      '«return 1»\n',
      'def f():\n    yield 1\n    «return 2»\n',
      'for a in b:\n    try: c\n    finally:\n        «continue»\n',
      '«None = 1»\n',
      'import a, «None»\n',
      '«print [:]»\n',
      'a = «u"b" "\\xe9"»\n',
      'a = «lambda (b)=c: d»\n',
      'for «a.None in b»: c\n',
      'a = «lambda *None: 1»\n',
      'print(a, «end=""»)\n',
      'from __future__ import print_function\nprint «a»\n',
      'a = "«\\x1»"\n',
      'def f(a):\n    «global a»\n',
      'f = lambda (a, «b, b»): 1\n',
      'def f(a):\n    g = lambda: a\n    «del a»\n',
      'def f(a):\n    «def g(): return a»\n    del a\n',
      'if a:\n    «\\\n\n    # b»\n    c\n',
    ],
    refused: ['a = "«é»"\n'],
    fine: ['# coding: utf-8\na = "«é»"\n', 'def f():\n    «await = 1»\n', 'print «a, b»\n'],
  }),
);

const short = (texts: string[]) =>
  texts.filter((text) => text.length > 300 && text.length < 5000 && /^[\t\n -~]*$/.test(text));
const scripts = (...path: string[]) =>
  scriptsIn(join(ROOT, ...path)).flatMap(({ text }) => [text, withoutSemicolons(text)]);
const SOURCES = {
  python: () => librarySample(150, new Random(1)).map(({ text }) => text),
  javascript: () => scripts('node_modules', 'eslint', 'lib', 'shared'),
  typescript: () => scripts('node_modules', 'ajv', 'lib'),
};

for (const [language, sources] of Object.entries(SOURCES)) {
  test(`no hostile candidate that passes breaks real ${language}`, async () => {
    const found = await attackFinalCheck(language, short(sources()), 2000, new Random(1));
    assert.deepEqual(found.findings.map(describeFinding), []);
    assert.ok(found.passed > 300 && found.truthsRefused < found.truths / 8, JSON.stringify({ ...found, refusals: 0 }));
  });
}
