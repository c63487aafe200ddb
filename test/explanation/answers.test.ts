/** The answers to a reader's questions: exits, effects, findings, slices, calls, and the folds of a long function. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { conditionText } from '../../src/analysis/conditions';
import { plainText } from '../../src/analysis/sentences';
import { sourceOf } from '../../src/documents/analysis-source';
import { OpenDocument } from '../../src/documents/open-document';
import { answersOf, rowPhrase } from '../../src/explanation/answers';
import { drawDiagrams } from '../../src/explanation/diagrams/layout';
import { answersAsMarkdown } from '../../src/explanation/exports';
import { sliceOf } from '../../src/explanation/slice';
import { languages } from '../support/automaton';
import { explainedLines } from '../support/flow';
import { temporaryFolder } from '../support/folders';
import { analyzer } from '../support/scripted-writer';

async function check(
  part: 'exits' | 'effects' | 'findings',
  cases: [language: string, lines: string, expected: string][],
) {
  for (const [language, lines, expected] of cases) {
    const explanation = await explainedLines(
      language,
      lines,
      lines.split('¦').findIndex((line) => /\bf\(/.test(line)) + 1,
    );
    const told = explanation[part].map((one) =>
      [
        one.span.line,
        one.kind,
        one.when?.map((condition) => conditionText(condition, explanation.not)).join(' & ') ?? one.name,
      ]
        .join(' ')
        .trim(),
    );
    assert.equal(told.join('; '), expected, lines);
  }
}

test('each way to end has the conditions that every path to it passes', () =>
  check('exits', [
    [
      'python',
      'def f(a, b):¦ if not a:¦  raise KeyError(a)¦ for x in a:¦  if x > b:¦   return x',
      '3 raise not a; 6 return a & for x in a & x > b; 6 end a',
    ],
    [
      'python',
      'def f(a):¦ if a == 1:¦  return 1¦ elif a == 2:¦  pass¦ else:¦  sys.exit(2)¦ return 3',
      '3 return a == 1; 7 exit not (a == 1) & not (a == 2); 8 return not (a == 1) & a == 2',
    ],
    [
      'python',
      'def f(a):¦ try:¦  if a:¦   raise KeyError¦  raise OSError¦ except KeyError:¦  return 0',
      '5 raise not a; 7 return except KeyError',
    ],
    ['python', 'def f(a):¦ try:¦  return g()¦ finally:¦  return 2', '5 return'],
    ['python', 'def f(a):¦ assert a > 0¦ while True:¦  g()', '2 raise not (a > 0)'],
    ['python', 'def f(a, b):¦ if a:¦  if b:¦   return 1¦ return 2', '4 return a & b; 5 return'],
    [
      'javascript',
      'function f(a) {¦ switch (a) {¦ case 1:¦  return 1;¦ default:¦  throw a;¦ }¦}',
      '4 return case 1; 6 raise not case 1 & default',
    ],
    [
      'go',
      'package p¦func f(a int) int {¦ if err := g(); err != nil {¦  panic(err)¦ }¦ return a¦}',
      '4 raise err != nil; 6 return !(err != nil)',
    ],
    ['rust', 'fn f(a: u8) -> Option<u8> {¦ let b = g(a)?;¦ Some(b)¦}', '2 return; 3 return'],
  ]));

test('effects are what is changed outside, and what is used for input and output', () =>
  check('effects', [
    [
      'python',
      'N = 0¦def f(items, path):¦ global N¦ N += 1¦ items.append(1)¦ own = []¦ own.append(1)¦ with open(path) as file:¦  file.write("")¦ subprocess.run(path)',
      '4 global N; 5 parameter items; 8 file open; 9 file file.write; 10 process subprocess.run',
    ],
    ['python', 'def f(items):¦ items = list(items)¦ items.sort()', ''],
    [
      'python',
      'import requests as r¦class A:¦ def f(self):¦  self.n = r.get("")¦  print(self.n)',
      '4 field self.n; 4 network r.get; 5 console print',
    ],
    [
      'typescript',
      'import { readFileSync as read } from "node:fs";¦async function f(o: O) {¦ o.text = read("a");¦ await fetch(o.url);¦}',
      '3 parameter o.text; 3 file read; 4 network fetch',
    ],
  ]));

test('each kind of finding is made, and only where it is true', () =>
  check('findings', [
    ['python', 'def f(a):¦ if a:¦  x = 1¦ return x', '4 maybe-unset x'],
    ['python', 'def f(items):¦ for item in items:¦  last = item¦ return last', '4 maybe-unset last'],
    ['python', 'def f(a):¦ try:¦  x = int(a)¦ except ValueError:¦  print(a)¦ return x', '6 maybe-unset x'],
    ['python', 'def f(a):¦ x = x + a¦ return x', '2 maybe-unset x'],
    ['python', 'def f(a):¦ x = 1¦ del x¦ return x', '4 maybe-unset x'],
    ['python', 'def f(a):¦ if a:¦  x = 1¦ g()¦ if a:¦  print(x)', ''],
    ['python', 'def f(a, parser):¦ if a:¦  x = 1¦ else:¦  parser.error("")¦ return x', ''],
    ['python', 'def f(a):¦ if a:¦  x = 1¦ else:¦  stop()¦ return x¦def stop():¦ print()¦ raise E', ''],
    ['python', 'def f(a):¦ for i, b in enumerate(a):¦  if i == 0:¦   x = b¦  else:¦   x = g(x)', ''],
    ['python', 'def f(a):¦ try:¦  x = a.b¦  g(x)¦ finally:¦  x.close()', ''],
    ['python', 'def f(a):¦ if a == 1:¦  x = 1¦ elif a == 2:¦  x = 2¦ return x', '6 maybe-unset x'],
    ['python', 'def f(a):¦ if a.b == 1:¦  x = 1¦ elif a.b == 2:¦  x = 2¦ return x', ''],
    ['python', 'def f(a):¦ try:¦  x = open(a)¦ finally:¦  x.close()', '5 maybe-unset x'],
    ['python', 'def f(a):¦ check_in(a)¦ if a == 1:¦  x = 1¦ elif a == 2:¦  x = 2¦ return x', ''],
    ['python', 'class A:¦ def f(self):¦  try:¦   x = g()¦  except E:¦   self.give_up()¦  return x', ''],
    ['python', 'def f(a):¦ if a:¦  x = 1¦ try:¦  return x¦ except NameError:¦  return 0', ''],
    ['python', 'def f():¦ a: B = g()¦ B = h()¦ return B(a)', ''],
    ['python', 'def f(a):¦ later = False¦ while a:¦  if later:¦   g(x)¦  x = h()¦  later = not later', ''],
    ['python', 'def f(a, b):¦ if a:¦  x = 1¦ elif b:¦  raise E¦ if b:¦  g(x)', ''],
    ['python', 'def f(a):¦ if a:¦  g()¦ while h():¦  x = g()¦ return x', ''],
    ['python', 'def f(a):¦ assert a¦ for b in a:¦  x = b¦ return x', ''],
    ['python', 'def f(a):¦ for b in a:¦  if b:¦   x = b¦ return x', '5 maybe-unset x'],
    ['python', 'def f(a, b):¦ if a and b:¦  x = 1¦ elif not a or not b:¦  x = 2¦ return x', ''],
    ['python', 'def f():¦ most = -1¦ for b in g():¦  if b > most:¦   most = b¦   x = h(b)¦ return x', ''],
    ['python', 'def f(a):¦ if a.has_b:¦  x = 1¦ if a.kind == "b":¦  g(x)', ''],
    ['python', 'def f(a):¦ if a.has_b:¦  x = 1¦ g(x)', '4 maybe-unset x'],
    ['python', 'def f(a):¦ if has():¦  import b¦ if a:¦  b.run()', ''],
    ['python', 'def f():¦ with scope():¦  with other():¦   while True:¦    g()¦ h()', ''],
    [
      'go',
      'package p¦func f(a bool) error {¦ var err error¦ if a {¦  err = g()¦ } else {¦  err = h()¦ }¦ return err¦}',
      '',
    ],
    ['csharp', 'class A { void f() {¦ using var held = Lock();¦ g();¦} }', ''],
    ['python', 'def f():¦ a = g()¦ a += h()¦ n = 0¦ n += 1', '5 never-read n'],
    ['python', 'def f():¦ with suppress(OSError), connect():¦  return¦ g()', ''],
    ['python', 'def f(a):¦ def stop():¦  raise E¦ try:¦  x = g()¦ except F:¦  stop()¦ return x', ''],
    ['python', 'def f():¦ for i in range(3):¦  x = i¦ return x', ''],
    ['javascript', 'function f(a) {¦ let x;¦ if (a) x = g();¦ return x.length;¦}', '4 maybe-unset x'],
    ['javascript', 'function f(a) {¦ let x;¦ if (a) x = g();¦ return x?.length;¦}', ''],
    ['python', 'def f(a):¦ x = g(a)¦ x = 2¦ y, _z = a¦ return x', '2 never-read x'],
    ['python', 'def f(a):¦ x = 1¦ return lambda: x', ''],
    ['python', 'def f(a):¦ x = 1¦ return "{x}".format(**locals())', ''],
    ['python', 'def f(a):¦ return a¦ g()¦ h()', '3 unreachable g()'],
    ['javascript', 'function f(a) {¦ switch (a) { case 1: return g(); break; }¦ return g();¦ function g() {}¦}', ''],
    ['python', 'def f(a):¦ if a:¦  return 1', '3 missing-return f'],
    ['python', 'def f(a):¦ if a:¦  return¦ return 1', '3 missing-return f'],
    ['python', 'def f(a):¦ if a:¦  return None¦ return 1', ''],
    ['typescript', 'function f(a: 1 | 2) {¦ switch (a) { case 1: return 1; case 2: return 2; }¦}', ''],
    ['go', 'package p¦func f(a int) (n int) {¦ if a > 0 {¦  return 1¦ }¦ n = 2¦ return¦}', ''],
    ['python', 'def f():¦ try:¦  g()¦ except OSError:¦  pass¦ except KeyError:¦  log()', '4 swallowed OSError'],
    ['java', 'class A { void f() {¦ try { g(); }¦ catch (Exception e) { }¦} }', '3 swallowed Exception'],
  ]));

test('an exit is told in few words', async () => {
  for (const [language, lines, expected] of [
    [
      'python',
      'def f(a):¦ while a.more():¦  a.step()¦ for x in a:¦  if not ok(x):¦   return x¦ return 0',
      ['Line 6: return x — in for x in a, when not ok(x)', 'Line 7: return 0'],
    ],
    [
      'javascript',
      'function f(a) {¦ switch (a.kind) {¦ case 1: g(); break;¦ case 2: return 2;¦ default: throw a;¦ }¦}',
      [
        'Line 4: return 2 — when a.kind matches 2',
        'Line 5: throw a — when a.kind matches no other case',
        'Line 7: It comes to its end. — otherwise',
      ],
    ],
    ['rust', 'fn f() -> R {¦ let a = g()?;¦ Ok(a)¦}', ['Line 2: let a = g()? — when it fails', 'Line 3: Ok(a)']],
    [
      'rust',
      'fn f(a: A) -> B {¦ a.b || return c;¦ g(match a { 1 => 2,¦ _ => panic!() });¦ g(|| panic!());¦ todo!()¦}',
      [
        'Line 2: return c — in a part of a.b || return c',
        'Line 4: panic!() — in a part of g(match a { 1 => 2, _ => panic!() })',
        'Line 6: todo!()',
      ],
    ],
    [
      'csharp',
      'int f(A a) {¦ if (b) c = a ?? throw new D();¦ try { g(a ?? throw new E()); } catch (E) {}¦ g(h => h ?? throw i);¦ return 1;¦}',
      ['Line 2: throw new D() — in a part of c = a ?? throw new D(), when b', 'Line 5: return 1'],
    ],
    [
      'python',
      'def f(a):¦    a or exit(1)¦    g(lambda: a or exit(2))',
      ['Line 2: exit — in a part of a or exit(1)', 'Line 3: It comes to its end.'],
    ],
    ['java', 'int f(A a) {¦ return (int) a;¦}', ['Line 2: return (int) a']],
    [
      'javascript',
      'function f() {¦ try { return g(); }¦ catch (a) { h(); }¦ return 1;¦}',
      ['Line 2: return g()', 'Line 4: return 1 — after catch (a)'],
    ],
    ['go', 'func f() {¦ log.Panicf("a")¦}', ['Line 2: log.Panicf("a")']],
  ] as const) {
    const { rows } = answersOf(await explainedLines(language, lines), null).find(
      ({ question }) => question === 'How can it end?',
    );
    assert.deepEqual(
      rows.map((row) => plainText(rowPhrase(row)).replaceAll('`', '')),
      expected,
    );
  }
});

test('a slice holds what decides that a line runs, and what it computes with', async () => {
  const explanation = await explainedLines(
    'python',
    'def f(a, b):¦ x = a¦ y = b¦ print(y)¦ if not a:¦  return 0¦ while b:¦  x += 1¦  y += 1¦ return x',
  );
  const lines = (line: number) =>
    [...sliceOf(explanation, { span: { line, endLine: line, column: 0, endColumn: 0 } })]
      .flatMap((id) => explanation.control.nodes[id].span?.line ?? [])
      .sort((a, b) => a - b);
  assert.deepEqual([10, 4].map(lines), [
    [2, 5, 6, 7, 8, 10],
    [3, 4],
  ]);
});

test('a callback is explained only from inside its body', async () => {
  const lines = 'function f(items) {¦ items.forEach((item) => {¦  g(item);¦ });¦}';
  const titles = await Promise.all(
    [2, 3, 4].map(async (line) => (await explainedLines('javascript', lines, line)).title),
  );
  assert.deepEqual(titles, ['f', 'f.(callback of forEach)', 'f']);
});

test('calls are followed two deep through the workspace, and callers are found, but never in a private file', async () => {
  const text =
    'from .store import save as keep\n\n\ndef f(order):\n    keep(order)\n    order.ship()\n\n\ndef g():\n    f(1)\n';
  const root = temporaryFolder({
    'shop/store.py':
      'def save(a):\n    write(a)\n\n\ndef write(a):\n    open(a)\n    deeper()\n\n\ndef deeper():\n    print()\n',
    'shop/other.py': 'def save(a):\n    input()\n\n\ndef f():\n    pass\n\n\nf()\n',
    'shop/views.py': 'from shop import orders\r\n\r\n\r\ndef show():\r\n\torders.f(2)',
    'shop/secrets.py': 'from .orders import f\nf(3)\n',
  });
  const source = sourceOf(new OpenDocument(languages.rich('python'), text));
  const files = { root, near: join(root, 'shop/orders.py'), extensions: ['.py'], excluded: [], unsaved: {} };
  const relations = await analyzer.relations('python', source, { line: 4 }, files);
  const markdown = answersAsMarkdown(await analyzer.explain('python', source, { line: 4 }), relations);
  assert.match(
    markdown,
    /Files: `open` in save › write\n\nCalls into the workspace are followed 2 deep. Not followed: `order.ship`/,
  );
  assert.match(markdown, /Called by: `g`, `show` views.py\n- Calls: `save` store.py$/);
});

test("a callback's calls count as its function's, and it is a click away", async () => {
  const text = 'function f(urls) {\n  urls.forEach((url) => {\n    fetch(url);\n    g();\n  });\n}\nfunction g() {}\n';
  const source = sourceOf(new OpenDocument(languages.rich('javascript'), text));
  const { callees, effects } = await analyzer.relations('javascript', source, { line: 1 }, null);
  assert.deepEqual(
    callees.map(({ title, span }) => `${title} ${span.line}`),
    ['f.(callback of forEach) 3', 'g 7'],
  );
  assert.deepEqual(
    effects.map(({ kind, span }) => `${kind} ${span.line}`),
    ['network 3'],
  );
});

test("only a method's own class is left out of the names of what it calls", async () => {
  const text =
    'class A:\n    def f(self):\n        self.g()\n        h()\n\n    def g(self):\n        pass\n\n\ndef h():\n    pass\n';
  const source = sourceOf(new OpenDocument(languages.rich('python'), text));
  const relations = await analyzer.relations('python', source, { line: 2 }, null);
  assert.match(answersAsMarkdown(await analyzer.explain('python', source, { line: 2 }), relations), /Calls: `g`, `h`/);
});

test('a long function opens folded and narrow, and any fold opens', async () => {
  const block = (index: number) =>
    `¦ for i in a:¦  if i > ${index}:¦   v${index} = g(i, b, "a rather long argument, as real code has")¦  else:¦   return b¦ b = h(b, v${index})`;
  const explanation = await explainedLines(
    'python',
    `def f(a, b):¦ noise = 1${Array.from({ length: 25 }, (_, index) => block(index)).join('')}¦ return b`,
  );
  const { control, data, view } = await drawDiagrams(explanation);
  assert.ok(control!.width <= 650 && data!.width <= 650, `${control!.width} and ${data!.width} wide`);
  assert.equal(control!.boxes.filter(({ folded }) => folded).length, 25);
  assert.ok(
    !data!.boxes.some(({ rows }) => rows[0].text === 'noise') && data!.boxes.every(({ rows }) => rows[0].gutter),
  );
  const opened = await drawDiagrams(explanation, {
    folded: view.folded.filter((id) => id !== control!.boxes.find(({ folded }) => folded)!.id),
    allValues: true,
  });
  assert.equal(opened.control!.boxes.length, control!.boxes.length + 1);
  assert.equal(opened.data!.boxes.length, explanation.values.length);
});
