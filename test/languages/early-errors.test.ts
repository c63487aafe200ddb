import assert from 'node:assert/strict';
import { test } from 'node:test';
import { missingNames, unknownNames } from '../../grammars/python/names';
import { Document } from '../../src/documents/document';
import { editedView } from '../../src/documents/edited-view';
import { OpenDocument, positionAfter } from '../../src/documents/open-document';
import { readerFor } from '../../src/documents/readers';
import { cursorAt } from '../../src/documents/site';
import { statementsAround } from '../../src/documents/statements';
import { Random } from '../../train/random';
import { librarySample, python } from '../support/automaton';
import { compiles, parses } from '../support/python';

/** `«…»` is what the suggestion wrote. */
function around(marked: string) {
  const [before, written, after] = marked.split(/[«»]/);
  const document = new Document(readerFor(python), before + written + after);
  return statementsAround(document, positionAfter(before), positionAfter(before + written));
}

function addsEarlyError(marked: string) {
  const [before, text, after] = marked.split(/[«»]/);
  const open = new OpenDocument(python, before + after);
  return python.addsEarlyError(editedView(open, cursorAt(open.document, positionAfter(before)), { text, replace: 0 }));
}

const CASES = String.raw`
«return 1» ¦ def f():⏎ «return 1» ¦ def f():⏎ class A:⏎  «return» ¦ if a: «return» ¦ def f(): a = 1; «return a»
«break» ¦ for a in b:⏎ if a:⏎  «continue» ¦ for a in b: c⏎else:⏎ «break» ¦ while a:⏎ def f():⏎  «break» ¦ «if a:»⏎ break ¦ «while a:»⏎ break
«yield 1» ¦ a = «lambda: (yield)» ¦ def f():⏎ «a = yield» ¦ def f():⏎ a = [«(yield b)» for b in c] ¦ class A:⏎ «yield»
async def f():⏎ «yield from a» ¦ async def f():⏎ yield 1⏎ «return 2» ¦ async def f():⏎ «yield 1»⏎ return 2 ¦ async def f():⏎ yield⏎ «return»
«await a» ¦ def f():⏎ «await a» ¦ async def f():⏎ «await a» ¦ async def f():⏎ g(«lambda: await a») ¦ «def f():»⏎ await a ¦ def f():⏎ «f"{await a}"»
def f():⏎ «async with a: b» ¦ async def f():⏎ «async for a in b: c» ¦ def f():⏎ «[a async for a in b]» ¦ def f():⏎ «(a async for a in b)»
f(a=1, «a=2») ¦ f(«a=1»,⏎  a=2) ¦ f(a=1, «b=g(a=2)») ¦ f(a=1, «b=lambda c, a=2: c») ¦ def f(a, «*, a»): b ¦ «lambda a, a: 1» ¦ def f(a, «b=a»): c
«nonlocal a» ¦ def f():⏎ «nonlocal a» ¦ def f(a):⏎ def g():⏎  «nonlocal a» ¦ def f(a):⏎ «global a» ¦ def f():⏎ «a = 1»⏎ global a ¦ def f():⏎ b.a = 1⏎ «global a»
def f():⏎ from a import «*» ¦ from a import «*» ¦ import a⏎«from __future__ import annotations» ¦ "Doc"⏎from __future__ import «annotations»
«import a»⏎from __future__ import annotations ¦ try: a⏎«except:» b⏎except E: c ¦ try: a⏎except E: b⏎«except:» c
match a:⏎ case «b»: c⏎ case 1: d ¦ match a:⏎ case «None»: c⏎ case 1: d ¦ match a:⏎ case «b if b»: c⏎ case _: d
«__debug__ = 1» ¦ f(«__debug__=1») ¦ import a as «__debug__» ¦ def f(«__debug__»): a ¦ a = «__debug__ == 1» ¦ if «__debug__»: a
import a, «__debug__» ¦ a = «lambda __debug__: 1» ¦ for «a.__debug__» in b: c ¦ match a:⏎ case «P(b=__debug__)»: c
[«a := 1» for a in b] ¦ [«c := a» for a in b] ¦ [a for a in «(c := b)»] ¦ [a for a in b if «(c := a)»] ¦ class A:⏎ [«c := a» for a in b]
match a:⏎ case [b, «b»]: c ¦ match a:⏎ case «[b] | (b, _)»: c ¦ match a:⏎ case «[b] | [d]»: c ¦ match a:⏎ case «_ | 1»: c ¦ match a:⏎ case «[*b, *d]»: c
match a:⏎ case «P(b=b, d=Q.b) as e if b»: c ¦ match a:⏎ case «{1: b, **b}»: c ¦ match a:⏎ case «None | [_, _]»: c
a = «*b» ¦ a = «*b, c» ¦ «*a, *b» = c ¦ «*a» = b ¦ for «*a, *b» in c: d ¦ def f():⏎ return «*a» ¦ «print(*a, *b)»
a += «*b» ¦ a += «*b, c» ¦ a: int = «*b» ¦ «[*a, *b]» = c ¦ for a, «(*b, *c)» in d: e ¦ def f():⏎ a = «yield *b» ¦ def f():⏎ g(«(yield *b)») ¦ a = «[*b, *c]» ¦ a[«*b»] = c
«import os»⏎"Doc"⏎from __future__ import annotations ¦ «a = 1»⏎from __future__ import division⏎from __future__ import annotations ¦ «f»"Doc"⏎from __future__ import annotations
def f():⏎ print(a)⏎ def g():⏎  «nonlocal a» ¦ def f():⏎ a«b» = 1⏎ def g():⏎  nonlocal a ¦ def f():⏎ global a⏎ «a: int = 1» ¦ def f():⏎ a += 1⏎ def g():⏎  «nonlocal a»
def f():⏎ a = 1⏎ «b = 2⏎»return a ¦ class A:⏎ def f():⏎  a⏎  «⏎ »return a ¦ for a in b:⏎ «c⏎»break ¦ def f():⏎ «a⏎ »return a
a = «f"{*b,}"» ¦ a = «f"{{*b}}"» ¦ from __future__ import annota«#tions» ¦ from __future__ import anno« as a»
a: lambda: b = «yield» ¦ async def f():⏎ g(«lambda a, b: await c») ¦ def f():⏎ g(«lambda a=(yield): b») ¦ «lambda a=(yield): b» ¦ «(a for a in await b)» ¦ def f():⏎ [a for a in «(yield)»]
match a:⏎ case «f"b"»: c ¦ match a:⏎ case P(«b=_ | 1»): c ¦ match a:⏎ case {«1: _ | 2»}: c ¦ match a:⏎ case {1: b, «1.0: d»}: c ¦ match a:⏎ case {"b": b, «'b': d»}: c ¦ match a:⏎ case {"b": b, «"d": d, 1: e»}: c
match a:⏎ case («b»): c⏎ case 1: d ¦ match a:⏎ case «1 | _»: c⏎ case 2: d ¦ match a:⏎ case «_ as b»: c⏎ case 1: d ¦ match a:⏎ case «(b,)»: c⏎ case 1: d
«a = 1»⏎global a ¦ global a⏎«a = 1» ¦ class A:⏎ «f(a)»⏎ global a ¦ def f():⏎ «def g(b=a): c»⏎ global a ¦ def f():⏎ «def g(a): b»⏎ global a ¦ def f(ﬁ, «fi»): a
def e(a):⏎ def f():⏎  global a⏎  def g():⏎   «nonlocal a» ¦ def f():⏎ def g():⏎  nonlocal a⏎ «global a»⏎ a = 1 ¦ def f(a):⏎ class B:⏎  def g():⏎   «nonlocal a»
«case *= *a» ¦ if «__debug__ := a»: b ¦ def f(a=«[b for *b in c]»): d
«def f(): »from a import * ¦ «if b: »from a import * ¦ async def f():⏎ «a⏎»await a ¦ while a:⏎ «def f(): »break`
  .split(/ ¦ |\n/)
  .slice(1)
  .map((text) => text.replaceAll('⏎', '\n'));

