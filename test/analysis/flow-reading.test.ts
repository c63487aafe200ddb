/** Code that tree-sitter misreads is explained rightly, or its line is named. Independent judges check the names and the runs. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { brokenNote } from '../../src/explanation/prose';
import { Random } from '../../train/random';
import { librarySample } from '../support/automaton';
import { arrowsOf, edgesOf, explainedLines, sorted } from '../support/flow';
import { comparePythonNames, compareScriptNames } from '../support/names';
import { ROOT } from '../support/paths';
import { randomScript } from '../support/programs';
import { scriptsIn } from '../support/script';
import { againstScriptRuns } from '../support/script-trace';

/** The body of a function of `a` and `b`, and its arrows. */
const MISREAD = {
  typescript: {
    'let m: import("./m").Box<number> = g(a);': 'a>m',
    'let m: import("./m").Box[] = g(a);': 'a>m',
    'let m: {¦n: import("./m").Box<number>¦} = g(a);': 'a>m',
    'using r: T = g(a), s = g(b);': 'a>r, b>s',
    'for (await using r of a) {}': 'a>r',
    'const m = g<typeof b>`${a}`;': 'a>m',
    'const m = await a.pop<T>(b);': 'a>m, b>m, b>a',
    'class C<in out T> { static accessor c = a; }': 'a>C',
    'let as = a;': 'a>as',
    'enum E { A = a }': 'a>E',
  },
  javascriptreact: { 'const m = <p title="&x">{a} &b</p>;': 'a>m', 'await (a).push(b);': 'b>a' },
  python: {
    ' for x in *(a), b: pass': 'a>x, b>x',
    ' x = *a.pop(b), 1': 'a>x, b>x, b>a',
    ' with (¦  open(a) as h,¦ ): pass': 'a>h',
    ' with a if g() else b as h: pass': 'a>h, b>h',
    ' (x := a if g() else b)': 'a>x, b>x',
    ' x = f"{a:=5}"': 'a>x',
    ' def g[T = int](): return a': 'a>g',
  },
};

test('what tree-sitter would misread has its own arrows, and no line is named', async () => {
  for (const [language, cases] of Object.entries(MISREAD)) {
    for (const [body, arrows] of Object.entries(cases)) {
      const text = language === 'python' ? `def f(a, b):¦${body}` : `async function f(a, b) {¦${body}¦}`;
      const explanation = await explainedLines(language, text);
      assert.deepEqual([arrowsOf(explanation), explanation.broken], [sorted(arrows), []], body);
    }
  }
});

test('a statement that is spelled otherwise for tree-sitter is shown as the user wrote it', async () => {
  const lines = ['let m: import("./m").Box<number> = g(a);', 'await using r = m;', 'await (r);'];
  const { control } = await explainedLines('typescript', `async function f(a) {¦${lines.join('¦')}¦}`);
  assert.deepEqual(
    control.nodes.slice(1, -1).map(({ kind, text }) => `${kind} ${text}`),
    [`simple ${lines[0]}`, `await ${lines[1]}`, `await ${lines[2]}`],
  );
});

test('valid code that is still misread, with or without an error in the tree, has its line named', async () => {
  const cases = [
    ['javascript', 'function f(a) {¦g();¦[(a)] = g();¦}'],
    ['javascript', 'function f(a) {¦g();¦{ b: a }¦}'],
    ['javascript', 'function f(a) {¦g();¦return \\u0061;¦}'],
    ['python', 'def f(a):¦ if a: g(); \\¦  g()'],
    ['python', 'def f(µ):¦ g()¦ return μ'],
  ];
  for (const [language, text] of cases) {
    const explanation = await explainedLines(language, text);
    assert.deepEqual(explanation.broken, [3], text);
    assert.match(brokenNote(explanation)!, /^Pushdown could not read line 3,/);
  }
});

test('a very long line is not taken for a syntax error', async () => {
  const text = `function f(a) {¦const b =¦[a, ${'1, '.repeat(8000)}];¦}`;
  const explanation = await explainedLines('javascript', text);
  assert.deepEqual([explanation.broken, arrowsOf(explanation)], [[], ['a>b']]);
});

test('long chains are explained, deep nesting is refused, and the rest of such a file is explained', async () => {
  const branches = await explainedLines('typescript', `function f(a) {¦if (a) {}¦${'else if (a) {}¦'.repeat(1500)}}`);
  assert.equal(branches.control.nodes.length, 1503);
  assert.deepEqual(arrowsOf(await explainedLines('python', `def f(a):¦ b = (a¦${' + a¦'.repeat(1500)} )`)), ['a>b']);
  const nested = `function f(a) {¦${'g(() => {¦'.repeat(1500)}${'});¦'.repeat(1500)}}¦function h() {¦return;¦}`;
  await assert.rejects(explainedLines('javascript', nested), /because it is nested too deeply/);
  assert.deepEqual(edgesOf(await explainedLines('javascript', nested, 3003)), ['3004. return', '>3004']);
});

test('each Python function reads and writes the names that `ast` and `symtable` say', async () => {
  const odd = { path: 'odd.py', text: 'import a.b, a.c as b, a.d\nfrom e import (e,\n  f as e)\n' };
  const { names, named, differences } = await comparePythonNames([...librarySample(6, new Random(7)), odd]);
  assert.deepEqual([named, differences], [[], []]);
  assert.ok(names > 1000, `${names} names`);
});

test('each name in JavaScript and TypeScript means the variable that a scope analyser says', async () => {
  const random = new Random(7);
  const folders = [join(ROOT, 'src'), join(ROOT, 'node_modules', 'eslint', 'lib', 'rules')];
  const odd = `function f(a, b = () => c) { let c; return class d extends g(() => d) { [a] = this.e; }; } class M { @f m(@i n) {} }
    (function h(h) { h; }); const { i = f, j: [k] } = require('m'); namespace N { var i = 1; } import l = N.i;`;
  const scripts = [
    ...folders.flatMap((folder) => random.sample(scriptsIn(folder), 10)),
    { path: 'odd', language: 'typescript', text: odd },
  ];
  const { files, names, named, differences } = await compareScriptNames(scripts);
  assert.deepEqual([files, named, differences], [21, [], []]);
  assert.ok(names > 1000, `${names} names`);
});

test('in random scripts every step taken is an edge, and every read sees a listed definition', async () => {
  const random = new Random(3);
  const programs = Array.from({ length: 30 }, (_, index) =>
    randomScript(random, index % 2 ? 'typescript' : 'javascript'),
  );
  const { steps, reads, missed } = await againstScriptRuns(programs);
  assert.deepEqual(missed.slice(0, 2), []);
  assert.ok(steps > 400 && reads > 400, `${steps} steps, ${reads} reads`);
});
