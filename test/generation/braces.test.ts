/** Generation from a comment, and documentation, in Go, Java, Rust and C#, with a scripted model. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OpenDocument } from '../../src/documents/open-document';
import { docstringEdit } from '../../src/explanation/docstring';
import { check } from '../../src/syntax/verdict';
import { languages } from '../support/automaton';
import { explained } from '../support/flow';
import { generationAt, scriptedEngine } from '../support/scripted-writer';

/** In `marked`, `«old→new»` is all that may change. */
const sides = (marked: string) => ['$1', '$2'].map((side) => marked.replace(/«([^→]*)→([^»]*)»/g, side));

async function assertWritten(id: string, marked: string, script: string) {
  const [before, after] = sides(marked);
  const file = await generationAt(before, { candidates: 1 }, languages.rich(id)).attempt(scriptedEngine([script]));
  assert.equal(file, after.replace('▸', ''));
}

test('Go: a function, a body and statements, with their imports', async () => {
  await assertWritten(
    'go',
    'package p«→\n\nimport "strings"»\n\n// Shout.▸«→\nfunc shout(s string) string {\n\treturn strings.ToUpper(s)\n}»\n',
    ' shout(s string) string {\n    return strings.ToUpper(s)\n}\n```',
  );
  await assertWritten(
    'go',
    'package p\n\nimport (\n\t"fmt"\n)«→\nimport "os"»\n\n// Quit says so.\nfunc Quit() {▸\n\t«panic("TODO")→fmt.Println(1)\n\tos.Exit(1)»\n}\n',
    '    fmt.Println(1)\n    os.Exit(1)\n}\n```',
  );
  await assertWritten(
    'go',
    'package p\n\nfunc f(n int) int {\n\t// Double n.▸«→\n\tn *= 2»\n\treturn n\n}\n',
    '    n *= 2\n    return n\n}\n',
  );
});

test('Java: a method with its import, and the body of an annotated one', async () => {
  await assertWritten(
    'java',
    'package p;«→\n\nimport java.util.List;»\n\nclass A {\n  int n;\n  // List n.▸«→\n  public List<Integer> all() {\n    return List.of(n);\n  }»\n}\n',
    ' List<Integer> all() {\n        return List.of(n);\n    }\n}\n```',
  );
  await assertWritten(
    'java',
    'import java.util.*;\n\nclass A {\n  /** Lists n. */\n  @Override\n  Object all(int n) {▸«→\n    return List.of(n);»\n  }\n}\n',
    '        return List.of(n);\n    }\n}\n```',
  );
});

test('Rust: a body may end in an expression, and a method goes into its impl', async () => {
  await assertWritten(
    'rust',
    '//! Maps.\n\n«→use std::collections::HashMap;\n\n»/// Makes a map.\n/// It is empty.▸\nfn make() -> Map {\n    «todo!()→let map = HashMap::new();\n    map»\n}\n',
    '    let map = HashMap::new();\n    map\n}\n```',
  );
  await assertWritten(
    'rust',
    "impl<'a> A<'a> {\n    // Get n.▸«→\n    fn n(&self) -> &'a str {\n        self.n\n    }»\n}\n",
    " n(&self) -> &'a str {\n        self.n\n    }\n}\n```",
  );
});

test('Rust: a result is returned where the placeholder after it is kept', async () => {
  const marked = '/// One.▸\nfn one() -> u8 {\n    todo!()\n}\n';
  const generation = generationAt(marked, { candidates: 1, keepsPlaceholders: true }, languages.rich('rust'));
  assert.match(await generation.attempt(scriptedEngine(['    1\n}\n```'])), /\n {4}return 1;\n {4}todo!/);
});

test('C#: braces on lines of their own, in a namespace, with a using', async () => {
  const start = 'using System;«→\nusing System.Linq;»\n\nnamespace N\n{\n    class A\n    {\n';
  await assertWritten(
    'csharp',
    `${start}        // Sum them.▸«→\n        public int Sum(int[] all)\n        {\n            return all.Sum();\n        }»\n    }\n}\n`,
    ' int Sum(int[] all)\n        {\n            return all.Sum();\n        }\n    }\n}\n```',
  );
  await assertWritten(
    'csharp',
    `${start}        /// <summary>Sums them.</summary>▸\n        int Sum(int[] all)\n        {\n            «throw new NotImplementedException();→return all.Sum();»\n        }\n    }\n}\n`,
    '            return all.Sum();\n        }\n    }\n}\n```',
  );
});

test("SeCoT's examples are valid in their language", () => {
  for (const [id, start] of Object.entries({ go: 'package p\n', java: '', rust: '', csharp: '' })) {
    const { automaton, writing } = languages.rich(id);
    for (const { prefix, code } of writing.examples)
      assert.equal(check(automaton, `${start}${prefix}${code}\n`).verdict, 'accepted', code);
  }
});

test('prose and code that is cut short have no tree', () => {
  for (const id of ['go', 'java', 'rust', 'csharp'])
    for (const text of ['Here is the code that you asked for:', 'Done.', 'if (a) {', 'f("a);', '}'])
      assert.equal(languages.rich(id).writing.treeOf(text), null, `${id}: ${text}`);
});

test('a summary goes into the documentation, and all else stays', async () => {
  for (const [id, marked] of [
    ['go', 'package p\n\n«→// Is <new>.\n»//go:noinline\nfunc f() {\n\there()\n}\n'],
    ['go', 'package p\n\n// «Old\n// one.→Is <new>.» More.\n//\n// Stays.\nfunc f() {\n\there()\n}\n'],
    ['rust', '// Note.\n«→/// Is <new>.\n»#[inline]\nfn f() {\n    here()\n}\n'],
    ['rust', '/// «Old.→Is <new>.»\n///\n/// # Panics\n#[inline]\nfn f() {\n    here()\n}\n'],
    ['java', 'class A {\n  «→/** Is &#60;new&#62;. */\n  »@Override\n  void f() {\n    here();\n  }\n}\n'],
    [
      'csharp',
      'class A\n{\n  /// <summary>\n  /// «Old.→Is &lt;new&gt;.»\n  /// </summary>\n  /// <returns>It.</returns>\n  void F()\n  {\n    here();\n  }\n}\n',
    ],
    [
      'csharp',
      'class A\n{\n  «→/// <summary>\n  /// Is &lt;new&gt;.\n  /// </summary>\n  »[Fact]\n  void F()\n  {\n    here();\n  }\n}\n',
    ],
  ]) {
    const [before, after] = sides(marked);
    const open = new OpenDocument(languages.rich(id), before);
    const line = before.split('\n').findIndex((one) => one.includes('here')) + 1;
    const edit = docstringEdit(open, await explained(before, line, undefined, id), ['It is <new>.']);
    if (edit) open.edit(edit.from, edit.to, edit.text);
    assert.equal(open.lines().join('\n'), after);
  }
});
