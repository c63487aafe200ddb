/** Replies as servers really send them. The file that results is compared with the right one by its language's parser. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { EndpointBackend } from '../../src/decoding/endpoint-backend';
import { work } from '../../src/service/engine/work';
import { languages } from '../support/automaton';
import { event, serveEndpoint, type Reply } from '../support/endpoint';
import { generationAt } from '../support/scripted-writer';
import { readings } from '../support/trees';

const serving = serveEndpoint('');
after(async () => (await serving).close());

async function answered(id: string, marked: string, ...replies: Reply[]) {
  const server = await serving;
  server.replies.splice(0, server.replies.length, ...replies);
  const backend = new EndpointBackend({ url: server.url, model: '', timeoutMs: 60_000, fetch });
  const engine = { run: (name, input, signal) => work(backend, languages, { name, input }, signal, () => undefined) };
  return generationAt(marked, {}, languages.rich(id)).attempt(engine);
}

type Row = [marked: string, code: string, meant: string];

async function assertMeant(id: string, rows: [name: string, marked: string, reply: string, meant: string][]) {
  const files: string[] = [];
  for (const [, marked, reply] of rows) files.push(await answered(id, marked, reply));
  const trees = readings(
    id,
    [...files, ...rows.map((row) => row[3])].map((text) => [[text, false]]),
  );
  const differs = (index: number) => !trees[index] || trees[index].tree !== trees[rows.length + index]?.tree;
  assert.deepEqual(
    rows.flatMap(([name], index) => (differs(index) ? `${name}: ${files[index]}` : [])),
    [],
  );
}

const fence = (code: string, label: string, mark = '```') => `${mark}${label}\n${code}\n${mark}`;

/** The ways in which a reply may hold its code. `draft` is code that is not the answer. */
const SHAPES: Record<string, (code: string, label: string, draft: string) => string> = {
  'a fence, then the analysis': (code, label) =>
    `${fence(code, label)}\nData flow:\n- \`a\` (input)\nSummary: It works.`,
  'talk around a fence': (code, label) => `Sure! Here it is:\n\n${fence(code, label)}\n\nLet me know if you need more.`,
  'no label': (code) => fence(code, ''),
  'a label in capitals, with a title': (code, label) => fence(code, `${label.toUpperCase()} title="a"`),
  tildes: (code, label) => fence(code, label, '~~~'),
  'four backticks': (code, label) => fence(code, label, '````'),
  'no closing fence': (code, label) => `\`\`\`${label}\n${code}`,
  'fences that touch the text': (code, label) => `Here: \`\`\`${label}\n${code}\`\`\``,
  'a fence in a list': (code, label) => `1. The code:\n\n${fence(code, label).replace(/^/gm, '   ')}\n2. Done.`,
  CRLF: (code, label) => fence(code, label).replaceAll('\n', '\r\n'),
  'a command and a plan first': (code, label) =>
    `${fence('pip install x', 'bash')}\nPlan:\n${fence('for each a, add it', '')}\n${fence(code, label)}`,
  'an example of use after it': (code, label) =>
    `${fence(code, label)}\nUse it so:\n${fence('show(f([1]))', label)}\n${fence('3', 'text')}`,
  'a draft in thoughts': (code, label, draft) =>
    `<think>\nMaybe\n${fence(draft, label)}\nNo.\n</think>\n\n${fence(code, label)}`,
  'thoughts that the template opened': (code, label, draft) =>
    `Maybe\n${fence(draft, label)}\n</think>\n${fence(code, label)}`,
  'no fence': (code) => code,
  'no fence, between sentences': (code) => `Here is the code:\n\n${code}\n\nThis adds them up.\nSummary: done`,
  'no fence, after thoughts': (code, _, draft) => `<think>${draft}</think>${code}`,
  'no fence, in Chinese': (code) => `代码如下：\n${code}\n这个函数求和。`,
};

const BODY = 'def f(a):\n    """Do it."""\n    pass▸\n';
const HEAD = 'def f(a):\n    """Do it."""\n';
const CLASS = 'class A:\n    def __init__(self):\n        self.n = 0\n';
const METHOD = `${CLASS}\n    def m(self, a):\n        """Do it."""▸\n\n    def z(self):\n        return 0\n`;
const STATEMENTS = 'def f(a):\n    t = 0\n    for x in a:\n        t += x\n        # Do it.▸\n    return t\n';
const TEXT = '"""one\n  two\n\n \n\tthree  \n```\n</think>\n"""';

