/** Java, Rust and C#, each against its own parser. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { ProjectVersions } from '../../src/context/project-version';
import { EmbeddedCode } from '../../src/documents/embedded';
import { GrammarConstraint } from '../../src/syntax/grammar-constraint';
import { languages } from '../support/automaton';
import { compiledJudge, withoutJudge } from '../support/compiled-languages';
import { temporaryFolder } from '../support/folders';
import { finalCheckAt } from '../support/hostile';
import { platform } from '../support/platform';
import { scripted } from '../support/scripted';

const cases = (text: string) => text.split(/\s+¦\s+/).map((one) => one.replaceAll('⏎', '\n'));
const accepts = (id: string, text: string) =>
  new EmbeddedCode(languages).check(languages.get(id), text).verdict === 'accepted';

/** `edits` mark what a suggestion wrote by `«…»`. */
const LANGUAGES = {
  java: {
    inFunction: (code: string) => `package p;\nclass A {\n  void f() {\n    ${code}\n  }\n}\n`,
    statements: String.raw`a(); ¦ a ¦ a; ¦ a + b; ¦ List<List<A>> a = b >> c >>> d; ¦ a >>= 1; ¦ a = b > > c; ¦ var a = 1; ¦ var a = 1, b = 2; ¦ int[] a = {1,};
      ¦ a = new int[]{1}[0]; ¦ a = new int[]; ¦ a = (A & B) () -> {}; ¦ a = (int) -b; ¦ a = b ? c -> d : e::f; ¦ a = (b, int c) -> 1; ¦ A.<B>c(); ¦ a = B[]::new;
      ¦ a = switch (b) { case C(int d, _) when e -> 1; default -> { yield 2; } }; ¦ if (a) int b;
      ¦ if (a instanceof B c) d(); else e(); ¦ try {} ¦ try (a; var b = c) {} catch (D | E _) {} ¦ for (var a : b); ¦ for (;) {} ¦ a: do {} while (b);
      ¦ record B(int c) {} ¦ int record = 1, when; ¦ goto a; ¦ a = 09; ¦ a = 0x1.p1f + 1_0L; ¦ a = 1_; ¦ a = ''; ¦ a = "\q"; ¦ a = """⏎"b\⏎"""; ¦ a = """b""";`,
    files: `import a.*; void main() {} ¦ package p; void f() {} ¦ import a; ¦ import module a.b; ¦ open module a { requires transitive b; exports c to d; }
      ¦ sealed interface A permits B {} non-sealed class B {} ¦ enum A { B(1) {}, C,; A() {} } ¦ @interface A { int b() default 1; } ¦ interface A { int b; }
      ¦ class A { void f(int... a, int b) {} } ¦ class A<B extends C & D> { <E> A(@F final E e) throws G { this(); } } ¦ public public class A {}`,
    edits: `class A { «@B»int c() { return 1; } }
      ¦ class A { public static «public» int a; } ¦ class A { public static «final» int a; } ¦ class A { «public size() {}» } ¦ class Ab { «public Ab() {}» }
      ¦ class A { int a = «2147483648;» } ¦ class A { int a = «-2147483648;» } ¦ class A { long a = «0xFFFFFFFFFFL;» } ¦ enum A { «RED(1) {}» }
      ¦ class A { public «URI() {}» } ¦ class A { «B() {}» } ¦ class A { «bc {}» } ¦ record Ab() { «Ab {}» } ¦ class A { { «A<b> c<D> e» = f; } } ¦ interface A { «void b();»⏎  c() throws D; } ¦ class Ab«c» {⏎  Ab() {}⏎} ¦ class A«b» {⏎  Ab() {}⏎}
      ¦ class A {⏎  «void b();»⏎  c() throws D {}⏎} ¦ class A {⏎  public Dim«Siz»e(B c) {}⏎} ¦ class A { class B { «A() {}» } } ¦ enum A { B; «C() {}» }
      ¦ abstract class A { public «b»(); } ¦ class A«b» {⏎  int c;⏎  A() {}⏎} ¦ class A { «@B(c = {1}) A() {}» } ¦ class A { { new B() { «B() {}» }; } }
      ¦ class A «permits B» {} ¦ «sealed class A permits B» {} ¦ class A { { «sealed class B {}» } } ¦ record A() { «int b;» } ¦ record A() { «static int b;» }
      ¦ class A { int b = 0xf«.»c; } ¦ class A { float b = «1e39f;» } ¦ class A { double b = «1e-400;» } ¦ class A { double b = «0.0e-400 + 1e39 + 0x1p-1074;» } ¦ class A { int b() { return «-2147483648;» } }
      ¦ class A { B c = d instanceof E«<»F; } ¦ class A { «<B> C<B> d() {}» } ¦ class A { «<B extends C<B>> d() {}» } ¦ class A { void b() «throws C<D>» {} } ¦ class A { /* «\\*\\b» */ } ¦ «int a, b;»
      ¦ class A { String b = «"\\u00e9"»; } ¦ class A { String b = «"\\u000a"»; } ¦ «module a;» ¦ «open module a.b {}» ¦ class A { boolean b = («module instanceof C»); }`,
  },
  rust: {
    inFunction: (code: string) => `fn f() {\n    ${code}\n}\n`,
    statements: String.raw`a ¦ a b ¦ if a {} b ¦ match a {}.b() ¦ match a { b => {} c => d, } ¦ match a { b => c! {}, d => e! {} } ¦ match a { b => c d => e } ¦ if a == B {} {} ¦ if a == B { c: 1 } {}
      ¦ a < b < c ¦ a as u8 <= b ¦ a::<B<C>>() >> d ¦ let a: Vec<B<C>>= d; ¦ a <<= &&b ¦ let Some(a) = b else { return }; ¦ |a: B| -> C { d }; ¦ || a || b
      ¦ 'a: loop { break 'a 1 } ¦ a.0.1; 1..2; 1.; 1.max(2) ¦ a..b..c ¦ m! { ( ] } ¦ m![$a, fn #]; ¦ let [a, .., b @ 1..=2] = c; ¦ A { b, ..c }; ¦ a.await?
      ¦ r#"a"b"#; ¦ 'ab'; ¦ b'\xff'; ¦ "\xff"; ¦ 0x; ¦ /* /* */ */ ¦ /* /* */ ¦ async move {}; ¦ let ¦ <A as B>::c(&raw const d)`,
    files: `#![a]⏎use a::{self, b as _, *}; ¦ struct A ¦ struct A<'a, const N: usize = 1>(pub(crate) &'a [u8; N]) where Self: Sized; ¦ enum A { B = 1, C { d: E } }
      ¦ impl<A: ?Sized> B for C<A> { type D = fn(u8) -> !; fn e(&mut self, f: impl Fn() + 'static) {} } ¦ impl A { fn b(c: D, &self) {} } ¦ let a = 1;
      ¦ unsafe extern "C" { safe fn a(b: *const u8, ...); } ¦ macro_rules! a { ($b:tt) => {} } ¦ a!() ¦ union A { b: Box<dyn C + Send> } ¦ fn a(b) {}
      ¦ mod async; trait A { fn await(&self, &[u8]); } ¦ a!(#b#c ## #"d");`,
    edits: `fn a() { let b = unsafe {«} else {» c }; } ¦ fn a() { «let Some(b) = c.d() else { return };» } ¦ fn a() { if b { «#![c]» } }
      ¦ fn a() { let b = if c { d «} else {» } else { e }; } ¦ fn a() { let B(c) = «d + &e else { f() }; let 1 = g as u8» else { f() }; }
      ¦ //! A«.⏎use b;»⏎//! C.⏎
      ¦ fn a() { b«..c = »d; } ¦ fn a() { b«<-»c; } ¦ async fn a() { b«.await()»; } ¦ async fn a() { b«.await»; } ¦ «async »⏎/// B.⏎fn c() {}
      ¦ «use a;»⏎//! B.⏎ ¦ «use a;»⏎/// B.⏎fn c() {} ¦ fn a() {⏎    «/// B.»⏎} ¦ fn a() {⏎    «// B.»⏎}
      ¦ async fn a() { b!(c«#[d]»e) } ¦ async fn a() { b!(«c"d"») } ¦ fn a() { b(«br"c", b'd', r#e») } ¦ fn a() { «b! »c(d); } ¦ «macro_rules! a {}» ¦ async fn a() { «async» } ¦ fn a() { «async move {}» } ¦ fn a(b: «&dyn C») {} ¦ fn a(«&b::c») {} ¦ impl A { fn b(«&mut self, &c: &D») {} }
      ¦ fn a(«&self: B») {} ¦ fn a() -> «b(&self) -> »C {} ¦ fn a() { b!(«"c"_») } ¦ fn a() { b!(«"c"»_) } ¦ fn a() { #[b] c! {}« > d;» } ¦ fn a() { «#[b] ..» }
      ¦ fn a() { «return _» } ¦ fn a() { «_ = b; (c, _) = [0; _];» } ¦ fn a() { «1. b» } ¦ fn a() { «1. as f32» } ¦ fn a() { let B = «c && d» else { e }; }
      ¦ «unsafe impl A» {} ¦ «unsafe impl A for B» {} ¦ extern { «const A: B;» } ¦ unsafe extern { «safe static A: B;» } ¦ async fn a() { «dyn (b).await;» }
      ¦ async fn a() { b«.».await } ¦ async fn a() -> «async» {} ¦ async fn a() { b!(c«'d#»e) } ¦ struct A(«&'»mut B); ¦ struct A(«&'static »mut B); ¦ async fn a() {⏎  let b = «if let c = »async {⏎    d.await;⏎  };⏎} ¦ async fn a() { async {⏎  b.await;⏎}; async {⏎  «c: d»⏎}; } ¦ a! { «r#!» } ¦ a! { «r#b» } ¦ a! { «0o.b» } ¦ a! { «'bc'd» } ¦ a! { «'_'_» } ¦ «a::»macro_rules! b {} ¦ fn a() { b «||| »c; }
      ¦ fn a(&&b: &&C) { «|| b || &&c» } ¦ struct A {⏎  /// B.⏎  «// c»⏎} ¦ struct A {⏎  /// B.⏎  «c: D,»⏎} ¦ /// A.⏎«#![b]»⏎fn c() {} ¦ /// A.⏎«#[b]»⏎/// C.⏎fn d() {}
      ¦ fn a() { «b .. {} || c» } ¦ fn a() { «match b .. { ; } {}» } ¦ fn a() { b[«c..{ d }»] } ¦ type A = «<dyn B + as C>::D;»
      ¦ fn a() { if b { «//! C.»⏎} } ¦ fn a() { if b { «/*! C. */» } } ¦ async fn a() { «dyn ::»b(); } ¦ fn a() { «!{ b }» (c); } ¦ fn a() { «!unsafe { b }.c() && -{ d } > 0» } ¦ fn a() { b = «-{ c }(d);» } ¦ async fn a() { «dyn ?» } ¦ fn a() { b«../// C.⏎»d; } ¦ «/// A.⏎fn a() {}» ¦ fn a() {}⏎«/// A.»⏎ ¦ fn a() { «/* b */» } ¦ fn a() { b(0b1«.1») } ¦ fn a() { b(«0x1..2») } ¦ fn a() { let «0x»deadline = b; } ¦ «extern b"C" {}» ¦ «extern "C" {}» ¦ enum A { «r#_» } ¦ fn a(«1.5i64: B») {} ¦ fn a() { «1f32 + 0xffu8 + 1e3f64 + 2usize» } ¦ fn a() { match b { «C::<D>=> e» } }`,
  },
  csharp: {
    inFunction: (code: string) => `class A {\n  async void F() {\n    ${code}\n  }\n}\n`,
    statements: String.raw`a(); ¦ a() ¦ List<List<A>>? a = b >> c; ¦ a ??= b?.c?[0]!; ¦ var (a, b) = (c: 1, 2); ¦ a = b is not (C { D: > 1 } or [_, ..]) and var e;
      ¦ a = b switch { 1 | 2 => c, D e when f => throw g, _ => [..h] }; ¦ a = b switch { 1: c }; ¦ using var a = new B { C = { [1] = 2 } }; ¦ await foreach (var a in b) {}
      ¦ a = from b in c where d orderby e descending select f; ¦ a = from b in c; ¦ a = async static (int b) => c; ¦ a(out var b, c: ref d); ¦ int G<T>() where T : new() => 1;
      ¦ a = $"{b,3:x} {{ {(c ? "d" : e)}"; ¦ a = $"\"{b}\""; ¦ a = $"{b"; ¦ a = $"}"; ¦ a = @"\" + """b"c"""u8; ¦ a = "\q"; ¦ try {} ¦ yield return a; ¦ a = b with { C = 1 }; ¦ a = b[^1..];
      ¦ switch (a, b) { case (1, _): goto default; default: break; } ¦ a = stackalloc int[1]; ¦ int var = 1, from, select; ¦ if (a) else b(); ¦ a = b is int? && c;`,
    files: `using A = (int, int);⏎namespace B;⏎record C(int D) : E(D); ¦ Console.WriteLine(1);⏎class A {} ¦ class A {} using B; ¦ [assembly: A]⏎file ref struct B {}
      ¦ class A { public required int B { get; init; } = 1; int this[int c] => c; event D E; ~A() {} public static A operator >>>(A a, int b) => a; }
      ¦ class A { void B() { foreach (var await in c) D(await); } } ¦ static class A { extension(string b) { int C => 1; } } ¦ class A { int B { get } } ¦ enum A : byte { B = 1, }
      ¦ using file.A;⏎namespace record.async;⏎class B { join.C d = __refvalue(e, int); }
      ¦ #if A⏎class B : C {⏎#elif !A && (D || true)⏎class B {⏎#else⏎}⏎#endif⏎} ¦ #define A⏎#if A⏎class {⏎#endif⏎ ¦ class A { string b = @"⏎#if C⏎"; }`,
    edits: `«[assembly: A]»⏎ ¦ namespace A;⏎«[assembly: B]»⏎class C {}
      ¦ «a * b».c; ¦ «a * b» = c; ¦ «a ? b» : null; ¦ a = «b - default»(c, d); ¦ «a * b»("c"); ¦ class A { «required B» { get; } } ¦ class A { «required B C» { get; } } ¦ async void A() { «await».B(); } ¦ «await (a).B();»
      ¦ a = «b<c> ?? d;» ¦ a = «b < c && d > e;» ¦ a.B«<C> d<E>()».F(); ¦ a = new() { «[1] [2]», }; ¦ a = new() { «{ 1, [2] }», }; ¦ a = new() { «[3]», }; ¦ a = new int[][] { «[3], null», }; ¦ List<int«*»?> a;
      ¦ «using A;»#pragma warning disable⏎ ¦ «using A;⏎»#pragma warning disable⏎ ¦ «using A;»⏎#pragma warning disable⏎ ¦ #if «(»⏎#endif⏎ ¦ #if A⏎class B : C {⏎#else⏎class B «{»⏎#endif⏎}⏎
      ¦ A<b> «-> »c = d; ¦ a = «b ?? c => d;» ¦ a = «b ?? throw c;» ¦ a = «throw b => c;» ¦ «a += ref b;» ¦ «a = ref b;» ¦ a = b «is not is» C; ¦ void A() { «await ++»b; }
      ¦ a = «1e309;» ¦ a = «1e308;» ¦ a = «18446744073709551616;» ¦ a = «1e29m;» ¦ a = b[«1..2»]; ¦ a = b?.c«.».D(); ¦ a = «(b)!».C; ¦ a = «(b as C)!».D; ¦ a = «F(b)!».C;
      ¦ a = from b in «group» select b; ¦ a = from b in c «select b.group;» ¦ «var group = from b in c group b by b.D into e select e;» ¦ a = from b in «from c in d select c» select b;
      ¦ a = b is «C | D or E;» ¦ a = b is «(C | D) or E;» ¦ a = b switch { «_ »_ => c }; ¦ a = b switch { «C<D>»=> e }; ¦ void A() { b = «await »string.Empty; } ¦ [A(«B = ref »c)] class D {} ¦ [A(«B = c ? d : »e)] class F {} ¦ using A«;namespace B;»⏎using C;⏎[assembly: D]⏎ ¦ a = «await»(); ¦ a = «await» is B;
      ¦ a = b switch { nameof(«C »d) => 1 }; ¦ a = b is «nameof(string.C) or nameof(D<E>);» ¦ a = """⏎  b«c»d⏎  """; ¦ a = """⏎«b»⏎  """; ¦ a = """⏎  b«""";»⏎ ¦ a = """«b»⏎  c⏎  """; ¦ a = $"""⏎  «{»b⏎  """; ¦ class A { «A operator *(A b)» => b; } ¦ class A { «B this[C d] { get; } = e;» } ¦ «var file = record;»
      ¦ a = b is «C.D or -1;» ¦ a = b is «1 or -1;» ¦ a = b is C «partial or D;» ¦ a = «(scoped (B, C) d) => d;» ¦ «using (A<> b);» ¦ a = «new B[1]?[in c];»
      ¦ a = «(b::c);» ¦ a = «(b::c)d + typeof(b::c);» ¦ a = from b in «.. from c in d select e;»
      ¦ a = «'\\U0001F600';» ¦ a = «"\\U0001F600";» ¦ a = «"\\U00110000";» ¦ a = b[«...5»]; ¦ a = «$"{b:c\\:d}";» ¦ a = «$@"{b:c\\:d}";» ¦ a = «$"{1e400}";» ¦ «using (a with {});»
      ¦ «return (b)!».C; ¦ switch («a::»b) {} ¦ F(«a<B, C>(d)e»); ¦ class A { «void F<T>(T b) where T : C» {} }
      ¦ switch (a) {⏎  case 1:⏎    return;⏎  «b();»⏎    when c?.D(e) is true:⏎    return;⏎}
      ¦ a = from b in c«<D> »join e in f on g equals h select i; ¦ a = from b in c «as D<E> »select b;`,
  },
};

