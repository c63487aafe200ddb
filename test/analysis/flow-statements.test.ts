/** What the panel states: its arrows, where control ends, its dashed lines and its sentences. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Explanation } from '../../src/analysis/explanation';
import { plainText } from '../../src/analysis/sentences';
import { controlContent } from '../../src/explanation/diagrams/content';
import { Random } from '../../train/random';
import { arrowsOf, edgesOf, explained, explainedLines, sorted } from '../support/flow';
import { randomProgram, randomScript } from '../support/programs';
import { falseSentences } from '../support/sentences';

const told = ({ dataFlow, controlFlow }: Explanation) =>
  [...dataFlow, ...controlFlow].map(({ phrase }) => plainText(phrase));
const inFunction = (language: string, body: string) =>
  explainedLines(language, language === 'python' ? `def f(a, b):¦${body}` : `async function* f(a, b) {¦${body}¦}`);

/** The body of a function of `a` and `b`, and its arrows. */
const ARROWS = {
  javascript: {
    'let x, y;¦run(() => { x = a; y = b; });': 'a>x, b>y',
    'let x, y;¦run(() => (x = a, y = b));': 'a>x, b>y',
    'let x, y;¦run(() => { let t = a; x = t; t = b; y = t; });': 'a>x, b>y',
    'for (let i = 0; i < a; i += b) {}': 'b>i',
    'let x = a, y = b;': 'a>x, b>y',
    'let y; const x = (y = a) + b;': 'a>x, a>y, b>x',
    'const { x = a, y = b } = g();': 'a>x, b>y',
    'const { x, y: z } = { y: b, x: a };': 'a>x, b>z',
    'const [x, y] = await Promise.all([g(a), g(b)]);': 'a>x, b>y',
    'let x = 0;¦a.forEach((item) => { g(b); x += item; });': 'a>x',
    'const x = g(() => { h(a); return b; });': 'b>x',
    'const x = a + b.pop();': 'a>x, b>x',
    'const [x, ...y] = [a, b, 1];': 'a>x, b>y',
    'const [x] = [a, b];': 'a>x',
    'const [x, y] = g() ? [a, 1] : [2, b];': 'a>x, b>y',
    'const x = yield a;': 'a>const x = yield a;',
    'return g(a), b;': 'b>return g(a), b;',
  },
  python: {
    ' with g(a) as x, g(b) as y: pass': 'a>x, b>y',
    ' (x, y), z = (a, b), 1': 'a>x, b>y',
    ' for x, y in zip(a, b): pass': 'a>x, b>y',
    ' x, *y = a, b, 1': 'a>x, b>y',
    ' x, y = (a, 1) if g() else (2, b)': 'a>x, b>y',
    ' for x, y in [(a, 1), (2, b)]: pass': 'a>x, b>y',
    ' x: b = a': 'a>x',
    ' x = g(y := a, b)': 'a>x, a>y, b>x',
    ' x = y = 0¦ def g():¦  nonlocal x, y¦  x = a¦  y = b': 'a>x, b>y',
    ' x = [1 for _ in a]': 'a>x',
    ' try: pass¦ except a as x: pass': '',
    ' match a:¦  case [x] if b: pass': 'a>x',
    ' match a, b:¦  case x, 1: pass¦  case (_, [y]) as z: pass¦  case [*w]: pass': 'a>x, b>y, a>z, b>z, a>w, b>w',
  },
};

test('there is an arrow only where one value is made from the other', async () => {
  for (const [language, cases] of Object.entries(ARROWS))
    for (const [body, arrows] of Object.entries(cases))
      assert.deepEqual(
        arrowsOf(await inFunction(language, body)),
        arrows
          .split(/, (?=\w+>)/)
          .filter(Boolean)
          .sort(),
        body,
      );
});

/** What stands above a function, its parameters, a statement in it, and whether the next statement is reached. */
const ENDINGS: [language: string, above: string, parameters: string, statement: string, goesOn: boolean][] = [
  ['javascript', '', '', 'process.exit(1);', false],
  ['typescript', 'import { exit as stop } from "node:process";', '', 'stop(1) as never;', false],
  ['javascript', 'const { exit: stop } = require("process");', '', 'void stop();', false],
  ['javascript', '', 'process', 'process.exit(1);', true],
  ['javascript', 'import process from "./process";', '', 'process.exit(1);', true],
  ['javascript', '', '', 'g() || process.exit(1);', true],
  ['javascript', '', '', 'g(() => process.exit(1));', true],
  ['python', '', '', 'exit(1)', false],
  ['python', '', '', 'quit()', false],
  ['python', 'import os', '', 'os._exit(1)', false],
  ['python', 'from sys import exit as stop', '', 'stop(1)', false],
  ['python', 'def exit(code): pass', '', 'exit(1)', true],
  ['python', '', 'sys', 'sys.exit(1)', true],
];

test("a call that ends the program ends control, unless the name is the user's own", async () => {
  for (const [language, above, parameters, statement, goesOn] of ENDINGS) {
    const text =
      language === 'python'
        ? `def f(${parameters}):¦ ${statement}¦ g()`
        : `function f(${parameters}) {¦${statement}¦g();¦}`;
    const { control } = await explainedLines(language, `${above}¦${text}`, 2);
    assert.equal(control.nodes.at(-2)!.reachable, goesOn, `${above} ${parameters} ${statement}`);
  }
  const inTry = async (call: string) => edgesOf(await inFunction('python', ` try:¦  ${call}¦ finally:¦  pass`));
  assert.deepEqual(await inTry('exit()'), sorted('>2, 2-3, 3-5 raise, 3-5 exception, 5. exception'));
  assert.deepEqual(await inTry('os._exit(1)'), sorted('>2, 2-3, 3. exit, 3-5 exception, 5. exception'));
});