/** The first four of each language are its four forms of place, which are tried in every shape. */
const PYTHON: Record<string, Row> = {
  body: [
    BODY,
    'def f(a):\n  t = 0\n\n  for x in a:\n    t += x\n\n  return t',
    `${HEAD}    t = 0\n    for x in a:\n        t += x\n    return t`,
  ],
  method: [
    `${CLASS}    # Do it.▸\n`,
    'def m(self):\n    self.n += 1\n\n    return self.n',
    `${CLASS}    def m(self):\n        self.n += 1\n        return self.n`,
  ],
  statements: [
    STATEMENTS,
    'show(t)\n\nif t > 9:\n    break',
    STATEMENTS.replace('# Do it.▸', 'show(t)\n        if t > 9: break'),
  ],
  definition: [
    '# Return it.▸\nx = 1\n',
    'import math\n\nK = 2\n\ndef h(x):\n    return K * x\n\ndef f(a):\n    return math.sqrt(h(a))',
    'import math\nK = 2\ndef h(x): return K * x\ndef f(a): return math.sqrt(h(a))\nx = 1',
  ],
  'a constant and a helper before the function': [
    `import os\n\n# About f.\n@b\n${BODY}print(f(1))\n`,
    'K = {}\nK[1] = 2\n\ndef h(x):\n    return K[x]\n\ndef f(a):\n    return h(a)\n\na = [1]\nprint(f(a))',
    `import os\nK = {}\nK[1] = 2\ndef h(x): return K[x]\n@b\n${HEAD}    return h(a)\nprint(f(1))`,
  ],
  'a helper and a constant after it': [
    BODY,
    'def f(a):\n    return h(a) + K\n\ndef h(x):\n    return x\n\nK = 1\nif __name__ == "__main__":\n    f(K)',
    `${HEAD}    return h(a) + K\ndef h(x): return x\nK = 1`,
  ],
  'a string, in a reply indented by two': [
    BODY,
    `def f(a):\n  if a:\n    return ${TEXT}\n  t = f'{a}\\\n  b'\n  return t`,
    `${HEAD}    if a:\n        return ${TEXT}\n    t = f'{a}  b'\n    return t`,
  ],
  'a string, in a file with tabs': [
    'class A:\n\t# Do it.▸\n\tn = 1\n',
    `def m(self):\n    """Say\n    it.\n\n      More."""\n    return ${TEXT}`,
    `class A:\n def m(self):\n  """Say\n  it.\n\n    More."""\n  return ${TEXT}\n n = 1`,
  ],
  'a string, in a reply with tabs': [BODY, `def f(a):\n\treturn ${TEXT}`, `${HEAD}    return ${TEXT}`],
  'uneven indentation': [
    BODY,
    'def f(a):\n   if a:\n     if a[0]:\n          a = 1\n     else:\n      a = 2\n   return a',
    `${HEAD}    if a:\n        if a[0]: a = 1\n        else: a = 2\n    return a`,
  ],
  'a function on one line': [BODY, 'def f(a): return a', `${HEAD}    return a`],
  'a header of several lines': [
    BODY,
    'def f(\n    a: dict = {1:\n2},\n) -> int:  # a: b\n    """Other\n    words."""\n    return a',
    `${HEAD}    return a`,
  ],
  'another name for the function': [
    BODY,
    'def total(a):\n    return sum(a)\n\nprint(total([1]))',
    `${HEAD}    return sum(a)`,
  ],
  'a body alone, under its import': [
    BODY,
    'import math\n\n    return math.fsum(a)',
    `import math\n${HEAD}    return math.fsum(a)`,
  ],
  'an inner function': [BODY, 'def g(a):\n    return a\nreturn g(a)', `${HEAD}    def g(a): return a\n    return g(a)`],
  'imports of any kind': [
    `"""Doc."""\n${BODY}`,
    'from __future__ import annotations\nimport numpy as np\nimport unused\nfrom math import (\n    pow,\n)\n\ndef f(a):\n    return np.sum(pow(a, 2))',
    `"""Doc."""\nfrom __future__ import annotations\nfrom math import pow\nimport numpy as np\n${HEAD}    return np.sum(pow(a, 2))`,
  ],
  'imports that would change a name': [
    'from datetime import datetime\nx = pow(2, 2)\n# Return it.▸\n',
    'import datetime\nfrom math import pow\ndef f():\n    return datetime.date(pow(1, 1))',
    'from datetime import datetime\nx = pow(2, 2)\ndef f():\n    import datetime\n    from math import pow\n    return datetime.date(pow(1, 1))',
  ],
  'the whole file again': [
    `K = 1\ndef g(x):\n    return x + 1\n${BODY}`,
    'K = 1\ndef g(x):\n    ...\ndef f(a):\n    return g(a) + K',
    `K = 1\ndef g(x): return x + 1\n${HEAD}    return g(a) + K`,
  ],
  "a whole class, for a method's body": [
    METHOD,
    `K = 2\n${CLASS}    def h(self):\n        return K\n    def m(self, a):\n        return self.h() + a\n    def z(self):\n        return 5`,
    `K = 2\n${CLASS}    def m(self, a):\n        """Do it."""\n        return self.h() + a\n    def h(self): return K\n    def z(self): return 0`,
  ],
  'a method without its class, with helpers': [
    METHOD,
    'def g(x):\n    return x\ndef m(self, a):\n    return self.h(g(a))\ndef h(self, a):\n    return a',
    `${CLASS}    def m(self, a):\n        """Do it."""\n        return self.h(g(a))\n    def h(self, a): return a\n    def z(self): return 0\ndef g(x): return x`,
  ],
  'a whole class, for a new method': [
    `${CLASS}    # Do it.▸\n`,
    `K = 2\n${CLASS}\n    @property\n    def m(self):\n        return self.h() * K\n\n    def h(self):\n        return 1\n\nprint(A().m)`,
    `K = 2\n${CLASS}    @property\n    def m(self): return self.h() * K\n    def h(self): return 1`,
  ],
  'a new class': [
    '# A class of shapes.▸\n',
    'from dataclasses import dataclass\n\nclass S:\n    def area(self):\n        raise NotImplementedError\n\n@dataclass\nclass Q(S):\n    n: int\n\n    def area(self):\n        return self.n ** 2  # TODO: cache',
    'from dataclasses import dataclass\nclass S:\n    def area(self): raise NotImplementedError\n@dataclass\nclass Q(S):\n    n: int\n    def area(self): return self.n ** 2',
  ],
  'statements within the whole function': [
    STATEMENTS,
    'K = 9\ndef f(a):\n    t = 0\n    for x in a:\n        t += x\n        t = min(t, K)\n    return t',
    `K = 9\n${STATEMENTS.replace('# Do it.▸', 't = min(t, K)')}`,
  ],
  'a statement like an earlier one': [
    'def f(a):\n    a.pop()\n    show(a)\n    # Do it.▸\n',
    'a.pop()\nshow(1)',
    'def f(a):\n    a.pop()\n    show(a)\n    a.pop()\n    show(1)',
  ],
  'a try within a try': [
    'try:\n    # Do it.▸\n    a()\nfinally:\n    b()\n',
    'try:\n    c()\nexcept E:\n    d()',
    'try:\n    try: c()\n    except E: d()\n    a()\nfinally: b()',
  ],
  'a helper in a block of its own': [
    BODY,
    'def h(x):\n    return x\n```\nThen:\n```python\ndef f(a):\n    return h(a)',
    `${HEAD}    return h(a)\ndef h(x): return x`,
  ],
  'the stub first': [
    BODY,
    'def f(a):\n    pass\n```\nbecomes\n```python\ndef f(a):\n    return a',
    `${HEAD}    return a`,
  ],
};