for (const [id, { inFunction, statements, files, edits }] of Object.entries(LANGUAGES)) {
  test(`${id}: the automaton and the final check agree with the parser`, { skip: withoutJudge(id) }, async () => {
    const { judge, close } = compiledJudge(id);
    const texts = [...cases(statements).map(inFunction), ...cases(files)];
    const verdicts = (await judge([...texts, ...cases(edits).map((marked) => marked.replace(/[«»]/g, ''))])).map(
      Boolean,
    );
    close();
    const passes = cases(edits).map((marked) => {
      const [before, text, after] = marked.split(/[«»]/);
      return finalCheckAt(id, before, after)?.passes({ text, replace: 0 }) ?? false;
    });
    const ours = [...texts.map((text) => accepts(id, text)), ...passes];
    assert.deepEqual(
      [...texts, ...cases(edits)].filter((_, index) => ours[index] !== verdicts[index]),
      [],
    );
    assert.equal(new Set(verdicts).size, 2);
  });

  test(`${id}: completions keep to the grammar, also in a file that is broken elsewhere`, async () => {
    const model = scripted(['a b);\n', 'a + b);\n'], {}, id);
    for (const code of ['g(▸)', 'h(1 2);\n    g(▸)\n    i = = 1;'])
      assert.equal(
        await model.accept(inFunction(`${code}\n    k();`), { version: '999.0' }),
        inFunction(`${code}\n    k();`).replace('▸)', 'a + b);'),
      );
  });
}

test("Java's release is the project's, and decides what may be written", async () => {
  const folder = temporaryFolder({
    'a/pom.xml': '<!-- <source>1.5</source> -->\n<maven.compiler.release>17</maven.compiler.release>',
    'b/build.gradle': "sourceCompatibility = '1.8'",
    'c/build.gradle.kts': 'languageVersion = JavaLanguageVersion.of(21)',
  });
  const java = languages.get('java');
  const found = ['a', 'b', 'c'].map((name) => new ProjectVersions(platform).find(java, join(folder, name, 'A.java')));
  assert.deepEqual(await Promise.all(found), ['17.0', '8.0', '21.0']);
  const { automaton } = java;
  const writable = (version: number) =>
    GrammarConstraint.at(automaton, version, automaton.start, '').write('record A(int b) {}') !== null;
  assert.deepEqual([1100, 1700].map(writable), [false, true]);
});