test('finds just the errors that compile reports', () => {
  const files = CASES.map((marked) => marked.replace(/[«»]/g, ''));
  const [parsed, compiled] = [parses(files), compiles(files)];
  assert.deepEqual(
    CASES.filter((marked, index) => !parsed[index] || addsEarlyError(marked) === compiled[index]),
    [],
  );
});

test("an error that is all the user's own is not held against a suggestion", () => {
  assert.ok(!addsEarlyError('break\nf(a=1, a=2, «b=3»)\n'));
  assert.ok(!addsEarlyError('x = (1,\ndef f():\n    «return 1»\n'));
});

test('what only some versions of Python refuse is an error in all', () => {
  const errors = `a: «(b := c)» ¦ async def f():⏎ a: «await b» = c ¦ def f():⏎ def g(a: «(yield)»): b ¦ type A = «(b := c)» ¦ class A[T](«b := c»): d
    ¦ class A:⏎ type B = «lambda: c» ¦ def f[A = int, «B»](): c ¦ «from .__future__ import a» ¦ match a:⏎ case P(b, «_=c»): d ¦ f(«a := b for c in d»)`;
  const fine = `a: B = «(c := d)» ¦ def f():⏎ def g(a: B = «(yield)») -> C: d ¦ «async def f[A, B = int](a: A) -> B»: c ¦ class A:⏎ b: «C[lambda: d]»`;
  const verdicts = (all: string) => all.split(/\s+¦ /).map((one) => addsEarlyError(one.replaceAll('⏎', '\n')));
  assert.deepEqual(verdicts(errors), Array(10).fill(true));
  assert.deepEqual(verdicts(fine), Array(4).fill(false));
});

