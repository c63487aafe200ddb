/** Candidates that parse and make no sense. `«…»` is what the candidate wrote. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isInvited } from '../../src/completion/invitation';
import { isNonsense } from '../../src/completion/nonsense/nonsense';
import { contextAt, type CursorContext } from '../../src/documents/cursor-context';
import { editedView } from '../../src/documents/edited-view';
import { OpenDocument, positionAfter } from '../../src/documents/open-document';
import { cursorAt } from '../../src/documents/site';
import { languages } from '../support/automaton';
import { scripted } from '../support/scripted';

function at(id: string, marked: string) {
  const [before, text, after] = marked.split(/[«»]/);
  const open = new OpenDocument(languages.get(id), before + after);
  const context = contextAt(open, cursorAt(open.document, positionAfter(before)), { version: '3.12' }) as CursorContext;
  return { context, edit: { text, replace: 0 } };
}

function assertSense(id: string, nonsense: string[], sense: string[], members?: string[]) {
  const refused = [...nonsense, ...sense].filter((marked) =>
    isNonsense(at(id, marked).context, at(id, marked).edit, members),
  );
  assert.deepEqual(refused, nonsense);
}

test('nothing repeats the rest of the word or the line', () => {
  assertSense(
    'javascript',
    ['const shown = user«Name;»Name;', 'console.log(user«Name, typeof user»Name);', 'x = «a + 1; »a + 1;'],
    ['const shown = user«Full»Name;', 'f(«a.y, »a.x);', 'f(«g(b), »b);'],
  );
});

test('no list gets a key, an import, a case or a member twice', () => {
  const far = '    def other(self):\n        pass\n'.repeat(150);
  assertSense(
    'python',
    [
      'LIMITS = {\n "width": 80,\n «"height": 80,»\n "depth": 3,\n "height": 24,\n}',
      'a = {\n    \'b\': [\n        1,\n    ],\n    "«b": 2,»\n}',
      'a = {"b": 1, «"b": 2»}',
      'import os\nimport re\n«import os»\n',
      'from a import b, «b»\n',
      'from a import (\n    b, c,\n    «c,»\n)\n',
      'match a:\n    case 1:\n        pass\n    «case 1:»\n',
      `class A:\n    def size(self):\n        pass\n${far}    «def size(self):»\n`,
      'class A:\n    name: str\n    «name: int»\n',
    ],
    [
      'a = {\n    "b": {\n        "c": 1,\n    },\n    «"c": 2,»\n}',
      'a = [{"b": 1}, {«"b": 2»}]',
      'a = [\n    1,\n    «1,»\n]',
      'def f():\n    a = 1\n    «a = 2»\n',
      'import os\ndef f():\n    «import os»\n',
      'import os.path\n«import os.errno»\n',
      'class A:\n    @property\n    def b(self):\n        pass\n    @b.setter\n    «def b(self, c):»\n',
      'a = {\n    "b": 1,\n    "b": «2,»\n}',
    ],
  );
  assertSense(
    'typescript',
    [
      'const a = {\n  width: 1,\n  «width: 2,»\n};',
      'const a = {\n  width: 1,\n  «width,»\n};',
      'interface A {\n  b?: string;\n  «b: number;»\n}',
      'enum A {\n  B,\n  «B,»\n}',
      'switch (a) {\n  case "b":\n    break;\n  «case \'b\':»\n}',
      'class A {\n  size() {}\n  «size() {}»\n}',
    ],
    [
      'class A {\n  get size() {}\n  «set size(b) {}»\n}',
      'function f() {\n  g(a);\n  «g(b);»\n}',
      'f({ a: 1 }, { «a: 2» });',
    ],
  );
});

test('lines are compared by their terminals', async () => {
  const file = 'def f(xs):\n    ▸\n    n = len( xs )  # how many\n    return n\n';
  assert.match(await scripted(['n = len(xs)\n', 'xs = list(xs)\n']).accept(file), /xs = list/);
  const script = 'function f() {\n  ▸\n  log("a b"); // once\n}\n';
  assert.match(await scripted(["log('a b')\n", 'log("ab")\n'], {}, 'javascript').accept(script), /"ab"/);
});

test("no code is unreachable, or makes the user's so", () => {
  assertSense(
    'javascript',
    [
      'switch (a) {\n  case 1:\n    return "one";\n    «break;»\n}',
      'function f() {\n  return g(\n    1,\n  );\n  br«eak;»\n}',
      'function f() {\n  «return 1;»\n  // Why.\n  g();\n}',
      'for (;;) {\n  «a();\n  continue;\n  b();»\n}',
    ],
    [
      'switch (a) {\n  case 1:\n    return "one";\n  «case 2:»\n}',
      'switch (a) {\ncase 1:\n«return 1;»\ncase 2:\n}',
      'function f() {\n  if (a)\n    return;\n  «g();»\n}',
      'function f() {\n  «return g();»\n  function g() {}\n}',
      'function f() {\n  return «1;»\n  g();\n}',
    ],
  );
  assertSense(
    'python',
    ['def f():\n    raise E\n    «return 1»\n', 'def f():\n    «return»\n    g()\n'],
    ['def f():\n    if a:\n        «return»\n    g()\n', 'def f():\n    """\n    return it\n    """\n    «g()»\n'],
  );
});

test('a class whose members are all known gets no other', () => {
  const shop = (line: string, header = 'class Shop:') =>
    `${header}\n    limit = 3\n    def __init__(self, items, owner):\n        self.items = items\n${'        pass\n'.repeat(200)}        ${line}\n    def total(self):\n        return 0\n`;
  assertSense(
    'python',
    ['self.«restock()»', 'print(self.«stock)»', '«a = self.owner»', 'self.«stock»', '«def add(self, item):»'].map(
      (line) => shop(line),
    ),
    [
      ...[
        'self.«total()»',
        'print(self.«limit, self.items)»',
        'self.«stock = []»',
        'self.«owner»',
        '«def add(item):»',
      ].map((line) => shop(line)),
      shop('self.«restock()»', 'class Shop(Base):'),
    ],
  );
  const cart = (line: string) =>
    `class Cart {\n  #a = 1;\n  size = 0;\n  constructor(\n    private readonly shop: Shop,\n  ) {}\n  add() {\n    ${line}\n  }\n}\n`;
  assertSense(
    'typescript',
    [cart('this.«clear();»')],
    ['this.«size++;»', 'this.«shop.open();»', 'this.«#a++;»'].map(cart),
  );
});

test("after a dot, only what the language's server lists comes", () => {
  assertSense(
    'typescript',
    ['a.«size»', 'a.le«ft»'],
    ['a.«length»', 'a.len«gth + 1»', 'a.length« + 1»'],
    ['length', 'map'],
  );
});

test('names come from the whole file', () => {
  const far = 'a = 1\n'.repeat(200);
  const unknown = (marked: string) => {
    const { context, edit } = at('python', marked);
    return context.language.unknownNames(editedView(context.snapshot, context, edit));
  };
  assert.deepEqual(
    unknown(
      `from m import (\n    one, two,\n    x as three,  # why\n    four)\n${far}«f = one, two, three, four, five»\n`,
    ),
    ['five'],
  );
  assert.deepEqual(unknown(`def f():\n    early = 1\n${far.replaceAll('a =', '    a =')}    «return early, late»\n`), [
    'late',
  ]);
});

test('only prose invites code', () => {
  const inviting = (id: string, comments: string[]) =>
    comments.filter((comment) => isInvited(at(id, `${comment}\n«»\n`).context));
  const prose = ['Count the words', 'return the total (in cents)', 'if it is empty, stop', 'type check the result'];
  const python = [
    'total = sum(xs)',
    'import os',
    'for x in xs:',
    'elif a > 1:',
    'print(a, b)',
    'return total',
    'noqa E501',
    'pylint: disable=all',
    'fmt: off',
    'nosec B101',
  ];
  const script = [
    'const a = 1;',
    'await f(a)',
    'if (a) {',
    'else if (a) {',
    'eslint-disable-next-line no-console',
    'istanbul ignore next',
    'biome-ignore lint: why',
  ];
  assert.deepEqual(
    inviting(
      'python',
      [...prose, ...python].map((text) => `# ${text}`),
    ),
    prose.map((text) => `# ${text}`),
  );
  assert.deepEqual(
    inviting(
      'typescript',
      [...prose, ...script].map((text) => `// ${text}`),
    ),
    prose.map((text) => `// ${text}`),
  );
});
