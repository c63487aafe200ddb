/** Guesses that save model passes. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { draft, forcedText } from '../../src/decoding/drafts';
import { GrammarConstraint } from '../../src/syntax/grammar-constraint';
import { automaton } from '../support/automaton';
import { scripted } from '../support/scripted';

test('a draft is what followed the longest earlier match', () => {
  assert.deepEqual(draft([1, 2, 3, 4, 5, 9, 2, 7], [8, 1, 2]), [3, 4]);
  assert.deepEqual(draft([1, 2, 3], [4]), []);
});

test('the grammar forces a text only where nothing else may come', () => {
  const after = (text: string) => forcedText(GrammarConstraint.at(automaton, 310, automaton.start, '').write(text)!);
  assert.deepEqual(['try', 'a = b not', 'a = b', 'if a'].map(after), [':', ' in', '', '']);
});

test('drafts change the number of passes and not the text', async () => {
  const file = 'first = compute(width, height)\nsecond = ▸\n';
  const [drafting, plain] = [true, false].map((drafts) => scripted(['compute(width, height)\n'], { drafts }));
  const unasked = { trigger: 'automatic' } as const;
  assert.match(await drafting.accept(file, unasked), /second = compute\(width, height\)/);
  assert.match(await plain.accept(file, unasked), /second = compute\(width, height\)/);
  assert.ok(drafting.seen.passes < plain.seen.passes / 2);
});
