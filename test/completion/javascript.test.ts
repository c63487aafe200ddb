/** The promise in the languages that close their blocks with brackets or words. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Document } from '../../src/documents/document';
import { editedView } from '../../src/documents/edited-view';
import { sameCheckpoint } from '../../src/documents/line-reader';
import { OpenDocument, positionAfter } from '../../src/documents/open-document';
import { readerFor } from '../../src/documents/readers';
import { cursorAt, siteAt } from '../../src/documents/site';
import { StopGate, type Edit } from '../../src/documents/stop-gate';
import { Random } from '../../train/random';
import { languages } from '../support/automaton';
import { damaged, holesIn, verdictsOn } from '../support/cursors';
import { ROOT } from '../support/paths';
import { scriptsIn } from '../support/script';
import { scripted } from '../support/scripted';

function checksAt(id: string, before: string, after: string) {
  const open = new OpenDocument(languages.get(id), before + after);
  const cursor = cursorAt(open.document, positionAfter(before));
  const gate = new StopGate(readerFor(open.language), siteAt(open.document, cursor), 100);
  const around = (edit: Edit) => editedView(open, cursor, edit);
  return {
    verdict: (edit: Edit) =>
      gate.judge(edit) !== 'broken' && open.language.addsEarlyError(around(edit)) ? 'early' : gate.judge(edit),
    unknown: (edit: Edit) => open.language.unknownNames(around(edit)),
  };
}

/** `«…»` is what the suggestion wrote. */
function assertVerdicts(id: string, expected: Record<string, string[]>) {
  for (const [verdict, all] of Object.entries(expected)) {
    const wrong = all.filter((marked) => {
      const [before, text, after] = marked.split(/[«»]/);
      return checksAt(id, before, after).verdict({ text, replace: 0 }) !== verdict;
    });
    assert.deepEqual(wrong, [], verdict);
  }
}

test('a bracket too many or too few breaks the file, however far away that shows', () => {
  const far = '  g();\n'.repeat(700);
  assertVerdicts('typescriptreact', {
    whole: [
      `function f() {\n  if (a«) {»\n${far}  }\n}\n`,
      'function f() {\n  a(«1);»\n  b = = 1;\n}\nc();\n',
      'function e() {\n  if (a) {\n}\nfunction f() {\n  a(«1);»\n}\nexport const c = 1;\n',
      'function f() {\n  a(«1);»\n}\nfunction g() {\n  if (b) {\n}\n',
      'a(1,\nconst b = «2;»\n',
      'const a = (\n  <b«>»\n    c\n  </b>\n);\n',
    ],
    broken: [
      `function f() {\n  if (a«) {»\n${far}}\n`,
      `function f() {\n  if (a«) b();»\n${far}  }\n}\n`,
      'b = = 1;\nfunction f() {\n  a(«1); {»\n}\nexport const c = 1;\n',
      'export «function f() {»\n  a: string;\n  b?: number;\n}\nc();\n',
      'type A = «B»\n  C,\n  D\n>\nexport const e = 1;\n',
      'b = = 1;\ntype A = «B»\n  C,\n  D\n>\n',
      'a = «1 +»\nconst b = 2;\n',
      'a = «1; /* »\nb(); /* c */\n',
      'a = «`»;\nb = `c`; // `\n',
      'a = b «/»/c/;\n',
    ],
    unfinished: ['function f() {\n  if («a»)\n}\n', 'function f() {\n  «a();»\n'],
  });
  assertVerdicts('lua', {
    whole: ['function f()\n  if a «then b() end»\nend\n'],
    unfinished: ['function f()\n  if a then\n    «b()»\nend\n'],
    broken: ['function f()\n  «if a then»\nend\n', 'function f()\n  «end»\nend\n', 'a = «[[»\nb = c[d[1]]\n'],
  });
});

test('no suggestion adds an early error', () => {
  const between = 'function other(a) {\n  let b = a;\n}\n'.repeat(300);
  assertVerdicts('javascript', {
    early: [
      `const a = 1;\n${between}let «a;»\n`,
      `const {\n  a«,»\n} = b;\n${between}class a {}\n`,
      'function f(a) {\n  const «a = 1;»\n}\n',
      'let a;\nif (b) {\n  var «a;»\n}\n',
      'function f() {\n  let a;\n  g();\n  while (b) {\n    for (var «a of c);»\n  }\n}\n',
      'function a() {}\ng();\nconst {\n  b: [«a»],\n} = c;\n',
      'function f() {\n  «await a;»\n}\n',
      'const f = «() => {»\n  await a;\n};\n',
      'for (;;) {\n  a(() => {\n    bre«ak;»\n  });\n}\n',
      '«return 1;»\n',
      'a: for (;;) continue «b;»\n',
      'class A {\n  #a;\n  f() {\n    this.#«b;»\n  }\n}\n',
      'class A {\n  constructor() {}\n  b() {}\n  «constructor() {}»\n}\n',
      'a = «/(/;»\n',
      'a = /«\\p{Nothing}»/u;\n',
      'export default 1;\na();\nexport «default 2;»\n',
      'import a from "a";\ndelete «a;»\n',
      'b = = 1;\nc();\nfunction f() {\n  «break;»\n}\n',
      'a = <b«c>»\n  d\n</b>;\n',
    ],
    whole: [
      `let c;\n${between}let «b;»\n`,
      'let a;\nif (b) {\n  let «a;»\n}\n',
      'import a from "a";\nb();\n«await a;»\n',
      `class A {\n  f() {\n    this.#«a;»\n  }\n${'  g() {}\n'.repeat(500)}  #a;\n  h() {}\n}\n`,
      'function f() {\n  await a(«1»);\n}\n',
      'const a = 1;\nb();\nexport { «a» };\n',
    ],
  });
});

