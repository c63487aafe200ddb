import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, read } from '../../src/syntax/verdict';
import { Random } from '../../train/random';
import { accepts, automaton, librarySample, writable } from '../support/automaton';
import { mutantsOf } from '../support/mutants';
import { sharedRows, withoutSharedData } from '../support/paths';
import { parses, pythonVersion } from '../support/python';

const VERSION = pythonVersion();

/** Corners on which Python 3.10 to 3.14 agree. CPython gives the verdicts. */
const CORNERS = String.raw`
x = 1if y else 2 ¦ x = 0or 1 ¦ with 1as x: pass ¦ 1.real ¦ 1..real ¦ 0x1for x ¦ 09 ¦ 09.5 ¦ 0_0 ¦ 1_ ¦ 1__0 ¦ 1e ¦ 1e+5j ¦ 0b12
a, *b = c ¦ a + 1 = b ¦ f() = 1 ¦ (a, b) += 1 ¦ (a) += 1 ¦ [a, (b, *c)] = d ¦ a.b: int ¦ a, b: int ¦ None = 1 ¦ () = x ¦ **a = b
del a, (b, [c]) ¦ del *a ¦ del f() ¦ for f() in x: pass ¦ for a.b, c[0] in x: pass ¦ with a as (b, c): pass ¦ with a as f(): pass
f(a=1, b) ¦ f(**a, *b) ¦ f(*a, b=1, *c, **d, e=2) ¦ f(x for x in y) ¦ f(x for x in y, 1) ¦ f(a.b=1) ¦ class A(x for x in y): pass
def f(a=1, b): pass ¦ def f(*): pass ¦ def f(*, **k): pass ¦ def f(a, /, b=1, *, c, **d,): pass ¦ def f(/): pass ¦ lambda *a, b=1: 0
"a" b"b" ¦ b"é" ¦ "\x4" ¦ r"\x4" ¦ "\U00110000" ¦ b"\u12" ¦ """a" ¦ """a"""" ¦ "a" f"{b}" ¦ ur"a" ¦ Rb"a" ¦ r"\"
f"{a!r:>{w}}" ¦ f"{a:=5}" ¦ f"{a=}" ¦ f"{}" ¦ f"}" ¦ f"{{a}}" ¦ f"{a!x}" ¦ f"{lambda: 1}" ¦ f"{(lambda: 1)}" ¦ f"\{a}" ¦ f"{a!=b}"
match = case = type = _ = 1 ¦ match(x) ¦ match[x]: int ¦ print(match, type(case)) ¦ a <> b ¦ not a is not b ¦ a == not b ¦ await -a
match x:⏎ case 1 + 2j | -1: pass ¦ match x:⏎ case 1 + 2: pass ¦ match x:⏎ case a as _: pass ¦ match x:⏎ case {**_}: pass
match x:⏎ case A(b=1, c): pass ¦ match x:⏎ case [*_, a], {b.c: d, **e}: pass ¦ match x:⏎ case {a: 1}: pass ¦ match x:⏎ pass
if a:⏎→b⏎        c ¦ if a:⏎    b⏎  c ¦ if a:⏎b ¦ if a:⏎  # c⏎⏎ b ¦ a = \⏎  1 ¦ a = \ ¦ if a:⏎  \⏎b ¦ (a⏎ + b) ¦ a;; ¦ a; if b: c
try: a⏎else: b ¦ try: a⏎finally: b ¦ try: a ¦ from .... import a ¦ from a import (b,) ¦ from a import b, ¦ import a.b as c.d
größe = 名前 ¦ a€ = 1 ¦ x = (*a) ¦ x = [*a for a in b] ¦ {**a, b: c} ¦ {a: b, c} ¦ a[::] ¦ a[] ¦ x := 1 ¦ (a.b := 1) ¦ @a⏎x = 1`
  .split(/ ¦ |\n/)
  .map((text) => text.replaceAll('⏎', '\n').replaceAll('→', '\t'));

test('agrees with CPython on the corners of the language', () => {
  const valid = parses(CORNERS);
  assert.deepEqual(
    CORNERS.filter((text, index) => accepts(text) !== valid[index]),
    [],
  );
});

const SINCE: Record<number, string[]> = {
  308: ['(a := 1)', 'def f(a, /): pass', 'f"{a=}"', 'def f(): return *a, b'],
  309: ['@a[0].b\ndef f(): pass', 'for a in *b, *c: pass'],
  310: ['match a:\n case 1: pass', 'a[b := 1]'],
  311: ['try: a\nexcept* E: b', 'a[*b]', 'def f(*a: *B): pass'],
  312: [
    'type A = int',
    'def f[T](): pass',
    'f"{a["b"]}"',
    `f"{'\\n'}"`,
    'f"{a\n}"',
    'f"""{a # b\n}"""',
    'f"{a!r }"',
    'f"{a:{b:{c}}}"',
    'f"""{"""a"""}"""',
  ],
  313: ['class A[T = int]: pass'],
  314: ['t"{a}"', 'try: a\nexcept A, B: b'],
};

