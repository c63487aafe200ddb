import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Automaton } from '../../src/syntax/automaton';
import { compileGrammar } from '../../src/syntax/grammar/compile';
import { GrammarConstraint } from '../../src/syntax/grammar-constraint';
import { check } from '../../src/syntax/verdict';

function verdicts(grammar: string, ...texts: string[]) {
  const automaton = new Automaton(compileGrammar(`%start top; %skip SPACE; SPACE = " "+; ${grammar}`));
  return texts.map((text) => check(automaton, text).verdict);
}

test('a text is accepted, unfinished or rejected', () => {
  const grammar = 'top = "(" (top ("," top)*)? ")" | NUMBER; NUMBER = [0-9]+;';
  assert.deepEqual(verdicts(grammar, '(1, (22), ())', '(1, (2', '(1,)', ''), [
    'accepted',
    'unfinished',
    'rejected',
    'unfinished',
  ]);
});

test('a grammar that needs unbounded lookahead works by forking', () => {
  const grammar = 'top = left+ "x" | right+ "y"; left = "a" | "b"; right = "a";';
  assert.deepEqual(verdicts(grammar, 'aaax', 'aaay', 'abax', 'abay'), ['accepted', 'accepted', 'accepted', 'rejected']);
});

test('the longest token wins, and a shorter one stands when the longer fails', () => {
  const grammar = 'top = "<" "<" "a" | "<<=" "b" | "<" "<" "=" "c";';
  assert.deepEqual(verdicts(grammar, '<<a', '<<=b', '<<=c', '< <=c'), ['accepted', 'accepted', 'rejected', 'accepted']);
});

test('a keyword is no name unless it is soft', () => {
  const grammar = '%soft "on"; top = "if" NAME | "on" NAME | NAME; NAME = [a-z]+;';
  assert.deepEqual(verdicts(grammar, 'if on', 'on', 'on if ', 'ifx'), ['accepted', 'accepted', 'rejected', 'accepted']);
});

test('a read-only part of a token is not written, even where another token starts alike', () => {
  const grammar = '%start top; top = (A | B)+; A = @readonly "#" [a-z]* ";"?; B = "#" "b"+ "!";';
  const automaton = new Automaton(compileGrammar(grammar));
  const isWritten = (before: string, text: string) => {
    const written = GrammarConstraint.at(automaton, 0, automaton.feed(automaton.start, before), before).write(text);
    return !!written && automaton.betweenTokens(written.parserState, 0).length > 0;
  };
  assert.deepEqual(
    ['#bb!', '#a;', '#bb;', '#b', '#'].map((text) => isWritten('', text)),
    [true, false, false, false, false],
  );
  // Within the user's own token, a suggestion may go on.
  assert.ok(isWritten('#a', 'b;'));
});

test('templates take tokens, texts and classes', () => {
  const grammar = `top = pair<QUOTED<"'">, QUOTED<"/">>; pair<a, b> = a b; QUOTED<q> = q ([\\p{L}'/] - q)* q;`;
  assert.deepEqual(verdicts(grammar, "'é/𝒳' /a'/", "/a/ 'a'"), ['accepted', 'rejected']);
});

for (const [grammar, message] of [
  ['top = missing;', /line 2: missing is not defined/],
  ['top = TOKEN;\nTOKEN = [a]*;', /line 3: a token matches the empty text/],
  ['top = loop;\nloop = "a" loop;', /line 3: loop never ends/],
  ['top = "a"', /no closing ;/],
  ['top = "a";\ntop = "b";', /line 3: top is defined twice/],
  ['top = [a];', /character classes belong in tokens/],
  ['top = A; A = "a" A;', /holds itself/],
  ['top = A; A = [z-a];', /no valid character class/],
  ['top = "a"; %sotf "a";', /no directive %sotf/],
] as const) {
  test(`a mistake is named: ${message.source}`, () =>
    assert.throws(() => compileGrammar(`%start top;\n${grammar}`), message));
}
