/** Go, against go/parser. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { check } from '../../src/syntax/verdict';
import { GrammarConstraint } from '../../src/syntax/grammar-constraint';
import { READ_ONLY, versionNumber } from '../../src/syntax/grammar/tables';
import { ProjectVersions } from '../../src/context/project-version';
import { Random } from '../../train/random';
import { languages } from '../support/automaton';
import { temporaryFolder } from '../support/folders';
import { goFiles, goMutants, goParses, withoutGo } from '../support/go';
import { attackFinalCheck, describeFinding, finalCheckAt } from '../support/hostile';
import { platform } from '../support/platform';
import { scripted } from '../support/scripted';

const go = languages.get('go');
const { automaton } = go;
const accepts = (text: string) => check(automaton, text).verdict === 'accepted';
const cases = (text: string) => text.split(/\s+¦\s+/).map((one) => one.replaceAll('⏎', '\n'));
const inFile = (declarations: string) => `package p\n${declarations}\n`;
const inFunction = (statements: string) => inFile(`func f() {\n\t${statements}\n}`);

/** Both verdicts must be among the cases, so that the judge is known to work. */
async function assertAgrees(texts: string[]) {
  const verdicts = await goParses(texts);
  assert.deepEqual(
    texts.filter((text, index) => accepts(text) !== verdicts[index]),
    [],
  );
  assert.equal(new Set(verdicts).size, 2);
}

test('semicolons', { skip: withoutGo }, async () => {
  const statements = `a()⏎b() ¦ a() b() ¦ a = b⏎+ c ¦ a = b +⏎c ¦ a⏎.b() ¦ a.⏎b() ¦ f(a⏎) ¦ f(a,⏎) ¦ f(a...⏎) ¦ a = b{⏎1⏎} ¦ a⏎++ ¦ a++⏎--b
    ¦ a[1⏎] ¦ a = []⏎b{} ¦ return⏎a, b ¦ break⏎a b ¦ goto⏎a ¦ fallthrough a ¦ if a⏎{} ¦ if a⏎b {} ¦ if a {}⏎else {} ¦ if a {} else⏎{}
    ¦ for a⏎b⏎c {} ¦ for ;⏎{} ¦ for⏎{} ¦ switch a⏎{} ¦ { a } ¦ {} {} ¦ ;; ¦ a /*⏎*/ b ¦ a /**/ b ¦ f(a /*⏎*/) ¦ f(/*⏎*/ a) ¦ f(a // b⏎)
    ¦ a // b⏎c ¦ var (a b) ¦ var (a b; c d;) ¦ var (;) ¦ var a⏎b ¦ a: ¦ a:⏎b: c ¦ switch { case a: b:⏎case c: } ¦ switch { case a: b case c: }
    ¦ { return } ¦ { a++ } ¦ {{}} ¦ a = b /*c ¦ a = b / *c ¦ ~a ¦ var a if ¦ a.type ¦ return --a ¦ return - -a ¦ return &&a ¦ return &^a ¦ return & ^a`;
  const files = `package p ¦ package p; import "a"; var b c ¦ package p // a ¦ package p /* a ¦ func f() {} ¦ package p⏎func f()⏎{}
    ¦ package p⏎var a b⏎import "c" ¦ package p⏎a := 1 ¦ package p⏎; ¦ package p⏎import (. "a"; _ \`b\`) ¦ package p⏎import 'a'`;
  await assertAgrees([...cases(statements).map(inFunction), ...cases(files)]);
});

test('headers, statements and expressions', { skip: withoutGo }, async () => {
  const statements = `if a == b{} {} ¦ if a == (b{}) {} ¦ if f(b{}) {} ¦ if a[b{}] {} ¦ for range []a{b{}} {} ¦ for range a.b{} {} ¦ if []a {}
    ¦ if (a) {} ¦ if ([]a) {} ¦ if func() {} ¦ if func() bool { return a{} }() {} ¦ switch a := (b{}); a {} ¦ switch a := b{}; a {} ¦ if ; a {}
    ¦ if a := b {} ¦ if a; {} ¦ if a {} else b() ¦ switch a := b.(type) { case []c, nil: } ¦ switch a = b.(type) {} ¦ switch a := b {}
    ¦ switch a, b := c.(type) {} ¦ for a, b := range c {} ¦ for a, b, c := range d {} ¦ for ;; {} ¦ for a; b {} ¦ go f ¦ defer (f()) ¦ defer (f)()
    ¦ select { case a, b := <-c: case d <- e: default: } ¦ select { case a, b: } ¦ a, b ¦ a, b++ ¦ a.b: c ¦ a[:] ¦ a[b::c] ¦ a[:b:c] ¦ a[]
    ¦ f(a..., b) ¦ (a){} ¦ f(){} ¦ a = [...]b{{1}, 2: {}} ¦ a = b{,} ¦ a = []b[1] ¦ a = []b.(c) ¦ a = func()(1) ¦ a = []b(c) ¦ a = <-chan<- b
    ¦ a = <-chan<- chan b ¦ a = <-<-b ¦ a = <- <-chan b ¦ a = (<-chan b)(c) ¦ a = b ? c : d ¦ a = b = c ¦ func g() {}`;
  await assertAgrees(cases(statements).map(inFunction));
});