const STUB = '/** Do it. */▸\nfunction f(a) {\n  throw new Error("Not implemented");\n}\n';
const SHELL = 'class A {\n  n = 0;\n';
const LOOP = 'function f(a) {\n  let t = 0\n  for (const x of a) {\n    t += x\n    // Do it.▸\n  }\n  return t\n}\n';
const TEMPLATE = '`one\n  ${a}\n\n \n\ttwo  \n${[\n  1,\n]}\n  `';

const SCRIPT: Record<string, Row> = {
  body: [
    STUB,
    'function f(a) {\n    let t = 0;\n\n    for (const x of a) {\n        t += x;\n    }\n\n    return t;\n}',
    'function f(a) { let t = 0; for (const x of a) { t += x; } return t; }',
  ],
  method: [
    `${SHELL}  // Do it.▸\n}\n`,
    'm() {\n  this.n++;\n\n  return this.n;\n}',
    `${SHELL} m() { this.n++; return this.n; } }`,
  ],
  statements: [
    LOOP,
    '[t] = [t + 1]\n\nif (t > 9) break',
    LOOP.replace('// Do it.▸', ';[t] = [t + 1]; if (t > 9) break'),
  ],
  definition: [
    '// Return it.▸\nrun();\n',
    'const K = 2;\n\nfunction h(x) {\n  return K * x;\n}\n\nconst f = (a) => h(a);',
    'const K = 2; function h(x) { return K * x; } const f = (a) => h(a); run();',
  ],
  'a constant and a helper before the function': [
    `'use strict';\n${STUB}`,
    'const K = new Map();\nK.set(1, 2);\nconst h = (x) => K.get(x);\nfunction f(a) {\n  return h(a);\n}\nconst a = 1;\nconsole.log(f(a));\nmodule.exports = f;',
    "'use strict'; const K = new Map(); K.set(1, 2); const h = (x) => K.get(x); function f(a) { return h(a); }",
  ],
  'a constant of a function that is called above': [
    `f(1);\n${STUB}`,
    'const K = 1;\nfunction f(a) {\n  return K;\n}',
    'const K = 1; f(1); function f(a) { return K; }',
  ],
  'an exported function': [
    '// Do it.▸\nexports.f = function (a) {\n  throw new Error("TODO");\n};\n',
    'function f(a) {\n  return a;\n}',
    'exports.f = function (a) { return a; };',
  ],
  "an object's method": [
    'const o = {\n  // Do it.▸\n  m(a) {\n    throw new Error("TODO");\n  },\n};\n',
    'm(a) {\n  return a;\n}',
    'const o = { m(a) { return a; } };',
  ],
  'a case': [
    'switch (a) {\n  case 1:\n    b();\n  // Do it.▸\n  default:\n}\n',
    'case 2:\n  c();',
    'switch (a) { case 1: b(); case 2: c(); default: }',
  ],
  'a helper after it': [
    STUB,
    'function f(a) {\n  return h(a);\n}\nfunction h(x) {\n  return x;\n}',
    'function f(a) { return h(a); } function h(x) { return x; }',
  ],
  'a template, in a reply indented by two': [
    STUB.replace('  ', '\t'),
    `function f(a) {\n  if (a) {\n    return ${TEMPLATE};\n  }\n  return 'a\\\n  b';\n}`,
    `function f(a) { if (a) { return ${TEMPLATE}; } return 'a  b'; }`,
  ],
  'a function on one line': [STUB, 'function f(a) { return a; }', 'function f(a) { return a; }'],
  'an arrow with no block': [STUB, 'export const f = (a) => ({\n  a,\n});', 'function f(a) { return { a }; }'],
  'a body that runs on to its closer': [STUB, '    return a;\n}\n\nconsole.log(f(1));', 'function f(a) { return a; }'],
  'imports, in a module': [
    `import * as fs from 'node:fs';\n${STUB}`,
    "const fs = require('fs');\nconst Emitter = require('events');\nimport { sum as s } from 'lodash';\nfunction f(a) {\n  return new Emitter(s(fs.statSync(a)));\n}",
    "import * as fs from 'node:fs'; import Emitter from 'events'; import { sum as s } from 'lodash'; function f(a) { return new Emitter(s(fs.statSync(a))); }",
  ],
  "a whole class, for a method's body": [
    `${SHELL}  /** Do it. */▸\n  m(a) {}\n}\n`,
    `const K = 2;\n${SHELL}  m(a) {\n    return this.#h(a);\n  }\n  #h(a) {\n    return K * a;\n  }\n}`,
    `const K = 2; ${SHELL} m(a) { return this.#h(a); } #h(a) { return K * a; } }`,
  ],
  'a setter beside its getter': [
    'class A {\n  get v() { return 1; }\n  /** Do it. */▸\n  set v(a) {\n  }\n}\n',
    'class A {\n  get v() { return 1; }\n  set v(a) {\n    this.w = a;\n  }\n}',
    'class A { get v() { return 1; } set v(a) { this.w = a; } }',
  ],
  'a whole class, for a new method': [
    `${SHELL}  // Do it.▸\n}\n`,
    `${SHELL}  k = 2;\n\n  m() {\n    return this.k;\n  }\n}\nnew A().m();`,
    `${SHELL} k = 2; m() { return this.k; } }`,
  ],
  'a constant above a method alone': [
    `${SHELL}  // Do it.▸\n}\n`,
    'const K = 2;\n\nm() {\n  return K;\n}',
    `const K = 2; ${SHELL} m() { return K; } }`,
  ],
  'a function, for a method': [
    `${SHELL}  // Do it.▸\n}\n`,
    'async function m() {\n  return this.n;\n}',
    `${SHELL} async m() { return this.n; } }`,
  ],
  'statements within the whole function': [
    LOOP,
    'function f(a) {\n  let t = 0;\n  for (const x of a) {\n    t += x;\n    // Do it.\n    show(t);\n  }\n  return t;\n}',
    LOOP.replace('// Do it.▸', 'show(t)'),
  ],
  'statements within a callback': [
    "on('a', (e) => {\n  // Do it.▸\n});\n",
    'on("a", (e) => {\n  show(e);\n});',
    "on('a', (e) => { show(e); });",
  ],
  'no semicolon before a bracket': [
    'let a = 1;\n// Raise a.▸\n(async () => {})();\n',
    'a = a + 1 // One more.',
    'let a = 1; a = a + 1; (async () => {})();',
  ],
};