test('the excerpt for early errors leaves out the functions that only share a name', () => {
  const others = 'function other(a, { b }) {\n  let c = a;\n}\n'.repeat(500);
  const places = [
    ['function f() {\n  ', 'var a = g(({ b }) => b);', '\n}\n'],
    ['', 'const { a, c } = g;', '\n'],
  ];
  for (const [before, text, after] of places) {
    const open = new OpenDocument(languages.get('javascript'), others + before + after);
    const around = editedView(open, cursorAt(open.document, positionAfter(others + before)), { text, replace: 0 });
    const sizes: number[] = [];
    const excerpt: typeof around.excerpt = (wants) => (
      sizes.push(around.excerpt(wants).text.length),
      around.excerpt(wants)
    );
    assert.equal(open.language.addsEarlyError({ ...around, excerpt }), false);
    assert.ok(Math.max(...sizes) < 200, text);
  }
});

test('a name that nothing defines is noticed', () => {
  const { unknown } = checksAt('typescript', 'const known = 1;\nf(', ');\n');
  assert.deepEqual(unknown({ text: 'known, Math.pi, { key: stranger }, (own: Odd) => own.part', replace: 0 }), [
    'stranger',
    'Odd',
  ]);
});

test('a name that the code below needs is defined, at the margin that the user has', async () => {
  const marked =
    'function f(items) {\n  ▸\n  for (const item of items) total += item.price;\n  return { sum: total };\n}\n';
  const model = scripted(['log();\n', ['let total = 0;\n', 0.05]], {}, 'javascript');
  assert.equal(await model.accept(marked), marked.replace('▸', 'let total = 0;'));
  assert.equal(await scripted(['  a()\n', 'b()\n'], {}, 'lua').accept('do\n  ▸\nend\n'), 'do\n  b()\nend\n');
});

/** Pinned by the lock file, so that the cases do not change with our own code. */
const sources = scriptsIn(join(ROOT, 'node_modules', 'ajv', 'lib'));

test("at real cursors the author's text joins, and nothing that joins breaks the file", () => {
  const random = new Random(1);
  const holes = holesIn(sources, 150, random);
  const broken = damaged(holes, random);
  const refused: string[] = [];
  let judged = 0;
  for (const [index, hole] of holes.entries()) {
    for (const { before, below } of [hole, broken[index]]) {
      const { verdict } = checksAt('typescript', before, below);
      if (verdict({ text: hole.removed, replace: 0 }) !== 'whole')
        refused.push(`${before.slice(-80)}▸${hole.removed}${below.slice(0, 80)}`);
      const texts = [
        hole.removed.slice(0, random.below(hole.removed.length)),
        `${hole.removed} {`,
        `${hole.removed} }`,
        'x;',
        'x);',
        'x) {',
      ];
      const fit = texts.filter((text) => verdict({ text, replace: 0 }) === 'whole');
      judged += fit.length;
      const verdicts = verdictsOn(fit.map((text) => ({ ...hole, text: hole.before + text + hole.below })));
      assert.deepEqual(
        fit.filter((_, at) => verdicts[at] !== 'parses'),
        [],
        before.slice(-80),
      );
    }
  }
  assert.deepEqual(refused, []);
  assert.ok(judged > 100);
});