test('types and generics', { skip: withoutGo }, async () => {
  const declarations = `func f[A any, B, C ~[]A | int](a A) ¦ func f[A]() ¦ func f[]() ¦ func (a A[B]) f() ¦ func (a A) f[B any]() ¦ var a func[B any]()
    ¦ func f(a, b C, d ...E) (f, g H) ¦ func f(a, b ...C) ¦ func f(a B, C) ¦ func f(A, []B, ...C) ¦ func f() (...A) ¦ func f(a []B, c.D)
    ¦ func f(a [...]B) ¦ func f(A[B], C[D, E]) ¦ type A[B any] struct{ C[B]; *d.E "f"; g, h [1]I } ¦ type A struct{ (B) } ¦ type A struct{ **B }
    ¦ type A struct{ a, b } ¦ type A interface{ f(); ~b | c; D[E] } ¦ type A interface{ f[B any]() } ¦ type A[B *C] D ¦ type A[B *C] = D
    ¦ type A[B *C,] = D ¦ type A[B *[]C] = D ¦ type A[B (C) | ~D] = E ¦ type A[B []C] D ¦ type A [b[1]]C ¦ type A [len(b) + 1]C ¦ type A[B, C] D
    ¦ type A[B, C any] = D ¦ var a B[] ¦ var a B[1] ¦ var a = f[B, []C](d) ¦ var a = f[B, 1] ¦ var a ¦ const (a = iota; b) ¦ var a chan<- <-chan B`;
  await assertAgrees(cases(declarations).map(inFile));
});

test('literals', { skip: withoutGo }, async () => {
  const literals = String.raw`0_7 ¦ 08 ¦ 08.5 ¦ 08i ¦ 0b12 ¦ 0o_7 ¦ 0x ¦ 0x_f ¦ 1_ ¦ 1__0 ¦ 1_.0 ¦ 1e ¦ 1e+1_0i ¦ .5 ¦ 1..a ¦ 0x1.f ¦ 0b1.a ¦ 0x1.fp1 ¦ 0x.p1
    ¦ 1p1 ¦ 0x1e+1 ¦ 'a' ¦ '' ¦ 'ab' ¦ '🦊' ¦ '\'' ¦ '\"' ¦ "\"" ¦ "\'" ¦ "\377" ¦ "\400" ¦ "\0" ¦ "\x4" ¦ "\ud7ff" ¦ "\ud800" ¦ "\U0000dfff"
    ¦ "\U0010ffff" ¦ "\U00110000" ¦ "\q" ¦ "a⏎" ¦ 变量١ ¦ ١ ¦ $a`;
  const others = ['`a\n\\`', '`a', '"\0"', '`\uFEFF`', 'a // \0', 'a\f'];
  const texts = [...cases(literals), ...others];
  await assertAgrees(texts.flatMap((text) => [`a = ${text}`, `return ${text}`]).map(inFunction));
});

test('a line end that cannot be a semicolon is rejected at once', () => {
  const text = inFunction('g(a\n\t)');
  assert.deepEqual(check(automaton, text), { verdict: 'rejected', offset: text.indexOf('\n\t)') });
});

test('newer syntax is written from its version on, and always read', () => {
  const writable = (text: string, version: number) =>
    GrammarConstraint.at(automaton, version, automaton.start, '').write(text);
  const since = {
    '1.9': 'type A = B',
    '1.13': 'var a = 0b1 ¦ var a = 0o7 ¦ var a = 1_0 ¦ var a = 0x1p2 ¦ var a = 0x1i',
    '1.18':
      'func f[A any]() ¦ type A[B any] C ¦ var a B[C] ¦ func f(A[B, C]) ¦ type A interface{ ~b } ¦ type A interface{ b | c }',
    '1.24': 'type A[B any] = C',
  };
  for (const [version, all] of Object.entries(since)) {
    for (const text of cases(all).map(inFile)) {
      assert.ok(writable(text, versionNumber(version)), text);
      assert.equal(writable(text, versionNumber(version) - 1), null, text);
    }
  }
  for (const text of cases('a.b := c ¦ a = b.(type) ¦ a = ~b ¦ var a [...]b').map(inFunction))
    assert.deepEqual([!!writable(text, READ_ONLY), !!writable(text, 126)], [true, false], text);
});