const ONLY: Record<string, Record<string, Row>> = {
  python: PYTHON,
  javascript: {
    ...SCRIPT,
    'a module, for a script': [
      "const os = require('os');\n// Return it.▸\n",
      "import { join } from 'path';\nexport function f(a) {\n  return join(a);\n}",
      "const os = require('os'); const { join } = require('path'); function f(a) { return join(a); }",
    ],
  },
  typescript: {
    ...SCRIPT,
    'types before the function': [
      STUB,
      "import type { B } from './b';\ninterface P { b: B }\ntype Q = P[];\nfunction f(a: number): Q {\n  const q: Q = <Q>[];\n  return q;\n}",
      "import type { B } from './b'; interface P { b: B } type Q = P[]; function f(a) { const q: Q = <Q>[]; return q; }",
    ],
  },
};

for (const [id, rows] of Object.entries(ONLY)) {
  test(`${id} code means what was sent, whatever it repeats or adds`, () =>
    assertMeant(
      id,
      Object.entries(rows).map(([name, [marked, code, meant]]) => [name, marked, fence(code, id), meant]),
    ));

  test(`${id} code is found in every shape of reply, for every form of place`, () =>
    assertMeant(
      id,
      Object.entries(rows)
        .slice(0, 4)
        .flatMap(([form, [marked, code, meant]]) =>
          Object.entries(SHAPES).map(([name, shape]) => [
            `${form}, ${name}`,
            marked,
            shape(code, id, code.replace(/\d|\+\+/, '--')),
            meant,
          ]),
        ),
    ));
}