test('after random edits a document is read as a fresh one is, and an error within a line stays there', () => {
  const random = new Random(2);
  const reader = readerFor(languages.get('typescript'));
  for (const { text } of random.sample(sources, 15)) {
    const open = new OpenDocument(languages.get('typescript'), text);
    for (let round = 0; round < 12; round++) {
      const line = random.below(open.document.lineCount);
      const at = { line, column: random.below(open.document.text(line).length + 1) };
      open.edit(at, at, random.pick(['{', '}', '(', '`', '"', '/*', '*/', '\n', '= =', 'class ', '<']));
      open.document.catchUp(random.below(3000));
    }
    const fresh = new Document(reader, open.lines().join('\n'));
    assert.ok(open.lines().every((_, line) => sameCheckpoint(fresh.checkpoint(line), open.document.checkpoint(line))));
  }
  const document = new Document(reader, `function f() {\n  a();\n${'  b();\n'.repeat(2000)}}\n`);
  document.catchUp(Infinity);
  for (const typed of ['a(b, ', 'a = "b', 'if (a b) c();', 'const [a', 'a);']) {
    const rewrite = (text: string) => {
      document.edit({ line: 1, column: 2 }, { line: 1, column: document.text(1).length }, text);
      document.catchUp(Infinity);
    };
    rewrite('a();');
    const read = document.linesRead;
    rewrite(typed);
    assert.ok(document.linesRead - read < 5, `${typed}: ${document.linesRead - read} lines`);
    assert.equal(document.faults().length, 1, typed);
  }
});

const js = (scripts: string[], tuning = {}) => scripted(scripts, tuning, 'javascript');

test('complaints 1, 2 and 4: closers appear once, no block is left open, and a property is shown whole', async () => {
  assert.equal(
    await js(['...prices));\n']).accept('console.log(Math.max(▸));\n'),
    'console.log(Math.max(...prices));\n',
  );
  const theme = 'const theme = {\n  header: ▸\n};\n';
  const nested = '{\n    size: 1,\n  },\n';
  assert.equal(await js([nested]).accept(theme), 'const theme = {\n  header: {\n    size: 1,\n  },\n};\n');
  assert.doesNotMatch(await js([nested], { lineTokens: 6 }).accept(theme), /header: \{[^}]*\n\};/);
  assert.match(
    await js(['max_retryCount: 9,\n']).accept('const limits = {\n  ▸\n  retryCount: 3,\n};\n'),
    /max_retryCount: 9,\n {2}retry/,
  );
});

test('complaints 7, 11 and 17: CRLF, characters beyond the first plane, and comments', async () => {
  const twice = js(['return 2 * n;\n}\n']);
  assert.equal(
    await twice.accept('function twice(n) {\r\n  ▸\r\n}\r\n'),
    'function twice(n) {\r\n  return 2 * n;\r\n}\r\n',
  );
  assert.doesNotMatch(twice.seen.prompts.join(), /\r/);
  assert.equal(
    await js(['length;\n']).accept('const badge = "🦊𝒳é"; const size = badge.▸;\n'),
    'const badge = "🦊𝒳é"; const size = badge.length;\n',
  );
  for (const marked of ['// We keep the old path because ▸\nlet a;\n', '/**\n * It is ▸\n */\nlet a;\n']) {
    const model = js(['fast\n']);
    assert.equal(await model.accept(marked, { trigger: 'automatic' }), 'in-comment');
    assert.equal(model.seen.passes, 0);
    assert.equal(await model.accept(marked), marked.replace('▸', 'fast'));
  }
});

test('an empty body gets a block, a header brings its closer, and a comment ends the line', async () => {
  assert.equal(
    await js(['a();\n  b();\n}\nc();\n']).accept('function f() {\n  ▸\n}\n'),
    'function f() {\n  a();\n  b();\n}\n',
  );
  assert.equal(await js(['a();\n}\nc();\n']).accept('function f() {\n  ▸'), 'function f() {\n  a();\n}');
  assert.equal(await js(['(a) {\n  b();\n}\n']).accept('if ▸\nconst c = 1;\n'), 'if (a) {\n  b();\n}\nconst c = 1;\n');
  assert.equal(await js(['1; // one\n']).accept('let a = ▸\n'), 'let a = 1;\n');
  assert.equal(await js(['// none\n', 'b();\n']).accept('a();\n▸\n'), 'a();\nb();\n');
  assert.equal(
    await scripted(['a then\n    b()\n  end\n'], {}, 'lua').accept('do\n  if ▸\nend\n'),
    'do\n  if a then\n    b()\n  end\nend\n',
  );
});

test('JSON is completed only when asked, with the comma that the next member needs', async () => {
  const model = scripted(['true\n}\n', 'true,\n'], {}, 'json');
  const marked = '{\n  "a": ▸\n  "b": 1\n}\n';
  assert.equal(await model.accept(marked, { trigger: 'automatic' }), 'only-when-asked');
  assert.equal(await model.accept(marked), marked.replace('▸', 'true,'));
});

test("Flow's types, and a line that cannot be checked, are named as the reason", async () => {
  for (const marked of [
    '// @flow\nconst a = (b: number) => ▸\n',
    'function f(a, b: string) { return ▸ }\n',
    'let a: ?B = ▸\n',
  ])
    assert.equal(await js(['b\n']).accept(marked), 'flow-types');
  assert.equal(await js(['b\n']).accept('a = = ▸\n'), 'broken-before-cursor');
  assert.equal(await js(['0,\n', '0];\n']).accept(`a = [▸\n${'1, '.repeat(10_000)}];\n`), 'line-too-long');
});
