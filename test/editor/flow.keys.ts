/** The diagrams and sentences that the panel shows of other languages than Python. */
import assert from 'node:assert/strict';
import type { CodeServer } from './code-server';
import { openAtEnd, openBeside, panelOf, runCommand, screenshot } from './keyboard';
import type { Profile } from './profile';

const LOAD = `function load(path: string, tries: number) {
  let box: import('./box').Box<number> = read(path);
  for (let i = 0; i < tries; i++) {
    try {
      try {
        box = retry(i);
      } finally {
        close();
      }
      if (!box) throw new Error('empty');
    } catch {
      process.exit(1);
      report();
    }
  }
  return box;
}`;

const TALLY = `export const tally = async (url: string): Promise<number> => {
  let total = 0;
  for (const { kind, amount } of await load(url)) {
    switch (kind) {
      case 'refund':
        console.log(amount);
      case 'credit':
        total -= amount;
        break;
      default:
        total += amount;
    }
  }
  return total;
};`;

/** A function of each, and a label or a sentence that only its language has. */
const OTHERS = {
  'tally.ts': [TALLY, 'fall through'],
  'load.go': [
    'package p\n\nfunc load(path string) int {\n\tf, err := os.Open(path)\n\tif err != nil {\n\t\tpanic(err)\n\t}\n\tdefer f.Close()\n\tselect {\n\tcase n := <-sizes:\n\t\treturn n\n\tdefault:\n\t\treturn 0\n\t}\n}',
    'It puts off f.Close() until the function ends.',
  ],
  'load.rs': [
    'fn load(path: &str) -> Result<u8> {\n    let text = fs::read(path)?;\n    let Some(first) = text.first() else {\n        return Ok(0);\n    };\n    match first {\n        0 => Err(Empty),\n        n => Ok(*n),\n    }\n}',
    'early return',
  ],
  'Load.java': [
    'class Load { int load(String path) {\n  try (var in = open(path)) {\n    return switch (in.read()) {\n      case -1 -> 0;\n      default -> 1;\n    };\n  }\n} }',
    'Within var in = open(path)',
  ],
  'Load.cs': [
    'class Load { IEnumerable<int> All(string path) {\n  using (var r = Open(path)) {\n    while (r.Next(out var n))\n      yield return n;\n  }\n} }',
    'It yields to its caller.',
  ],
  'Name.cs': [
    'class Name { void Set(string first, int n) {\n  var (a, b) = (first, n);\n  name = a ?? throw new Missing(b * n);\n} }',
    'in a part of',
  ],
};

export const TESTS: Record<string, (server: CodeServer, profile: Profile) => Promise<void>> = {
  async "the panel's graphs are true, and know each language's own jumps"(server, profile) {
    const { page } = await openAtEnd(server, profile, 'load.ts', LOAD, { width: 1400, height: 1200 });
    await page.keyboard.press('Control+b');
    await runCommand(page, 'Pushdown: Explain Code');
    const panel = panelOf(page);
    await panel.locator('.box.unreachable').getByText('report();').waitFor();
    const labels = await panel.locator('.link .caption').allTextContents();
    assert.ok(labels.includes('throw') && labels.includes('catch'), labels.join());
    await screenshot(page, 'flow-control');
    await panel.getByRole('button', { name: 'Data flow', exact: true }).first().click();
    await panel
      .getByText('box is set on line 2 from path, is set on line 6 from i and is read on lines 10 and 16.')
      .waitFor();
    await panel.getByText('i is set on line 3 and is read on lines 3 and 6.').waitFor();
    await screenshot(page, 'flow-data');
    await panel.getByRole('button', { name: 'Control flow', exact: true }).first().click();
    for (const [name, [text, expected]] of Object.entries(OTHERS)) {
      await openBeside(page, profile, name, text);
      await panel.getByText(expected).first().waitFor();
      await screenshot(page, `flow-${name}`);
    }
  },
};