test('an unknown future feature is an error', () => {
  assert.ok(addsEarlyError('from __future__ import «braces»'));
  assert.ok(addsEarlyError('f(a, ;\nfrom __future__ import «x»division'));
});

test('a star alone in the field of an f-string is an error', () => {
  assert.ok(addsEarlyError('a = «f"{ *b}"»') && !compiles(['a = f"{ *b}"'])[0]);
});

test('a header far above still counts', () => {
  assert.ok(!addsEarlyError(`async def f():\n for a in b:\n${'  c = 1\n'.repeat(300)}  «await a; break»`));
});

test('an error is found however far apart its two sides are', () => {
  const [comments, body] = ['# Licence\n'.repeat(200), ' b = 1\n'.repeat(600)];
  for (const marked of [
    `«import os»\n${comments}from __future__ import annotations\n`,
    `import os\n${comments}«from __future__ import annotations»\n`,
    `«def f():»\n${body} await a\n`,
    `def f():\n a = 1\n${body} «global a»\n`,
    `async def f():\n «yield 1»\n${body} return 2\n`,
    `def f():\n a = 1\n«class A:»\n${body} return a\n`,
  ])
    assert.ok(addsEarlyError(marked) && !compiles([marked.replace(/[«»]/g, '')])[0], marked.slice(0, 30));
});

test('real code has none', () => {
  for (const { path, text } of librarySample(40, new Random(8))) {
    assert.ok(/[«»]|^global /m.test(text) || !addsEarlyError(`«${text}»`), path);
  }
});

test('names that nothing in scope defines are found', () => {
  const unknown = (marked: string) =>
    unknownNames(around(marked), (word, matches) =>
      marked
        .replace(/«.*»/, '')
        .split('\n')
        .some((line) => line.includes(word) && matches(line)),
    );
  assert.deepEqual(
    unknown('import os\ndef f(a):\n    b = 1\ndef g(c):\n    «d = os.path(a, b, c, len, key=f, e=[x for x in y])»'),
    ['a', 'b', 'y'],
  );
  assert.deepEqual(unknown(`from m import (\n    far,\n)\n${'\n'.repeat(200)}«far(lambda q: q, near)»`), ['near']);
  assert.deepEqual(unknown('from m import *\n«anything()»'), []);
});

test('names that the code below reads too early are found', () => {
  const missing = (marked: string) => missingNames(around(marked), () => false);
  assert.deepEqual(missing('def f(a):\n    «b = 1»\n    n = n + a + b\n    d[n] = [x for x in e]\n    e = n'), [
    'n',
    'd',
    'e',
  ]);
  assert.deepEqual(missing('def f(a):\n    «(n, m), *d = a»\n    n += m\n    with d as e: print(e.other, key=f)'), []);
  assert.deepEqual(missing(`def f():\n    far = 1\n${'    pass\n'.repeat(100)}    «a = 1»\n    return far`), []);
});