test("the version is the nearest go.mod's", async () => {
  const folder = temporaryFolder({
    'go.mod': '\uFEFF// go 1.1\r\nmodule a\r\n\r\ngo 1.21.3 // b\r\ntoolchain go1.26.0\r\n',
    'early/go.mod': 'module b\ngo 1.25rc1',
    'old/go.mod': 'module c\n',
  });
  const found = ['d/e', 'early', 'old'].map((inner) =>
    new ProjectVersions(platform).find(go, join(folder, inner, 'f.go')),
  );
  assert.deepEqual(await Promise.all(found), ['1.21', '1.25', '1.16']);
});

test('a suggestion adds no bad line directive, and no unfinished block', { skip: withoutGo }, async () => {
  const marked =
    cases(`//line «up: the rest» ¦ //line a.go:«0» ¦ //line a.go:«1:2» ¦ //line a.go:«0:2» ¦ //line «up» ¦ var a b //line «c:d»
    ¦ /*line a«:b*/» ¦ var a = \`⏎//line «b:c»⏎\` ¦ func e()⏎func f() {⏎«for ; »a()⏎} ¦ func e()⏎func f() {⏎«for »// a⏎b()⏎} ¦ func f() {⏎«go »a()⏎}
    ¦ func f() {⏎\ta()⏎b:⏎\tfor c «{ {»⏎\t\td()⏎\t}⏎}⏎func g() {} ¦ func f() {⏎\ta()⏎b:⏎\tfor c «{»⏎\t\td()⏎\t}⏎}⏎func g() {}`).map(
      inFile,
    );
  const passes = marked.map((one) => {
    const [before, text, after] = one.split(/[«»]/);
    return finalCheckAt('go', before, after)!.passes({ text, replace: 0 });
  });
  assert.deepEqual(passes, await goParses(marked.map((one) => one.replace(/[«»]/g, ''))));
});

const shortFiles = () =>
  ['container', 'sync', 'slices', 'text']
    .flatMap((folder) => goFiles(folder).map(({ read }) => read()))
    .filter((text) => text.length < 4000 && /^[\t\n -~]*$/.test(text));

test('real Go is accepted, and its broken mutants are not', { skip: withoutGo }, async () => {
  const mutants = await goMutants(shortFiles(), 600, new Random(1));
  await assertAgrees([...shortFiles(), ...mutants.map(({ text }) => text)]);
});

test('no hostile candidate that passes breaks real Go', { skip: withoutGo }, async () => {
  const found = await attackFinalCheck('go', shortFiles(), 2000, new Random(1));
  assert.deepEqual(found.findings.map(describeFinding), []);
  assert.ok(found.passed > 200 && found.truthsRefused < found.truths / 8, JSON.stringify({ ...found, refusals: 0 }));
});

test('completions keep to the grammar, with tabs, and in a file that is broken elsewhere', async () => {
  const accept = (marked: string, scripts: string[], version = '1.26') =>
    scripted(scripts, {}, 'go').accept(marked, { version });
  assert.equal(await accept(inFunction('g(▸)'), ['a b)\n', 'a + b)\n']), inFunction('g(a + b)'));
  assert.equal(
    await accept(inFunction('a := []int{\n\t\t1▸\n\t}'), ['0\n', '0,\n']),
    inFunction('a := []int{\n\t\t10,\n\t}'),
  );
  assert.equal(
    await accept(inFunction('if err▸'), [' != nil {\n        return\n    }\n}\n']),
    inFunction('if err != nil {\n\t\treturn\n\t}'),
  );
  assert.equal(await accept(inFile('var a = 1▸'), ['_000\n', '000\n']), inFile('var a = 1_000'));
  assert.equal(await accept(inFile('var a = 1▸'), ['_000\n', '000\n'], '1.12'), inFile('var a = 1000'));
  const broken = inFile('func e() {\n\tg(a b\n}\n\nfunc f() {\n\th(▸\n\ti = = 1\n}');
  assert.equal(await accept(broken, ['1)\n']), broken.replace('▸', '1)'));
  assert.equal(
    await scripted(['b */\n'], {}, 'go').accept(inFile('/* a ▸ */'), { trigger: 'automatic' }),
    'in-comment',
  );
});
