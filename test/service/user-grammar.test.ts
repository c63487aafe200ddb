/** A language from a user's grammar file. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadGrammar } from '../../src/service/user-grammar';
import { CLI, startBatch } from '../support/batch';
import { temporaryFolder } from '../support/folders';
import { ROOT } from '../support/paths';
import { platform } from '../support/platform';

const folder = temporaryFolder();
const example = /```\n(%start[^]*?)```/.exec(readFileSync(join(ROOT, 'docs', 'grammar.md'), 'utf8'))![1];

function saved(name: string, text: string) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test('each mistake is named with its line, and none hangs', async () => {
  const many = (count: number, item: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => item(index));
  const mistakes: [string, number, RegExp][] = [
    ['%start a;\na = b;', 2, /b is not defined/],
    ['%start a;\na = B;\nB = "x"*;', 3, /empty text/],
    ['%start a;\na = "x" | b;\nb = "(" b ")";', 3, /never ends/],
    ['%start a;\na = b | "x";\nb = a;', 2, /without matching any text/],
    [`%start a;\na = ${many(30, (index) => `"w${index}"?`).join(' ')};`, 2, /20000 productions/],
    [`%start a;\na = B;\nB = [ab]* "a" ${'[ab] '.repeat(20)};`, 3, /lexer states/],
    [`%start a;\na = (b | c) a "x" | ${'b '.repeat(20)};\nb = "z";\nc = "z";\n`, 4, /more than 256 ways/],
    [`%start a;\n${'# a comment\n'.repeat(10_000)}`, 1, /100 kB/],
  ];
  for (const [text, line, problem] of mistakes)
    await assert.rejects(loadGrammar(platform, saved('bad.grammar', text)), { line, problem }, text.slice(0, 60));
});

test('the grammars that are shipped are within the limits', async () => {
  for (const name of ['javascript', 'json', 'lua', 'python', 'python2'])
    assert.ok(
      (await loadGrammar(platform, join(ROOT, 'grammars', name, `${name}.grammar`))).tables.terminalNames.length > 10,
    );
});

test("the manual's example, saved with CRLF and a BOM, checks and completes its language", async () => {
  const grammar = saved('recipe.grammar', `\uFEFF${example.replaceAll('\n', '\r\n')}`);
  const run = (...args: string[]) => spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8' });
  assert.match(run('--grammar', grammar, 'check', saved('a.recipe', 'step mix { add 2 eggs; }')).stdout, /accepted/);
  assert.match(
    run('--grammar', grammar, 'check', saved('b.recipe', 'step mix { add eggs; }')).stdout,
    /:1:16: rejected/,
  );
  assert.match(
    run('--grammar', saved('bad.grammar', '%start a;\na = b;'), 'check', 'a').stderr,
    /bad.grammar:2: b is not/,
  );

  const batch = startBatch('--grammar', grammar);
  const [before, after] = ['step mix {\n  add 2 eggs;\n  add ', '\n}\n'];
  const { text } = await batch.complete(before, after, { language: 'recipe', trigger: 'manual' }).finally(batch.close);
  assert.match(text!, /^\s*\d+\s*[a-z]+\s*;/);
});
