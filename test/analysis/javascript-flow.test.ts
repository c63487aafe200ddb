/** The graphs of JavaScript and TypeScript, exact on small cases. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { plainText } from '../../src/analysis/sentences';
import { Random } from '../../train/random';
import { edgesOf, explained, explainedLines, sorted } from '../support/flow';
import { ROOT } from '../support/paths';
import { scriptsIn } from '../support/script';

const explain = (lines: string, line = 1, language = 'typescript') => explainedLines(language, lines, line);

/** `>` is the entry and `.` the exit. */
const EDGES = {
  'function f(a) {¦if (a) {¦b();¦} else if (c)¦d();¦else {¦throw e;¦}¦}':
    '>2, 2-3 true, 2-4 false, 3., 4-5 true, 4-7 false, 5., 7. throw',
  'function f(a) {¦switch (a) {¦case 1:¦case 2:¦b();¦default:¦c();¦break;¦case 3:¦return;¦}¦d();¦}':
    '>2, 2-3, 3-5 match, 3-4 no match, 4-5 match, 4-9 no match, 5-7 fall through, 6-7 match, 7-8, 8-12 break, 9-10 match, 9-6 no match, 10. return, 12.',
  'function f(a) {¦outer: for (const b of a) {¦for (let i = 0; i < b; i++) {¦if (i)¦continue outer;¦break outer;¦}¦}¦c();¦}':
    '>2, 2-3 next, 2-9 done, 3-4 true, 3-2 false, 4-5 true, 4-6 false, 5-2 continue, 6-9 break, 9.',
  'function f(a) {¦do {¦if (a)¦continue;¦b();¦} while (c);¦}':
    '>3, 3-4 true, 3-5 false, 4-6 continue, 5-6, 6-3 true, 6. false',
  'function f(a) {¦block: {¦if (a)¦break block;¦b();¦}¦for (;;)¦c();¦}':
    '>3, 3-4 true, 3-5 false, 4-7 break, 5-7, 7-8 true, 8-7',
  'function f(a) {¦try {¦return a();¦} catch {¦b = 1;¦} finally {¦c = 2;¦}¦d();¦}':
    '>2, 2-3, 3-7 return, 3-4 exception, 4-5 catch, 5-7, 7-9, 7. return, 9.',
  'function f() {¦return g();¦function g() {}¦}': '>3, 3-2, 2. return',
  'async function* f(a) {¦a.map(async (b) => await b);¦await a;¦yield 1;¦}': '>2, 2-3, 3-4 resume, 4. resume',
};

test('small cases have exactly their edges', async () => {
  for (const language of ['javascript', 'typescript', 'typescriptreact']) {
    for (const [lines, expected] of Object.entries(EDGES)) {
      assert.deepEqual(edgesOf(await explain(lines, 1, language)), sorted(expected), lines);
    }
  }
});

/** A name, the line that defines it, and the line that reads it. */
const USES = {
  'function f(a) {¦let b = a;¦{¦let b = 2;¦g(b);¦}¦return b;¦}': 'a 1 2, b 4 5, b 2 7',
  'function f(a) {¦if (a) {¦var b = 1;¦}¦return b + g();¦function g() {}¦}': 'a 1 2, b 3 5, g 6 5',
  'function f({ a, b: [c = 1], ...d }) {¦const { e = a } = d;¦[a, c] = [c, e];¦return a;¦}':
    'a 1 2, d 1 2, c 1 3, e 2 3, a 3 4',
  'function f(a) {¦let n = 0;¦const g = () => {¦n++;¦};¦g();¦return n;¦}': 'n 2 4, n 4 4, g 3 6, n 2 7, n 4 7',
  'function f(a) {¦for (let i = 0;¦i < 3;¦i++)¦a ||= i;¦return a;¦}':
    'i 2 3, i 4 3, i 2 4, i 4 4, i 2 5, i 4 5, a 1 5, a 5 5, a 1 6, a 5 6',
  'function f(a: A[]) {¦const b: B[] = [];¦b.push(a!.x as B);¦try { g(); } catch (a) {¦return a;¦}¦return b;¦}':
    'b 2 3, a 1 3, a 4 5, b 2 7, b 3 7',
};

test('each read sees exactly its definitions', async () => {
  for (const [lines, expected] of Object.entries(USES)) {
    const { uses } = await explain(lines);
    assert.deepEqual(
      uses.map(({ name, defined, used }) => `${name} ${defined} ${used}`).sort(),
      sorted(expected),
      lines,
    );
  }
});

test('a line picks its innermost function, which has the name that it was given and its comment', async () => {
  const text =
    'class A {¦/** Saves. */¦save = async (b) => {¦b.forEach((c) => {¦d(c);¦});¦};¦}¦export const e = (f) => f + 1;';
  const found = await Promise.all([3, 5, 9, 1].map((line) => explain(text, line)));
  assert.deepEqual(
    found.map(({ title }) => title),
    ['A.save', 'A.save.(callback of forEach)', 'e', 'Top level'],
  );
  assert.equal(found[0].docstring, 'Saves.');
});

test('values are sorted into their kinds', async () => {
  const text = `import { readFile as read } from 'node:fs/promises';¦class A {¦async load(url) {¦const reply = await fetch(url);
    const text = await read(url);¦const both = <B c={reply}>{text}</B>;¦this.last = both;¦return both;¦}¦}`;
  const { values } = await explain(text, 3, 'javascript');
  assert.deepEqual(Object.fromEntries(values.map(({ name, kinds }) => [name, kinds[0]])), {
    url: 'input',
    reply: 'external',
    text: 'external',
    both: 'transformation',
    'this.last': 'storage',
    'return both;': 'output',
  });
});

test('the sentences tell of falling through, labels and a loop that runs first', async () => {
  const { controlFlow } = await explain(
    'function f(a) {¦all: do {¦switch (a) {¦case 1:¦case 2:¦break;¦default:¦break all;¦}¦} while (a);¦}',
  );
  assert.deepEqual(
    controlFlow.map(({ phrase }) => plainText(phrase)),
    [
      'Once, and then while `a`, lines 3–9 run.',
      'If `a` is `1`, it falls through to the next case.',
      'If `a` is `2`, line 6 runs.',
      'It leaves the switch.',
      'If no case matches, line 8 runs.',
      'It leaves `all`.',
    ],
  );
});

test('broken code is explained as far as it parses', async () => {
  const { broken, uses, control } = await explain('function f(a) {¦g(a,¦const b = a;¦if (b c) {¦return b;¦}');
  assert.deepEqual(broken, [2, 4, 6]);
  assert.deepEqual(
    control.nodes.map(({ kind }) => kind),
    ['entry', 'broken', 'simple', 'if', 'return', 'exit'],
  );
  assert.deepEqual(
    uses.map(({ name, used }) => name + used),
    ['a3', 'b5'],
  );
});

test('any line of real code gives a graph that ends', async () => {
  const random = new Random(1);
  const scripts = [...scriptsIn(join(ROOT, 'src')), ...scriptsIn(join(ROOT, 'node_modules', 'eslint', 'lib', 'rules'))];
  for (const { path, language, text } of random.sample(scripts, 60)) {
    for (let round = 0; round < 5; round++) {
      const { control, broken } = await explained(text, 1 + random.below(text.split('\n').length), undefined, language);
      assert.deepEqual([broken, control.nodes.filter(({ reachable, span }) => span && !reachable)], [[], []], path);
    }
  }
});
