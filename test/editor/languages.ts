/** The languages other than Python 3, and a user's own, inside the extension host. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { accept, command, configure, jobsDuring, openAs, statusSays, type, until, workspace } from './driving';

async function asked(extension: string, marked: string) {
  const editor = await openAs(extension, marked);
  // A language configuration is read when its first file opens.
  await statusSays(/Level|Only the code/);
  await command('pushdown.suggest');
  return accept(editor);
}

export const LANGUAGE_TESTS: Record<string, () => Promise<unknown>> = {
  async 'JavaScript, TSX and Lua are completed, and closers that the editor added appear once'() {
    const editor = await openAs('js', 'const prices = [3, 5];\r\n▸\r\n');
    await type('console.log(Math.max(');
    await command('pushdown.suggest');
    assert.match(await accept(editor), /max\(\.*prices[^()]*\)\);?\r\n$/);
    assert.match(await asked('tsx', 'const Hello = ({ name }: Props) => <p>Hello, ▸;\n'), /\{name\}.*<\/p>;/);
    assert.match(await asked('lua', 'local function add(a, b)\n  return ▸\nend\n'), /return a \+ b\nend\n$/);
  },

  async 'the status bar tells the two levels apart, and a script in another file has its own grammar'() {
    assert.match(await asked('c', 'int add(int a, int b) {\n  return ▸\n}\n'), /return .*b.*;\n\}\n$/);
    await statusSays(/brackets/);
    assert.match(await asked('pl', 'sub add {\n  my ($a, $b) = @_;\n  return ▸\n}\n'), /return .*b.*;\n\}\n$/);
    const script = '<script>\nfunction add(a, b) {\n  return ▸\n}\n</script>\n';
    assert.match(await asked('html', script), /return .*b.*;?\n\}\n<\/script>\n$/);
    assert.match(await asked('md', '```python\ndef add(a, b):\n    return ▸\n```\n'), /return .*b.*\n```\n$/);
  },

  async 'Go, Java, Rust and C# get a body from the comment above it'() {
    for (const [extension, marked] of Object.entries({
      go: 'package p\n\n// Add returns the sum of a and b.▸\nfunc Add(a, b int) int {\n}\n',
      java: 'class A {\n  /** Returns the sum of a and b. */▸\n  int add(int a, int b) {\n  }\n}\n',
      rs: '/// Returns the sum of a and b.▸\nfn add(a: i32, b: i32) -> i32 {\n    todo!()\n}\n',
      cs: 'class A\n{\n    // Returns the sum of a and b.▸\n    int Add(int a, int b)\n    {\n    }\n}\n',
    })) {
      const { document } = await openAs(extension, marked);
      await command('pushdown.generate');
      await command('pushdown.acceptGenerated');
      assert.match(document.getText(), /\{\n\s+(return )?a \+ b;?\n\s*\}\n/);
    }
  },

  async 'JSON waits to be asked'() {
    const editor = await openAs('json', '{\n  "private":▸\n  "name": "shop"\n}\n');
    assert.deepEqual(await jobsDuring(() => type(' ').then(() => statusSays(/only when you ask/))), []);
    await command('pushdown.suggest');
    assert.equal(JSON.parse(await accept(editor)).name, 'shop');
  },

  async 'a TypeScript function gets its body from the comment above it'() {
    const { document } = await openAs(
      'ts',
      '/** Return the sum of a and b. */▸\nfunction add(a: number, b: number) {}\n',
    );
    await command('pushdown.generate');
    await command('pushdown.acceptGenerated');
    assert.match(document.getText(), /number\) \{\n +return a \+ b;\n\}\n$/);
  },

  async "a user's grammar shows its mistake, and is loaded again when it is mended"() {
    const file = vscode.Uri.file(join(workspace(), 'sum.grammar'));
    const grammar = '%start sums;\n%skip SPACE;\nsums = (NUMBER "+" NUMBER ";")*;\nSPACE = [ \\n];\n';
    writeFileSync(file.fsPath, grammar);
    await configure('grammars', { plaintext: 'sum.grammar', python: 'python2' });
    try {
      await until('a diagnostic', () => vscode.languages.getDiagnostics(file).length);
      const [{ range, message }] = vscode.languages.getDiagnostics(file);
      assert.deepEqual([range.start.line, message], [2, 'NUMBER is not defined']);
      // The watcher may not be listening yet. Each save starts the compilation again, so they are far apart.
      let savedAt = 0;
      await until('the mended grammar', () => {
        if (Date.now() - savedAt > 10_000) {
          savedAt = Date.now();
          writeFileSync(file.fsPath, `${grammar}NUMBER = [0-9]+;\n`);
        }
        return vscode.languages.getDiagnostics(file).length === 0;
      });
      assert.match(await asked('txt', '1 + 2;\n3 + 4;\n5 ▸\n'), /\n5 \+ \d+;\n$/);
      assert.match(await asked('py', 'print "one"\nprint "two"\nprint "th▸\n'), /print "three"/);
    } finally {
      await configure('grammars', undefined);
    }
  },
};
