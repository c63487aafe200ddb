/** The learned head: its states, its say in decoding, its file and its training. */
import assert from 'node:assert/strict';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { contendersAmong } from '../../src/decoding/head/contenders';
import { Head } from '../../src/decoding/head/head';
import { languageFrom } from '../../src/languages/registry';
import { builtHead, builtHeadPath, encodeHead, readHead } from '../../src/platform/models/head-file';
import { loadModel } from '../../src/platform/models/load';
import { findManifest } from '../../src/platform/models/manifest';
import { compileGrammar } from '../../src/syntax/grammar/compile';
import { GrammarConstraint } from '../../src/syntax/grammar-constraint';
import { byHead, masked, pairedGain, shareOf, tally, tallyLines, unmasked } from '../../train/accuracy';
import { RECIPE, fit } from '../../train/fit';
import { LEARNED, gradientOf } from '../../train/gradient';
import { PACKAGES } from '../../train/packages';
import { openProducts } from '../../train/products';
import { Random } from '../../train/random';
import { packed, stepsOf, type Step } from '../../train/steps';
import { automaton, languages, python } from '../support/automaton';
import { temporaryFolder } from '../support/folders';
import { ROOT, STORE } from '../support/paths';
import { scripted } from '../support/scripted';

const TIES = { model: 'm', grammar: 'g' };
const RULES = [...new Set(automaton.tables.parser.names)];
const near = (found: number, expected: number, tolerance = 1e-4) =>
  assert.ok(Math.abs(found - expected) < tolerance, `${found} is not ${expected}`);

/** Its first feature is 1 in the state `when`, or in any. That adds to the scores of the named characters and states. */
function headWith({ characters = {}, next = {}, alpha = 0, when = '' }) {
  const rows = (values: number[]) => Float32Array.from(values.flatMap((value) => [value, 0, 0, 0]));
  const states = Object.fromEntries(RULES.map((rule, state) => [rule, state]));
  const tokens = Object.keys(characters).map((character) => character.charCodeAt(0));
  const none = new Float32Array(4);
  return new Head(
    { ...TIES, states, tokens, alpha },
    {
      ...{ mean: none, scale: none, bias: none, input: new Float32Array(16) },
      embeddings: rows(RULES.map((rule) => (!when || rule === when ? 20 : 0))),
      tokenRows: rows([0, ...Object.values<number>(characters)]),
      stateRows: rows(RULES.map((rule) => next[rule] ?? 0)),
    },
  );
}

test('the state stays inside a terminal that spans several tokens', () => {
  let grammarConstraint = GrammarConstraint.at(automaton, 314, automaton.start, '');
  const rules = (...tokens: string[]) =>
    tokens.map((token) => (grammarConstraint = grammarConstraint.write(token)!).rule());
  assert.deepEqual(rules('total', '_', 'size'), ['primary', 'primary', 'primary']);
  assert.deepEqual(rules(' =', ' "', 'a', ' (b', '"'), [...Array(4).fill('assignment'), 'strings']);
  assert.deepEqual(rules(' #', ' if', ' ('), ['strings', 'strings', 'strings']);
});

test('the contenders are the first eight allowed tokens within reach of the best of them', () => {
  const among = (...probabilities: number[]) =>
    contendersAmong(
      probabilities.map((probability, token) => ({ token, logProbability: Math.log(probability) })),
      ({ token }) => (token === 0 ? null : { token }),
    ).map(({ token }) => token);
  assert.deepEqual(among(0.99, 1e-3, 1e-5, 1e-6), [1, 2]);
  assert.deepEqual(among(...Array(12).fill(0.05)), [1, 2, 3, 4, 5, 6, 7, 8]);
});

