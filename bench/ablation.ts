/** CodePAD's ablation. `ablation [SPLIT] [CURSORS]`; on any split but `reported`, with the remedies that were tried too. */
import { Head } from '../src/decoding/head/head';
import type { Vocabulary } from '../src/inference/vocabulary';
import { python } from '../test/support/automaton';
import { applied } from '../test/support/batch';
import { holesIn } from '../test/support/cursors';
import { compiles, parses } from '../test/support/python';
import { byHead, masked, tally, tallyLines, unmasked, withGain, type Chooser, type Group } from '../train/accuracy';
import { PACKAGES, type Split } from '../train/packages';
import { Random } from '../train/random';
import type { Step } from '../train/steps';
import { DEFAULTS, Trainer } from '../train/trainer';
import { corpus } from './corpus';
import { startInProcess, type Variant } from './in-process';
import { resumable, sum } from './report';

const [ALONE, MASK, FULL] = ['the model alone', 'with the mask', 'the full method'];

/** The greedy line, and a search only if it does not join the file. The checks of scopes would hide what compiles. */
const GREEDY: Variant = { withoutScopes: true, tuning: { ranked: 1, beam: Infinity }, options: { trigger: 'manual' } };

async function parts(trainer: Trainer, full: Head) {
  const { alpha } = full.spec;
  return {
    [FULL]: full,
    'less state representation': await trainer.fit({ alpha, stateInput: false }),
    'less state prediction': await trainer.fit({ alpha: 0 }),
    'less joint prediction': new Head({ ...full.spec, alpha: 0 }, full.weights),
  };
}

async function remedies(trainer: Trainer, { spec: { alpha } }: Head) {
  return {
    'no low-rank term': await trainer.fit({ alpha, hiddenInput: false }),
    'twice the rank': await trainer.fit({ alpha, features: 128 }),
    '13 states': await trainer.fit({ alpha, states: 12 }),
    'a quarter of the data': await trainer.fit({ alpha }, 4),
    'half of the data': await trainer.fit({ alpha }, 2),
  };
}

function recordedTables(passages: Step[][], heads: Record<string, Head>, vocabulary: Vocabulary) {
  const choosers = [
    [ALONE, unmasked],
    [MASK, masked],
    ...Object.entries(heads).map(([name, head]) => [name, byHead(head)]),
  ];
  const breaksLine = (token = -1) => vocabulary.bytes(token).startsWith('\n');
  const measures = {
    'Next token': (choose: Chooser) => tally(passages, choose),
    'Rest of the line': (choose: Chooser) => tallyLines(passages, choose, breaksLine),
  };
  for (const [title, measure] of Object.entries(measures)) {
    const groups = Object.fromEntries(choosers.map(([name, choose]) => [name, measure(choose)]));
    console.log(`${title}, from ${sum(groups[MASK].map(({ count }) => count))} tokens in ${passages.length} passages`);
    console.table(
      Object.entries(groups).map(([variant, own]) => ({
        variant,
        'against the mask': withGain(own, groups[MASK]),
        'against the full method': withGain(own, groups[FULL]),
      })),
    );
  }
}

export default async function ablation(split: Split = 'reported', cursors = '1000') {
  const { model, head, complete } = await startInProcess({ sharing: true });
  const trainer = new Trainer(model, python);
  const full = head!;
  const heads = await parts(trainer, full);
  const { vocabulary } = model.tokenizer;
  if (split === 'reported')
    recordedTables(await trainer.record(split, PACKAGES[split], DEFAULTS.passages), heads, vocabulary);
  else recordedTables(await trainer.development(), { ...heads, ...(await remedies(trainer, full)) }, vocabulary);
  if (cursors === '0') return;

  const variants: Record<string, Variant> = {
    [ALONE]: { options: { constrain: false } },
    [MASK]: { ...GREEDY, head: null },
    ...Object.fromEntries(Object.entries(heads).map(([name, head]) => [name, { ...GREEDY, head }])),
  };
  const holes = holesIn(corpus(split), Number(cursors), new Random(3));
  const results = await resumable(`ablation-${split}-${cursors}`, holes, async ({ before, below }) => {
    const answers = [];
    for (const variant of Object.values(variants)) answers.push(await complete(before, below, variant));
    return answers;
  });

  const paths = [...new Set(holes.map(({ path }) => path))];
  const byFile = (verdicts: boolean[]) =>
    paths.map((path): Group => {
      const own = verdicts.filter((_, index) => holes[index].path === path);
      return { hits: own.filter(Boolean).length, count: own.length };
    });
  const scores = Object.keys(variants).map((_, column) => {
    const answers = results.map((result) => result[column]);
    const files = holes.map(({ before, below }, index) => applied(before, below, answers[index]));
    const answered = (verdicts: boolean[]) => verdicts.map((verdict, index) => verdict && answers[index].text !== null);
    return {
      'exact lines': byFile(
        holes.map(({ removed }, index) => answers[index].text?.split('\n')[0] === removed.trimEnd()),
      ),
      answered: byFile(answered(holes.map(() => true))),
      parses: byFile(answered(parses(files))),
      compiles: byFile(answered(compiles(files))),
    };
  });
  console.log(`The rest of the line at ${holes.length} cursors in ${paths.length} files, against the mask`);
  console.table(
    Object.keys(variants).map((variant, row) => ({
      variant,
      ...Object.fromEntries(
        Object.entries(scores[row]).map(([name, own]) => [name, withGain(own, scores[1][name], 1)]),
      ),
    })),
  );
}
