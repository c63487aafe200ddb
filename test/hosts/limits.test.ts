/** Input past a limit is refused by name, by a process that has little memory and time. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { OpenDocument } from '../../src/documents/open-document';
import { check } from '../../src/syntax/verdict';
import { languages } from '../support/automaton';
import { CLI } from '../support/batch';
import { temporaryFolder } from '../support/folders';

test('each limit has its refusal, and none loads the model', () => {
  const cases: [string, string, string, RegExp][] = [
    ['complete', 'python', 'a = 1\n'.repeat(900_000), /document-too-large/],
    ['complete', 'lua', '\n'.repeat(600_000), /document-too-large/],
    ['complete', 'json', `[${'1,'.repeat(6000)}`, /line-too-long/],
    ['complete', 'json', '[\n'.repeat(100_000), /nested-too-deeply/],
    ['complete', 'typescript', `a = ${'('.repeat(1001)}`, /nested-too-deeply/],
    ['complete', 'javascript', '(a =\n'.repeat(900), /too-ambiguous/],
    ['check', 'typescript', `[${'a < b, '.repeat(3000)}]`, /more than 256 ways/],
    ['generate', 'javascript', `${'{\n'.repeat(1001)}// Add one.`, /nested-too-deeply/],
    ['explain', 'javascript', `${'{'.repeat(50_000)}${'}'.repeat(50_000)}`, /nested too deeply/],
  ];
  const input = cases
    .map(([op, language, text]) =>
      JSON.stringify({ op, language, text, before: text, trigger: 'manual', words: false }),
    )
    .join('\n');
  const args = ['--max-old-space-size=400', CLI, '--models', temporaryFolder(), '--model', 'none', 'batch'];
  const answers = spawnSync(process.execPath, args, { input, encoding: 'utf8', timeout: 120_000 }).stdout.split('\n');
  cases.forEach(([, , , refusal], index) => assert.match(answers[index], refusal));
});

test('within the limits, deep and ambiguous nesting is accepted', () => {
  const { automaton } = languages.get('typescriptreact');
  for (const [opening, closing, depth] of [
    ['[', ']', 1000],
    ['<a>{', '}</a>', 1000],
    ['[a, ', ']', 12],
    ['(a = ', ')', 12],
    ['a < b, ', '', 260],
  ] as const)
    assert.equal(check(automaton, `${opening.repeat(depth)}1${closing.repeat(depth)}`).verdict, 'accepted', opening);
});

test('a very long line is read, a piece at a time', () => {
  for (const [id, text] of [
    ['javascript', `a = [\n${'"🦊",'.repeat(20_000)}];\nb();\n`],
    ['python', `a = """\n${'b'.repeat(50_000)}"""\nc()\n`],
  ]) {
    const { document } = new OpenDocument(languages.get(id), text);
    let slices = 0;
    while (!document.catchUp(1)) slices++;
    assert.ok(document.isClean() && slices > 40, id);
  }
});
