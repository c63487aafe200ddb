import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { allowedTokens, consume } from '../../src/decoding/constraint';
import { GrammarMask } from '../../src/decoding/mask/grammar-mask';
import { replay } from '../../src/decoding/mask/replay';
import type { Tokenizer } from '../../src/inference/tokenizer';
import { utf8Bytes } from '../../src/inference/vocabulary';
import { findManifest } from '../../src/platform/models/manifest';
import { loadTokenizer } from '../../src/platform/models/store';
import { READ_ONLY } from '../../src/syntax/grammar/tables';
import { GrammarConstraint } from '../../src/syntax/grammar-constraint';
import { Random } from '../../train/random';
import { automaton, languages, librarySample } from '../support/automaton';
import { ROOT, STORE } from '../support/paths';

let tokenizer: Tokenizer;
before(async () => {
  const manifest = await findManifest(ROOT);
  tokenizer = await loadTokenizer([STORE], manifest);
});

const stateAfter = (text: string) => ({
  constraint: GrammarConstraint.at(automaton, 310, automaton.feed(automaton.start, text), text),
  pending: '',
});

test('a token may span terminals', () => {
  assert.ok(consume(stateAfter('def f(a'), '):\n   '));
  assert.equal(consume(stateAfter('x = f(a'), '):'), null);
});

test('a token may end inside a character, if that can become a valid one', () => {
  const [first, ...others] = utf8Bytes('名');
  assert.equal(consume(consume(stateAfter('x = '), first)!, others.join(''))?.pending, '');
  assert.equal(consume(stateAfter('x = b"'), first), null);
  assert.equal(consume(stateAfter('x = '), utf8Bytes('🦊').slice(0, 3)), null);
  assert.ok(consume(stateAfter('x = "'), utf8Bytes('🦊').slice(0, 3)));
});

test('bytes that are no UTF-8 are forbidden even in a comment', () => {
  for (const bytes of ['\x80', '\xc0\x80', '\xe0\x80', '\xed\xa0', '\xf4\x90', '\xff', '\xc3a']) {
    assert.equal(consume(stateAfter('# '), bytes), null, JSON.stringify(bytes));
  }
});

test('the full mask holds just the tokens that pass one by one', () => {
  const { vocabulary } = tokenizer;
  for (const text of ['def f', 'x = 1', 'if a:\n  b\n', 'f"{a!', 'x = "\\x']) {
    const state = stateAfter(text);
    assert.deepEqual(
      allowedTokens(vocabulary, state),
      vocabulary.sorted.filter((token) => consume(state, vocabulary.bytes(token))),
      text,
    );
  }
});

test('the mask that is kept by the top of the stack equals the plain walk, at every token', () => {
  const { vocabulary } = tokenizer;
  const texts = {
    json: '[[{"名🦊": [1.5e3]}], [[-2]]]',
    lua: 'if a then b = {[[c]], 0x1} --[=[ ]=] end',
    typescriptreact: 'a = [[b]]\n++c /* */ / /d/, `${<e f="">g</e>}`',
  };
  for (const [id, text] of Object.entries(texts)) {
    const { automaton } = languages.get(id);
    const mask = new GrammarMask(automaton, vocabulary);
    let state = { constraint: GrammarConstraint.at(automaton, READ_ONLY, automaton.start, ''), pending: '' };
    for (const token of tokenizer.encode(text)) {
      assert.equal(
        mask.tokensAt(state.constraint.parserState, state.pending).join(),
        allowedTokens(vocabulary, state).join(),
        `${id}: ${vocabulary.bytes(token)}`,
      );
      state = consume(state, vocabulary.bytes(token))!;
    }
  }
});

test('no token of real files is blocked', () => {
  for (const { path, text } of librarySample(10, new Random(5)))
    assert.equal(replay(automaton, tokenizer, text).blocked, null, path);
});

test('replay passes bytes that have no token, and points at the first forbidden token', () => {
  assert.equal(replay(automaton, tokenizer, 'a = "\x04𝒳🦊"  # <|im_end|>\r\n').blocked, null);
  assert.equal(replay(automaton, tokenizer, '\uFEFFa = "🦊"\r\nb = )').blocked, 14);
});

test("a control token's name in the user's text is text", () => {
  const tokens = tokenizer.encode('a<|im_end|><filename>');
  assert.equal(tokens.map((token) => tokenizer.vocabulary.bytes(token)).join(''), 'a<|im_end|><filename>');
});
