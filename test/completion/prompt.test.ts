/** What the model is shown, and when a comment invites code. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { promptAt } from '../../src/completion/prompt';
import { Document } from '../../src/documents/document';
import { readerFor } from '../../src/documents/readers';
import { python } from '../support/automaton';
import { scripted } from '../support/scripted';

const METHOD = `import os\n\nclass Shop:\n    def restock(self, item):\n${'        self.count += item.count\n'.repeat(20_000)}`;
const document = new Document(readerFor(python), METHOD);
const promptOn = (line: number) => promptAt(document, { line, linePrefix: '        ', lineSuffix: '' });

test('a prompt is bounded, and starts with the headers that its lines lie in', () => {
  assert.match(promptOn(15_000), /^class Shop:\n {4}def restock\(self, item\):\n {8}self/);
  assert.ok(promptOn(15_000).length < 3000);
});

test('its start stays put as the cursor moves down, so the cache lasts', () => {
  const lengths = Array.from({ length: 65 }, (_, index) => promptOn(1000 + index).length);
  assert.equal(lengths.filter((length, index) => length < lengths[index - 1]).length, 2);
});

test('typing at the end of a very long line does not move the start', () => {
  const starts = Array.from({ length: 400 }, (_, index) =>
    promptAt(document, {
      line: 100,
      linePrefix: `a = [${'1, '.repeat(2000)}${'2'.repeat(index)}`,
      lineSuffix: '',
    }).slice(0, -index - 1),
  );
  assert.equal(new Set(starts).size, 1);
  assert.ok(starts[0].length < 4000);
});

test('a comment that asks for something gets code however unsure, and a note does not', async () => {
  const accept = (comment: string) =>
    scripted(['aa', 'bb', 'cc', 'dd', 'ee'].map((name): [string, number] => [`${name} = 1\n`, 1])).accept(
      `${comment}\n▸\n`,
      { trigger: 'automatic' },
    );
  assert.match(await accept('# Count the words'), /= 1/);
  assert.match(await accept('# 计算总和'), /= 1/);
  for (const note of ['# noqa', '# type: ignore', '# TODO: ask about it', '# Copyright the authors', '# -----']) {
    assert.equal(await accept(note), 'unsure');
  }
});
