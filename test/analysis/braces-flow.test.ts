/** The flow of Go, Java, Rust and C#, with each language's own jumps. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findingsIn } from '../../src/analysis/findings/new-code';
import { arrowsOf, edgesOf, explainedLines, programOf, sorted } from '../support/flow';

async function assertEdges(language: string, lines: string, line: number, edges: string) {
  const explanation = await explainedLines(language, lines, line);
  assert.deepEqual([explanation.broken, edgesOf(explanation)], [[], sorted(edges)]);
}

async function assertArrows(language: string, lines: string, line: number, arrows: string) {
  assert.deepEqual(arrowsOf(await explainedLines(language, lines, line)), arrows.split(' | ').sort());
}

test('Go: a deferred call runs after a return or a panic, but not after one above it', () =>
  assertEdges(
    'go',
    'package p¦func f(a int) {¦if a < 0 {¦return¦}¦defer done()¦if a > 0 {¦panic(a)¦}¦work()¦}',
    2,
    '>3, 3-4 true, 4. return, 3-6 false, 6-7, 7-8 true, 7-10 false, 8-6 panic, 10-6, 6., 6. exception',
  ));

test('Go: a select waits for one case, a switch stops unless it falls through, and a goto arrives', async () => {
  await assertEdges(
    'go',
    'package p¦func f() {¦select {¦case <-a:¦x()¦case b <- 1:¦y()¦}¦}',
    2,
    '>3, 3-4, 4-5 ready, 4-6 not ready, 6-7 ready, 5., 7.',
  );
  await assertEdges(
    'go',
    'package p¦func f(n int) {¦again:¦n--¦switch n {¦case 1:¦x()¦fallthrough¦case 2:¦y()¦case 3:¦goto again¦}¦}',
    2,
    '>4, 4-5, 5-6, 6-7 match, 6-9 no match, 7-10 fall through, 9-10 match, 9-11 no match, 10., 11-12 match, 11. no match, 12-4 goto',
  );
});

test('Go: `:=` in a block makes a new variable, and a bare return gives the named results', () =>
  assertArrows(
    'go',
    'package p¦func f(a, b int) (n int) {¦n = a¦if n := b; n > 0 {¦_ = n¦}¦return¦}',
    2,
    'a>n | b>n | n>return',
  ));

test('Java: resources are opened under the handlers, and a switch expression sets its variable in each arm', async () => {
  await assertEdges(
    'java',
    'class A { void f() {¦try¦(var in = open()) {¦in.read();¦} catch (IOException e) {¦return;¦}¦} }',
    1,
    '>2, 2-3, 3-4, 3-5 exception, 4-5 exception, 4., 5-6 catch, 5. no match, 6. return',
  );
  const lines =
    'class A { int f(Object o, int d) {¦int z = switch (o) {¦case Integer i -> {¦yield i;¦}¦default ->¦d;¦};¦return z;¦} }';
  await assertEdges('java', lines, 1, '>2, 2-3, 3-4 match, 3-6 no match, 4-4, 4-9 break, 6-7 match, 7-9, 9. return');
  await assertArrows('java', lines, 1, 'o>i | i>z | d>z | z>return z;');
});

test('what only looks unread, unset or dead is no finding', async () => {
  const functions = [
    ['go', 'package p; func f() {¦const n = 2¦var a [n]byte¦g(a)¦}'],
    ['go', 'package p; func f() {¦a := g()¦h(map[A]B{a: 1})¦}'],
    [
      'csharp',
      'class A { void F(int a) {¦var b = a;¦const int c = 1;¦var d = a;¦G(a is not null && b.H(i => i), a is c);¦G(ref d);¦} }',
    ],
    ['rust', 'fn f(a: A) {¦let b = match a { 1 => 2, _ => { fail!(); } };¦g(b);¦}'],
    ['go', 'package p; func f() {¦defer g()¦for { h() }¦}'],
    ['java', 'class A { int f() {¦int next;¦try { next = next(); } catch (E e) { throw e; }¦return next;¦} }'],
    ['java', 'class A { B f() {¦long size = g();¦return new B() { long size() { return size; } };¦} }'],
    ['csharp', 'class A { void F(int a) {¦var n = a;¦var b = a;¦var c = a;¦G(new int[n], b * c);¦} }'],
    ['csharp', 'class A { void F(out int a, ref int b) {¦a = 1;¦b = 2;¦ref int c = ref d;¦c = 3;¦} }'],
    [
      'rust',
      'fn f() -> A {¦#[cfg(a)]¦let b = g();¦#[cfg(not(a))]¦let b = h();¦#[cfg(a)]¦return b;¦#[cfg(not(a))]¦return b;¦}',
    ],
    ['rust', 'fn f(a: A) {¦if a.b { return g(); }¦let c = h();¦macro_rules! d { () => { c } }¦a.e = d!();¦}'],
  ];
  for (const [language, lines] of functions)
    assert.deepEqual((await explainedLines(language, lines, 1)).findings, [], lines);
  await assertArrows('csharp', 'class A { void F(int a, int b) {¦var x = G(a * b);¦} }', 1, 'a>x | b>x');
});

test('Rust and C#: a pattern gives each variable only its own item of a tuple', async () => {
  const rust = (body: string, arrows: string) => assertArrows('rust', `fn f(a: A, b: B) {¦${body}¦}`, 1, arrows);
  await rust('let (x, (_, y)) = (a, (a, b));', 'a>x | b>y');
  await rust('let [x, y] = [a, b];', 'a>x | b>y');
  await rust('if let (Some(x), Some(y)) = (a, b) {}', 'a>x | b>y');
  await rust('match (a, b) { (x, 1) | (1, x) => {} (_, y) => {} z => {} }', 'a>x | b>x | b>y | a>z | b>z');
  const csharp = (body: string, arrows: string) =>
    assertArrows('csharp', `class C { void F(A a, B b) {¦${body}¦} }`, 1, arrows);
  await csharp('var (x, y) = (a, second: b);', 'a>x | b>y');
  await csharp('(var x, (_, var y)) = (a, (a, b));', 'a>x | b>y');
  await csharp('(var x, int y) = G(a);', 'a>x | a>y');
  await csharp('switch (a, b) { case (int x, _): break; case var (_, y): break; }', 'a>x | b>y');
  await csharp('switch (a, b) { case (not null, 1): break; } var x = new D { [a] = 1, b = 2 };', 'a>x');
  await csharp('if ((a, b) is (1, { C: var y })) {}', 'b>y');
});

test('Java and C#: a bare field is the object’s, unless a local variable hides it', async () => {
  for (const language of ['java', 'csharp'])
    await assertArrows(
      language,
      'class A {¦int sum, n;¦int f(int n) {¦sum += n;¦this.n = sum;¦return n;¦}¦}',
      3,
      'n>this.sum | this.sum>this.n | n>return n;',
    );
});

test('Rust: `?`, `let … else` and a last expression leave the function, and a match takes one arm', () =>
  assertEdges(
    'rust',
    'fn f(p: P) -> R {¦let t = read(p)?;¦let Some(x) = t else {¦panic!();¦};¦match x {¦0 =>¦a(),¦n =>¦b(n),¦}¦}',
    1,
    '>2, 2-3, 2. early return, 3-4 no match, 4. panic, 3-6 match, 6-7, 7-8 match, 7-9 no match, 9-10 match, 8. return, 10. return',
  ));

test('Rust: a `let` hides the variable before it, a loop gives a value, and a format string reads', async () => {
  await assertArrows(
    'rust',
    'fn f(a: u8, b: u8) -> u8 {¦let a = loop {¦break b;¦};¦println!("{a}");¦a¦}',
    1,
    'b>a | a>println!("{a}") | a>a',
  );
  await assertEdges('rust', 'fn f() {¦#[cfg(a)]¦return;¦g(str![]);¦}', 1, '>2, 2-3 true, 2-4 false, 3. return, 4.');
  await assertEdges('rust', 'fn f() {¦let c = |x| g(x)?;¦}', 1, '>2, 2.');
});

test('C#: `using`, `yield` and `out`', async () => {
  const lines =
    'class A { IEnumerable<int> F(string p) {¦using (var r = Open(p, [])) {¦while (r.Next(out var n)) {¦if (n < 0)¦yield break;¦yield return n;¦}¦}¦} }';
  await assertEdges('csharp', lines, 1, '>2, 2-3, 3-4 true, 3. false, 4-5 true, 4-6 false, 5. return, 6-3 resume');
  await assertArrows('csharp', lines, 1, 'p>r | r>n | n>yield return n;');
});

test('a read before any value, and a statement after a return, are found', async () => {
  for (const [language, text] of [
    ['java', 'class A {\nint f() { int x; return x; x = 1; }\n}\n'],
    ['csharp', 'class A {\nint F() { int x; return x; x = 1; }\n}\n'],
    ['rust', '\nfn f() -> u8 { let x; return x; x = 1; }\n'],
  ]) {
    const { found } = findingsIn(await programOf(text, language), 2, 2);
    const early = found.filter(({ kind }) => kind === 'maybe-unset').map(({ name }) => name);
    const unreachable = found.some(({ kind }) => kind === 'unreachable');
    assert.deepEqual([early, unreachable], [language === 'rust' ? [] : ['x'], true], language);
  }
});

test('Rust: the condition of a `let … else` is quoted as it is written', async () => {
  const { exits } = await explainedLines('rust', 'fn f() {¦let Some(x) = t else {¦return;¦};¦}', 1);
  assert.match(JSON.stringify(exits), /let Some\(x\) = t/);
});

test('Rust: an item after a return is no dead code, and dead code around items is one finding', async () => {
  const items = 'struct A;\nimpl A {}\nconst B: u8 = 1;\nuse c::d;\n';
  const unreachable = async (text: string) =>
    findingsIn(await programOf(text, 'rust'), 1, 9).found.filter(({ kind }) => kind === 'unreachable').length;
  assert.equal(await unreachable(`fn f() -> u8 {\nreturn B;\n${items}}\n`), 0);
  assert.equal(await unreachable(`fn f() {\nreturn;\ng();\n${items}h();\n}\n`), 1);
});

test('a broken line is named, and the rest is explained', async () => {
  for (const [language, lines] of [
    ['go', 'package p¦func f(a int) int {¦x := = 1¦return a¦}'],
    ['go', 'package p¦func f(a int) int {¦go mu.Unlo¦return a¦}'],
    ['java', 'class A {¦int f(int a) {¦x = = 1;¦return a;¦}¦}'],
    ['csharp', 'class A {¦int f(int a) {¦x = = 1;¦return a;¦}¦}'],
    ['rust', '¦fn f(a: u8) -> u8 {¦let x = = 1;¦return a;¦}'],
  ]) {
    const explanation = await explainedLines(language, lines, 2);
    assert.deepEqual([explanation.broken, arrowsOf(explanation).length], [[3], 1], language);
  }
});