test("joint prediction is the paper's formula, and the contenders keep their probability between them", () => {
  const contenders = [
    { token: 97, rule: 'primary', logProbability: Math.log(0.06) },
    { token: 91, rule: 'list', logProbability: Math.log(0.04) },
  ];
  const ranked = (options: object) => headWith(options).rank(new Float32Array(4), 'assignment', contenders);
  // With p(list) = 1 the scores are 0.6 and 0.4 + α.
  assert.equal(ranked({ next: { list: 30 }, alpha: 0.19 })[0].rule, 'primary');
  assert.equal(ranked({ next: { list: 30 }, alpha: 0.21 })[0].rule, 'list');
  const [first, second] = ranked({ characters: { '[': Math.log(6) } });
  near(Math.exp(first.logProbability), 0.08);
  near(Math.exp(second.logProbability), 0.02);
});

const GREEDY = { ranked: 1, beam: Infinity };
const written = (scripts: string[], head: Head | null, marked = 'a = 1\nb = ▸\n') =>
  scripted(scripts, GREEDY, 'python', head).accept(marked);

test('the state before a token changes the choice, at the cursor and further on', async () => {
  const head = headWith({ characters: { a: 2 }, when: 'list' });
  assert.equal(await written(['[1]\n', '[a]\n'], null), 'a = 1\nb = [1]\n');
  assert.equal(await written(['[1]\n', '[a]\n'], head), 'a = 1\nb = [a]\n');
  assert.equal(await written(['1]\n', 'a]\n'], head, 'a = 1\nb = [▸\n'), 'a = 1\nb = [a]\n');
  assert.equal(await written(['(1,)\n', '(a,)\n'], head), 'a = 1\nb = (1,)\n');
});

test('the predicted state changes the choice', async () => {
  assert.equal(await written(['a(1)\n', 'a[1]\n'], headWith({ next: { member: 30 }, alpha: 1 })), 'a = 1\nb = a[1]\n');
  assert.equal(await written(['a(1)\n', 'a[1]\n'], headWith({ next: { member: 30 } })), 'a = 1\nb = a(1)\n');
});

test('no head can bring back a token that the mask forbids', async () => {
  assert.equal(await written(['[a]\n', '[a)\n'], headWith({ characters: { ')': 50 } })), 'a = 1\nb = [a]\n');
});

test('a head comes back from its file, but only for its own model and grammar', async () => {
  const head = headWith({ characters: { a: 1.5 }, next: { list: -2 }, alpha: 0.3 });
  const path = join(temporaryFolder(), 'head');
  writeFileSync(path, encodeHead(head));
  assert.deepEqual(await readHead(path, TIES), head);
  assert.equal(await readHead(path, { ...TIES, model: 'another' }), null);
  assert.equal(await readHead(path, { ...TIES, grammar: 'another' }), null);
});

/** The author takes token 2 just where the state is `strings` or the hidden state starts above zero. The model prefers 1. */
function madeUpSteps(count: number, random: Random): Step[] {
  return Array.from({ length: count }, () => {
    const hidden = Float32Array.from({ length: 64 }, () => random.fraction() - 0.5);
    const before = random.pick(['primary', 'strings']);
    const contenders = [
      { token: 1, rule: 'primary', logProbability: Math.log(0.6) },
      { token: 2, rule: 'strings', logProbability: Math.log(0.3) },
    ];
    const { token, rule } = contenders[Number(before === 'strings' || hidden[0] > 0)];
    return { token, before, after: rule, unmasked: 1, contenders, hidden: packed(hidden) };
  });
}

/** The recipe's are for a thousand times the data. */
const rates = { input: 0.01, bias: 0.01, embeddings: 0.01, tokenRows: 0.01, stateRows: 0.01 };
const PLAN = { ...RECIPE, rates, features: 8, epochs: 20, batch: 16, alpha: 0.5, seed: 1 };
const fitted = (changes: object) =>
  fit(madeUpSteps(1500, new Random(1)), ['primary', 'strings'], TIES, { ...PLAN, ...changes }, () => {});