const IN_CLASS = 'class A {\n    /** Do it. */\n    int f(int a) {\n        ▸\n    }\n}\n';
const COMPILED: [id: string, marked: string, reply: string, meant: string][] = [
  [
    'java',
    IN_CLASS,
    'class A {\nint x = 1, y = 2;\nint unused;\nstatic int[] T = {0};\nstatic { T[0] = 1; }\nint f(int a) { return f(a, y); }\nint f(int a, int b) { return T[b]; }\n}',
    'class A { int x = 1, y = 2; static int[] T = {0}; static { T[0] = 1; } /** Do it. */ int f(int a) { return f(a, y); } int f(int a, int b) { return T[b]; } }',
  ],
  [
    'java',
    IN_CLASS,
    'static int N = 2;\nint f(int a) { return g(N) + B.h(); }\nint g(int b) { return b; }\nclass B { static int h() { return 1; } }',
    'class A { static int N = 2; /** Do it. */ int f(int a) { return g(N) + B.h(); } int g(int b) { return b; } } class B { static int h() { return 1; } }',
  ],
  [
    'java',
    'class A {\n    // a method that doubles▸\n}\n',
    'public class Main {\nstatic int N = 2;\nint twice(int a) { return a * N; }\npublic static void main(String[] b) { new Main(); }\n}',
    'class A { // a method that doubles static int N = 2; int twice(int a) { return a * N; } }',
  ],
  [
    'csharp',
    IN_CLASS,
    'namespace App {\nclass Demo {\nconst int N = 2;\nint f(int a) => a.Half() switch { 1 => N, _ => 0 };\n}\nstatic class B { public static int Half(this int a) => a / 2; }\n}',
    'class A { const int N = 2; /** Do it. */ int f(int a) { return a.Half() switch { 1 => N, _ => 0 }; } } static class B { public static int Half(this int a) => a / 2; }',
  ],
  [
    'go',
    'package p\n\n// Do it.\nfunc (s S) F() int {\n\t▸\n}\n',
    'type by []int\nfunc (b by) Len() int { return 0 }\nfunc (s S) F() int { return s.g(by{}, y) }\nfunc (s S) g(a ...any) int { return 1 }\nvar (\nx, y = 1, 2\n)\nfunc main() {}',
    'package p type by []int func (b by) Len() int { return 0 } // Do it. func (s S) F() int { return s.g(by{}, y) } func (s S) g(a ...any) int { return 1 } var ( x, y = 1, 2 )',
  ],
  [
    'rust',
    'struct S;\nimpl S {\n    /// Do it.\n    fn f(&self) -> i32 {\n        todo!()▸\n    }\n}\n',
    'trait T { fn t(&self) -> i32; }\nimpl T for S { fn t(&self) -> i32 { 1 } }\nimpl S {\nconst N: i32 = 2;\nfn f(&self) -> i32 { Self::g() * self.t() }\nfn g() -> i32 { Self::N }\n}\nfn main() {}',
    'struct S; trait T { fn t(&self) -> i32; } impl T for S { fn t(&self) -> i32 { 1 } } impl S { const N: i32 = 2; /// Do it. fn f(&self) -> i32 { Self::g() * self.t() } fn g() -> i32 { Self::N } }',
  ],
  [
    'rust',
    'use a::B;\n#[cfg(test)]\nmod m {\n    /// Do it.\n    fn f() {\n        todo!()▸\n    }\n}\n',
    'use a::B;\nuse rand::Rng;\nconst N: u8 = 1;\nfn f() { g(B).random(N); }\nfn g(b: B) {}',
    'use a::B; #[cfg(test)] mod m { use a::B; use rand::Rng; const N: u8 = 1; /// Do it. fn f() { g(B).random(N); } fn g(b: B) {} }',
  ],
  [
    'rust',
    'use std::io::Write;\npub use a::B;\n#[cfg(test)]\nuse a::C;\n/// Do it.\nfn f() {\n    todo!()▸\n}\n',
    'use a::{B, C};\nuse std::fmt::Write;\nfn f() { write!(B, C); }',
    'use std::io::Write; pub use a::B; #[cfg(test)] use a::C; /// Do it. fn f() { use a::C; use std::fmt::Write; write!(B, C); }',
  ],
  [
    'csharp',
    `#define X\n#if X\nusing System.IO;\n#endif\n${IN_CLASS}`,
    'using System.Linq;\nint f(int a) { return b.Sum(); }',
    '#define X using System.Linq; #if X using System.IO; #endif class A { /** Do it. */ int f(int a) { return b.Sum(); } }',
  ],
  [
    'go',
    'package p\n\nvar (\n\tA = 1\n)\nvar b = []struct {\n\tc int\n}{}\n\n// Do it.\nfunc F() {\n\t▸\n}\n',
    'var (\nA = 1\n)\nvar b = []struct {\nc int\n}{}\nfunc F() {\nvar d string\nswitch d {\n}\ng(A, b)\nd = "it is not a whole sentence"\n}',
    'package p var ( A = 1 ) var b = []struct { c int }{} // Do it. func F() { var d string switch d { } g(A, b) d = "it is not a whole sentence" }',
  ],
  [
    'java',
    'interface A {\n    /** Do it. */\n    default int f(int a,\n            int b) {\n        ▸\n    }\n}\n',
    'interface A {\ndefault int f(long a,\nint b) { return 1; }\ndefault int f(int a,\nint b) { return "\\u00e9".length(); }\n}',
    'interface A { /** Do it. */ default int f(int a, int b) { return "\\u00e9".length(); } }',
  ],
  [
    'rust',
    '/// Do it.\nfn f() {\n    todo!()▸\n}\n',
    'fn f() { g(/* a */ 1) }\n/// Helps.\nfn g(a: u8) {}',
    '/// Do it. fn f() { g(/* a */ 1) } /// Helps. fn g(a: u8) {}',
  ],
];

