/** Go's automaton against go/parser, on the toolchain's own sources. Needs no inference. */
import { createHash } from 'node:crypto';
import { check } from '../src/syntax/verdict';
import { replay } from '../src/decoding/mask/replay';
import { loadTokenizer } from '../src/platform/models/load';
import { findManifest } from '../src/platform/models/manifest';
import { languages } from '../test/support/automaton';
import { goFiles, goMutants, goParses } from '../test/support/go';
import { ROOT, STORE } from '../test/support/paths';
import { Random } from '../train/random';
import { percent } from './report';

const MUTANTS = 20_000;
/** Each mutant costs a reading of its whole file. */
const LONGEST_MUTATED = 4000;

/** A hash of its name puts each file in one of two halves: `tuning` to debug on, and `reporting`. */
export function goCorpus(half: string) {
  const isTuning = (name: string) => createHash('sha256').update(name).digest()[0] % 2 === 0;
  const files = goFiles().filter(({ name }) => isTuning(name) === (half === 'tuning'));
  // A file that is not UTF-8 has no text to judge.
  return files.map(({ name, read }) => ({ name, text: read() })).filter(({ text }) => !text.includes('\uFFFD'));
}

const around = (text: string, at: number) =>
  JSON.stringify(`${text.slice(Math.max(0, at - 50), at)}▸${text.slice(at, at + 30)}`);

export default async function go(half = 'reporting', leastTokens = '5000000') {
  const { automaton } = languages.get('go');
  const files = goCorpus(half);
  const verdicts = await goParses(files.map(({ text }) => text));
  const totals = { valid: 0, rejected: 0, invalid: 0, accepted: 0 };
  for (const [index, { name, text }] of files.entries()) {
    const result = check(automaton, text);
    totals[verdicts[index] ? 'valid' : 'invalid']++;
    if (verdicts[index] === (result.verdict === 'accepted')) continue;
    totals[verdicts[index] ? 'rejected' : 'accepted']++;
    console.log(result.verdict, name, 'offset' in result ? around(text, result.offset) : '');
  }
  console.table({ files: totals });

  const random = new Random(1);
  const valid = files.filter((_, index) => verdicts[index]);
  const short = valid.map(({ text }) => text).filter((text) => text.length < LONGEST_MUTATED);
  const mutants = await goMutants(short, MUTANTS, random);
  const parses = await goParses(mutants.map(({ text }) => text));
  for (const wanted of [false, true]) {
    const all = mutants.filter((_, index) => parses[index] === wanted);
    const wrong = all.filter(({ text }) => (check(automaton, text).verdict === 'accepted') !== wanted);
    for (const { text, at } of wrong.slice(0, 25)) console.log(around(text, at));
    console.log(wanted ? 'valid mutants rejected:' : 'broken mutants accepted:', percent(wrong.length, all.length, 2));
  }

  const tokenizer = await loadTokenizer([STORE], await findManifest(ROOT));
  const replayed = { files: 0, tokens: 0, blocked: 0 };
  for (const { name, text } of random.sample(valid, valid.length)) {
    if (replayed.tokens >= Number(leastTokens)) break;
    const { tokens, blocked } = replay(automaton, tokenizer, text);
    replayed.files++;
    replayed.tokens += tokens;
    if (blocked !== null) console.log('blocked', name, around(text, blocked), ++replayed.blocked);
  }
  console.table({ replayed });
}
