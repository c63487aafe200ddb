/** Guesses that save model passes. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { forcedText, lookupDrafts } from '../../src/decoding/drafts';
import { TokenNode } from '../../src/decoding/token-tree';
import { GrammarConstraint } from '../../src/syntax/grammar-constraint';
import { automaton } from '../support/automaton';
import { scripted } from '../support/scripted';

const letters = (text: string) => [...text].map((letter) => letter.charCodeAt(0));

/** The drafts after a prompt whose tokens are its characters, but for `#`, which is spelled `xy`. */
function drafted(text: string, floor: number, typed = '') {
  const vocabulary = { bytes: (token: number) => String.fromCharCode(token).replace('#', 'xy') };
  const prompt = letters(text);
  const node = new TokenNode(prompt.pop()!, null);
  const ends = lookupDrafts({ vocabulary }, prompt, null).draft(node, { typed }, floor);
  return ends.map((end) => String.fromCharCode(...end.tokens(99).slice(1))).filter(Boolean);
}

test('a draft is what followed earlier matches, as far as it is likely enough', () => {
  assert.deepEqual(drafted('abcdefghij bz ab', 0.15), ['cd']);
  assert.deepEqual(drafted('abcdefghij bz abcde', 0.15), ['fghij']);
  assert.deepEqual(drafted('abcdefghij bz abcde', 0.5), ['f']);
  assert.deepEqual(drafted('abc1.abc2,abc', 0.15), ['2', '1']);
  assert.deepEqual(drafted('abc d', 0.15), []);
});

test('a draft before the cursor agrees with what is typed', () => {
  assert.deepEqual(drafted('-abz. b#! -ab', 0.3, 'x'), ['#']);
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