test('in Java, C#, Go and Rust, the members and declarations that the code needs arrive with it', async () => {
  for (const [id, marked, reply, meant] of COMPILED)
    assert.equal((await answered(id, marked, fence(reply, id))).replace(/\s+/g, ' ').trim(), meant);
});

test('a constructor arrives if it sets a new field, and a `main` or a test does not', async () => {
  const method = '    def m(self):\n        """Do it."""';
  const reply = fence(
    `class A:\n    def __init__(self):\n        self.b = {}\n${method}\n        return self.b`,
    'python',
  );
  assert.match(await answered('python', `class A:\n${method}▸\n`, reply), /return self\.b[^]*self\.b = \{\}/);
  assert.equal(await answered('python', `${CLASS}${method}▸\n`, reply), 'it does not fit this place');
  const twice = 'def twice(a):\n    return a * 2\n';
  const program = fence(`${twice}def main():\n    twice(1)\ndef test_twice():\n    assert twice(1)\nmain()`, 'python');
  assert.equal(
    await answered('python', '# a function that doubles▸\n', program),
    `# a function that doubles\n${twice}`,
  );
  const go = 'package p\n\nfunc main() {}\n\n// Twice doubles.';
  const own = 'func Twice(a int) int { return a * 2 }\n';
  assert.equal(await answered('go', `${go}▸\n`, fence(`${own}func main() { Twice(1) }`, 'go')), `${go}\n${own}`);
});

