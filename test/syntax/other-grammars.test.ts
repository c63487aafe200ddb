/** The grammars other than Python 3's, each against the language's own parser. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { GrammarConstraint } from '../../src/syntax/grammar-constraint';
import { check } from '../../src/syntax/verdict';
import { Random } from '../../train/random';
import { languages } from '../support/automaton';
import { scriptMutants } from '../support/mutants';
import { luaParses, python2Library, python2Parses, withoutLua, withoutPython2 } from '../support/other-judges';
import { ROOT, sharedRows, withoutSharedData } from '../support/paths';
import { pythonFiles } from '../support/python';
import { parsesAs, scriptsIn } from '../support/script';

const automatonOf = (language: string) => languages.get(language).automaton;
const accepts = (language: string, text: string) => check(automatonOf(language), text).verdict === 'accepted';
const cases = (text: string) => text.split(/\s+¦\s+/).map((one) => one.replaceAll('⏎', '\n'));

/** Both verdicts must be among the cases, so that the judge is known to work. */
function assertAgrees(language: string, texts: string[], verdicts = texts.map((text) => parsesAs(language, text))) {
  assert.deepEqual(
    texts.filter((text, index) => accepts(language, text) !== verdicts[index]),
    [],
  );
  assert.equal(new Set(verdicts).size, 2);
}

test('JavaScript: semicolons, slashes, templates, arrows and words that are not always keywords', () => {
  assertAgrees(
    'javascript',
    cases(`a⏎b ¦ a b ¦ a⏎++⏎b ¦ a ++ b ¦ a /*⏎*/ b ¦ a /**/ b ¦ { a } b ¦ do a; while (b) c ¦ for (a⏎b⏎) c
    ¦ throw⏎a ¦ throw a ¦ function f() { return⏎1 } ¦ if (a)⏎else b ¦ if (a) b⏎else c ¦ if (a) b else c ¦ a = b⏎(c) ¦ a⏎=> b ¦ a =>⏎b
    ¦ a / b / c ¦ a = /[/]/g ¦ a = /=/ ¦ if (a) /b/.test(c) ¦ (a) /b/.c ¦ {} /a/ ¦ a = {} /b/ ¦ a = /b⏎/ ¦ a = /b/x ¦ a?.5:1 ¦ a?.b = 1
    ¦ new a?.b() ¦ \`a\${b}$\${\`\${c}\`}\` ¦ \`\${}\` ¦ \`\${a\` ¦ (a, {b = 1}) => {} ¦ ({b = 1}) ¦ ({b = 1} = c) ¦ (a + 1) => b ¦ () => {}()
    ¦ async (a) => await a ¦ async⏎(a) => a ¦ async = of = get = let ¦ for (let of of of); ¦ a.class.if = { new: 1 } ¦ var class
    ¦ a ?? b || c ¦ (a ?? b) || c ¦ -a ** b ¦ a ** -b ¦ a >>>= b ¦ a > = b ¦ 1_0n ¦ 1_ ¦ 3in a ¦ 1..a ¦ 1.a ¦ "\\u{110000}" ¦ 'a⏎' ¦ const a
    ¦ class A { static async *#b() {} static { } get⏎c() {} d⏎*e() {} } ¦ class A { a b } ¦ function () {} ¦ {a: 1, b: 2} ¦ #!x⏎a ¦ ⏎#!x
    ¦ import a, * as b from 'c' with { type: 'json' } ¦ { import a from 'b' } ¦ export default async function () {} ¦ 变量 = '🦊'
    ¦ <a b="c" d-e={f} {...g}>it's {h}<></></a> ¦ <a>}</a> ¦ <a b=1 /> ¦ <a /> <b /> ¦ a < b > c ¦ let a: number`),
  );
});

test('TypeScript: generics, types, decorators and declarations', () => {
  const shared = `f<A<B>>(c) ¦ let a: A<B<C>>= d ¦ f<<T>() => T>() ¦ a as B<C ¦ a as number < 1 ¦ a⏎as B ¦ a! + b!.c ¦ let a: = 1
    ¦ type A<in T = {}> = T extends [infer U extends string, ...infer _] ? \`\${U}\` : never ¦ type A = () => B | () => C ¦ type A = B |
    ¦ type A = { -readonly [K in keyof T as B<K>]+?: T[K] } ¦ interface A { a: B⏎[c: string]: D⏎<T>(e): F⏎new (): G } ¦ interface A { a b }
    ¦ @a.b() export abstract class C<T> extends D<T> implements E { constructor(@f private g?: H) {} abstract i(): this is J }
    ¦ a ? (b): c => d : e ¦ declare module 'a' { export = b } ¦ declare var a: 1 ¦ namespace A.B { export const enum C { D = 1 } }
    ¦ import type A, { type as as } from 'b' ¦ function f(this: A): asserts this; ¦ type = namespace = declare ¦ enum A { B C }
    ¦ type A = [function: B, new?: B, this: C, ...in: B[]] ¦ type A = [default: B]
    ¦ const f = <T,>(a: T) => a satisfies B ¦ let a = <B>c ¦ let a = <B<C> d="e" />`;
  for (const language of ['typescript', 'typescriptreact']) assertAgrees(language, cases(shared));
});