test('code that only an exception can lead to is not called unreachable', async () => {
  const cases = [
    ['python', ' with ignoring(a):¦  raise a¦ g()'],
    ['python', ' with move_on_after(1):¦  while True: g()¦ g()'],
    ['python', ' try:¦  class C: x = g()¦ except E:¦  pass'],
    ['javascript', 'try {¦a = window;¦} catch {¦a = 1;¦}'],
  ];
  for (const [language, body] of cases)
    assert.deepEqual(
      (await inFunction(language, body)).control.nodes.filter(({ reachable }) => !reachable),
      [],
      body,
    );
});

test('a dashed line leaves the `try` or `with` that waits for the exception', async () => {
  const cases = [
    ['python', ' try:¦  try:¦   a()¦  except K:¦   b()¦ except E:¦  pass', '2>7, 3>5'],
    ['python', ' with suppress(E):¦  try:¦   a()¦  except:¦   b()¦ g()', '2>7, 3>5'],
    ['python', ' try:¦  with suppress(E):¦   a()¦  b()¦ except E:¦  pass', '2>6, 3>5'],
    ['javascript', 'try {¦try {¦a();¦} catch {}¦b();¦} catch {}', '2>7, 3>5'],
  ];
  for (const [language, body, expected] of cases) {
    const { control } = await inFunction(language, body);
    const dashed = controlContent(control).links.filter(({ label }) => label === 'exception');
    const lines = dashed.map(({ from, to }) => [from, to].map((id) => control.nodes[id].span!.line).join('>'));
    assert.deepEqual(lines.sort(), sorted(expected), body);
  }
});

const SENTENCES = [
  [
    'python',
    ' x = a¦ if g():¦  x = b¦ g(x)',
    '`x` is set on line 2 from `a`, is set on line 4 from `b` and is read on line 5.',
  ],
  ['python', ' x = a¦ x.append(1)', '`x` is set on line 2 from `a` and is changed on line 3.'],
  ['python', ' a.check(b)', '`a` is a parameter and may be changed on line 2 from `b`.'],
  ['python', ' x = lambda: g()¦ a and h()', 'It may call `h`; sets `x`.'],
  ['javascript', 'throw new Error(a);', 'Line 2 throws an exception from `a`.'],
  ['javascript', 'process.exit(1);', 'It ends the program with `process.exit(1);`.'],
  ['javascript', 'return;¦g();¦function g() {}', 'It defines `g`.'],
  ['javascript', 'do {¦return a;¦} while (b);', 'It returns `a`.'],
];

test('a sentence says what holds on its own line', async () => {
  for (const [language, body, sentence] of SENTENCES) {
    const sentences = told(await inFunction(language, body));
    assert.ok(sentences.includes(sentence), sentences.join('\n'));
  }
  const once = told(await inFunction('javascript', 'for (let i = 0; i < a; i++) return;'));
  assert.deepEqual(
    once.filter((one) => one.startsWith('`i`')),
    ['`i` is set on line 2 and is read on line 2.'],
  );
  const [first] = told(await explainedLines('javascript', 'function f(a, b = a) {}'));
  assert.equal(first, '`a` is a parameter and is read on line 1.');
});

test('a case falls through only if a path leaves its end', async () => {
  const bodies = {
    '{ return; }': false,
    'if (b) return; else throw b;': false,
    'process.exit();': false,
    'if (b) break;': true,
  };
  for (const [body, falls] of Object.entries(bodies)) {
    const sentences = told(await inFunction('javascript', `switch (a) {¦case 1: ${body}¦case 2: g();¦}`));
    assert.equal(
      sentences.some((sentence) => sentence.includes('falls through')),
      falls,
      body,
    );
  }
});

test('a field is an input if a run can read it before it is set', async () => {
  const bodies = {
    'self.n += 1': true,
    'self.n = self.n + 1': true,
    'self.n.append(1)': true,
    'if a: self.n = 1¦  g(self.n)': true,
    'self.n = 1¦  g(self.n)': false,
    'self.n = 1¦  self.n += 1': false,
  };
  for (const [body, isInput] of Object.entries(bodies)) {
    const { values } = await explainedLines('python', `class C:¦ def f(self, a):¦  ${body}`, 2);
    assert.equal(values.find(({ name }) => name === 'self.n')!.kinds.includes('input'), isInput, body);
  }
  const { values } = await explainedLines('typescript', 'class C {¦f() {¦this.n++;¦}¦}', 2);
  assert.deepEqual(values[0].kinds, ['storage', 'input']);
});

test('a selection takes in only what reaches it, and gives out only what is read', async () => {
  const text = 'def f(a):¦ x = 1¦ x = 2¦ if a: x = 3¦ y = x¦ z = y¦ x = y = 0¦ return x, y, z';
  const selection = await explainedLines('python', text, 5, 6);
  assert.equal(told(selection)[0], '`x` comes from line 3 or 4 and is read on line 5.');
  assert.deepEqual(
    selection.values.map(({ kinds }) => kinds.join()),
    ['input', 'transformation', 'output'],
  );
});

test('in random programs every sentence agrees with the graphs and with the lines that it names', async () => {
  const random = new Random(21);
  let sentences = 0;
  for (let count = 0; count < 150; count++) {
    const { text, language } =
      count % 2 ? randomScript(random, 'typescript') : { text: randomProgram(random)[0], language: 'python' };
    const explanation = await explained(text, 1, undefined, language);
    assert.deepEqual(falseSentences(explanation, text), [], text);
    sentences += told(explanation).length;
  }
  assert.ok(sentences > 3000, `${sentences} sentences`);
});