test('a block that corrects an earlier one is taken, and one that only varies it is not', async () => {
  const [first, second] = [1, 2].map((value) => fence(`def f(a):\n    return ${value}`, 'python'));
  assert.equal(await answered('python', BODY, `${first}\nThat is wrong. Use:\n${second}`), `${HEAD}    return 2\n`);
  assert.equal(await answered('python', BODY, `${first}\nOr, more briefly:\n${second}`), `${HEAD}    return 1\n`);
});

test('a reply that cannot keep its meaning is not offered, and the reason is true', async () => {
  const outcome = (marked: string, reply: string) => answered('python', marked, reply);
  const misfits = [
    [BODY, 'def f(numbers):\n    return sum(numbers)'],
    [STATEMENTS.replace('        # Do', '    # Do'), 'def f(a):\n    # Do it.\n    u = sorted(a)\n    return u'],
    [`K = 1\n${BODY}`, 'K = 2\ndef f(a):\n    return K'],
    ['def f(a):\n    return a\n# Return it.▸\n', 'def h(a):\n    return a\ndef f(a):\n    return h(a)'],
  ];
  for (const [marked, code] of misfits)
    assert.equal(await outcome(marked, fence(code, 'python')), 'it does not fit this place', code);
  const exported = fence('export function f() {\n  return 1;\n}', 'js');
  assert.equal(await answered('javascript', 'var x = 010;\n// Return it.▸\n', exported), 'it does not fit this place');
  for (const reply of ['Sorry', 'I cannot help with that.', '', '<think>\n```python\nreturn a\n```'])
    assert.equal(await outcome(BODY, reply), 'the reply holds no code', reply);
  const broken = `${fence('def f(a):\n    return a)', 'python')}\n${fence('show(f(1))', 'python')}`;
  assert.equal(await outcome(BODY, broken), 'it hit its limit, or broke off');
});

test('a model that runs out of tokens while it thinks is given more', async () => {
  const reply: Reply = (response, body) =>
    JSON.parse(body).max_tokens > 4000
      ? `<think>Hm.</think>\n${fence('return a', 'python')}`
      : response.end(event({ delta: { content: '<think>Hm' }, finish_reason: 'length' }));
  assert.equal(await answered('python', BODY, reply), `${HEAD}    return a\n`);
});