const scripts = [
  ...scriptsIn(join(ROOT, 'src')),
  ...scriptsIn(join(ROOT, 'node_modules', 'eslint', 'lib', 'linter')),
  ...scriptsIn(join(ROOT, 'node_modules', '@types', 'node')),
];

test('real JavaScript and TypeScript is accepted, and its broken mutants are not', () => {
  assert.deepEqual(
    scripts.filter(({ language, text }) => !accepts(language, text)).map(({ path }) => path),
    [],
  );
  const random = new Random(1);
  const broken = scriptMutants(random.sample(scripts, 80), 1500, random).filter(
    ({ language, text }) => !parsesAs(language, text),
  );
  assert.ok(broken.length > 1000);
  assert.ok(broken.filter(({ language, text }) => accepts(language, text)).length <= broken.length / 100);
});

test("test262's valid files and every verdict of the JSON suite", { skip: withoutSharedData }, () => {
  type Row = { name: string; verdict: string; source: string };
  const valid = sharedRows<Row>('test262-parser-tests').filter(({ verdict }) => verdict === 'pass');
  assert.deepEqual(
    valid.filter(({ source }) => !accepts('javascript', source)),
    [],
  );
  const json = sharedRows<Row>('json-test-suite');
  assertAgrees(
    'json',
    json.map(({ source }) => source),
    json.map(({ verdict }) => verdict === 'valid'),
  );
});

test('JSONC has comments, and a trailing comma that is read but never written', () => {
  const text = '// a\n{ "b": /* c */ [1, 2,], }';
  assert.deepEqual([accepts('jsonc', text), accepts('json', text), accepts('jsonc', '[,]')], [true, false, false]);
  const automaton = automatonOf('jsonc');
  assert.equal(GrammarConstraint.at(automaton, 100, automaton.start, '').write('[1,]'), null);
});

test('Lua', { skip: withoutLua }, () => {
  const texts =
    cases(`local a <const>, close = 1 ¦ local a <b> ¦ a = b c = d ¦ a ¦ a.b:c "d" {e} [[f]] ¦ a:b ¦ a() = 1 ¦ (a) = 1 ¦ return 1; ¦ return 1 a()
    ¦ a = [==[ ]] ]=] ]==] ¦ a = [=[ ]] ¦ a = b[[c]] ¦ a = [[b]] c]] ¦ --[[ a⏎b ]] c = 1 ¦ --[[ a ¦ --[= a ¦ a = 0x.8p1 + 1e3 // .5 ¦ a = 1..2 ¦ a = 1x
    ¦ a = "\\z⏎ \\u{41}\\x41\\65" ¦ a = "\\q" ¦ ::a:: goto a ¦ for a = 1 do end ¦ for a, b in c do break end ¦ repeat local a until a ¦ if a then else if b then end
    ¦ function a.b:c(d, ...) return ... end ¦ function a(..., b) end ¦ a = { 1; b = 2, [c] = 3, } ¦ a = {,} ¦ a = b != c ¦ a = ~b ~ #c ¦ #!lua⏎a = 1`);
  assertAgrees('lua', texts, luaParses(texts));
});

test('Python 2.7', { skip: withoutPython2 }, () => {
  const texts =
    cases(`print >>a, b, ¦ print a b ¦ exec a in b, c ¦ a = \`b\` <> 0777L ¦ a = 09 ¦ a = ur'b' ¦ a = f'b' ¦ def f(a, (b, c)=d): pass
    ¦ def f(a: int): pass ¦ try: a⏎except B, c: raise B, c, d ¦ raise A from b ¦ if a:⏎\tb⏎        c ¦ if a:⏎\tb⏎    c ¦ a, *b = c ¦ nonlocal = True
    ¦ [a for a in b, c if lambda: d] ¦ (a for a in b, c) ¦ a[..., b:c] ¦ a = ... ¦ f(*a, b=c, **d) ¦ f(**a, b=c)
    ¦ from __future__ import print_function⏎print(a, file=b)`);
  const library = new Random(1)
    .sample(pythonFiles(python2Library(), false), 40)
    .map((path) => readFileSync(path, 'utf8'));
  assertAgrees('python2', [...texts, ...library], python2Parses([...texts, ...library]));
});