test('fitting learns from the hidden state and from the state, and its seed decides the result', async () => {
  const unseen = [madeUpSteps(400, new Random(2))];
  const head = await fitted({});
  near(shareOf(tally(unseen, masked)), 0.25, 0.06);
  near(shareOf(tally(unseen, byHead(head))), 1, 0.05);
  near(shareOf(tally(unseen, byHead(await fitted({ stateInput: false })))), 0.75, 0.08);
  near(shareOf(tally(unseen, byHead(await fitted({ hiddenInput: false })))), 0.75, 0.08);
  assert.deepEqual(encodeHead(await fitted({})), encodeHead(head));
  assert.notDeepEqual(encodeHead(await fitted({ seed: 2 })), encodeHead(head));
});

test('each gradient is the slope of the loss', async () => {
  const [head, products, batch] = [await fitted({ epochs: 1 }), await openProducts(), madeUpSteps(3, new Random(3))];
  const { gradients } = await gradientOf(head, batch, products);
  for (const name of LEARNED) {
    const weights = head.weights[name];
    for (const [index, value] of weights.slice().entries()) {
      const lossAt = async (changed: number) => (
        (weights[index] = changed),
        (await gradientOf(head, batch, products)).loss
      );
      near(gradients[name][index], ((await lossAt(value + 0.01)) - (await lossAt(value - 0.01))) / 0.02, 1e-3);
      weights[index] = value;
    }
  }
});

test('a paired interval counts each group as one draw', () => {
  const groups = (...hits: number[]) => hits.map((own) => ({ hits: own, count: 10 }));
  // The gains are 0.1, 0.3, 0.1 and 0.3, whose standard error is 0.1 / √3.
  const { gain, margin } = pairedGain(groups(2, 8, 10, 3), groups(1, 5, 9, 0));
  near(gain, 0.2);
  near(margin, (1.96 * 0.1) / Math.sqrt(3));
});

test("a line's rest is right only if all its tokens are, and the line then ends", () => {
  // Each pair is the author's token and the chosen one. 0 and 9 break the line.
  const steps = '11 23 44 09 55 07 66'
    .split(' ')
    .map(([token, chosen]) => ({ token: +token, unmasked: +chosen }) as Step);
  const breaksLine = (token?: number) => token === 0 || token === 9;
  assert.deepEqual(tallyLines([steps], unmasked, breaksLine), [{ hits: 1, count: 4 }]);
});

test('no package is in two splits', () => {
  const names = Object.values(PACKAGES).flatMap((all) => all.map((requirement) => requirement.split('=')[0]));
  assert.deepEqual([...new Set(names)], names);
});

test('the committed head is small, and serves the default model in Python and nothing else', async () => {
  const model = await loadModel([STORE], await findManifest(ROOT), 'auto');
  const head = await builtHead(ROOT, model, python);
  assert.ok(head, 'The grammar or the graph has changed. Run `npm run train`.');
  assert.ok(statSync(builtHeadPath(ROOT, 'python')).size < 2e6);
  const usersOwn = languageFrom({ id: 'python', grammar: ['python'] }, compileGrammar('%start a; a = "x";'));
  for (const other of [usersOwn, languages.get('python2'), languages.get('typescript')])
    assert.equal(await builtHead(ROOT, model, other), null);
  assert.equal(await builtHead(ROOT, { ...model, fingerprint: 'another' }, python), null);

  const text = Array.from({ length: 12 }, (_, index) => `values[${index}] = measure(index, "row ${index}")\n`).join('');
  const steps = await stepsOf(model, automaton, { text, parserState: automaton.start });
  const spelled = steps.map(({ token }) => model.tokenizer.vocabulary.bytes(token)).join('');
  assert.ok(steps.length > 50 && text.endsWith(spelled));
  assert.deepEqual(
    steps.slice(1).map(({ before }) => before),
    steps.slice(0, -1).map(({ after }) => after),
  );
  // Steps that were out by one token would hardly ever be right.
  assert.ok(shareOf(tally([steps], byHead(head))) > 0.9);
});