for (const [since, texts] of Object.entries(SINCE).map(([version, all]) => [Number(version), all] as const)) {
  test(`syntax new in ${since} is always read, and written only from then on`, () => {
    assert.deepEqual(
      texts.map((text) => [text, accepts(text), writable(text, since - 1), writable(text, since)]),
      texts.map((text) => [text, true, false, true]),
    );
    assert.deepEqual(
      parses(texts),
      texts.map(() => VERSION >= since),
    );
  });
}

test('older f-strings may still hold the other quote, and a # in the format', () => {
  for (const text of [`f"{a['b']:#x}"`, 'f"""{a["b"]}"""', `f"{'#' * n}\\n"`]) assert.ok(writable(text, 307), text);
});

test('a named character is read but never written', () => {
  assert.ok(accepts('"\\N{DIGIT ONE}"'));
  assert.ok(!writable('"\\N{DIGIT ONE}"', 314));
});

test('accepts files of the standard library, at every prefix', () => {
  for (const { path, text } of librarySample(30, new Random(1))) {
    assert.equal(automaton.longestViable(automaton.start, text).length, text.length, path);
    assert.ok(accepts(text), path);
  }
});

test('valid mutants of real functions are read, and broken ones cannot be written', () => {
  const random = new Random(2);
  const mutants = mutantsOf(
    librarySample(60, random).map(({ text }) => text),
    1500,
    random,
  );
  const valid = parses(mutants);
  assert.ok(valid.filter(Boolean).length > 100 && valid.filter((verdict) => !verdict).length > 800);
  assert.deepEqual(
    mutants.filter((text, index) => (valid[index] ? !accepts(text) : writable(text, VERSION))),
    [],
  );
});

test('accepts the valid files of the Ruff set, and cannot write its invalid ones', { skip: withoutSharedData }, () => {
  const rows = sharedRows<{ name: string; source: string; py311_parse: boolean; py313_parse: boolean }>(
    'ruff-python-parser',
  );
  const names = (wrong: (row: (typeof rows)[number]) => boolean) => rows.filter(wrong).map(({ name }) => name);
  assert.deepEqual(
    names((row) => row.py313_parse && !accepts(row.source)),
    [],
  );
  assert.deepEqual(
    names((row) => !row.py313_parse && writable(row.source, 313)),
    [],
  );
  assert.deepEqual(
    names((row) => !row.py311_parse && writable(row.source, 311)),
    [],
  );
});

test("nesting stops where CPython's does", () => {
  const brackets = (depth: number) => `${'('.repeat(depth)}a${')'.repeat(depth)}`;
  const blocks = (depth: number) =>
    `${Array.from({ length: depth }, (_, level) => `${' '.repeat(level)}if a:\n`).join('')}${' '.repeat(depth)}b`;
  const texts = [brackets(200), brackets(201), blocks(99), blocks(100)];
  assert.deepEqual(texts.map(accepts), [true, false, true, false]);
  assert.deepEqual(parses(texts), [true, false, true, false]);
});

test('the offset of a rejection counts the UTF-16 units of the text as it was saved', () => {
  assert.deepEqual(check(automaton, '\uFEFFa = "🦊"\r\nb = )'), { verdict: 'rejected', offset: 15 });
  assert.deepEqual(check(automaton, 'if a:\r\n'), { verdict: 'unfinished' });
  assert.deepEqual(check(automaton, '\uFEFFif a:\r\n\tb'), { verdict: 'accepted' });
});

function after(text: string) {
  const result = read(automaton, text);
  assert.ok('parserState' in result);
  return result.parserState;
}

test('names the terminals that may come next', () => {
  const next = (text: string) => automaton.nextTerminals(after(text));
  assert.deepEqual(next('def '), ['NAME']);
  assert.deepEqual(next('import a '), [',', '.', ';', 'END', 'NEWLINE', 'as']);
  assert.deepEqual(next('def f'), ['(', '[']);
  assert.deepEqual(next('if a:\n'), ['INDENT']);
  assert.deepEqual(next('match a:\n  '), ['case']);
  assert.deepEqual(next('a = "b'), ['STRING']);
  assert.ok(next('if a:\n  b\n').includes('elif') && next('if a:\n  b\n').includes('DEDENT'));
  assert.ok(!next('if a:\n  b\n  ').includes('elif'));
});

test('names the innermost open rule', () => {
  const names = ['', 'def f(', 'for a in ', 'x = [', 'f(', 'while '].map((text) => automaton.stateName(after(text)));
  assert.deepEqual(names, [
    'module',
    'function_definition',
    'for_statement',
    'list',
    'call_arguments',
    'while_statement',
  ]);
});
