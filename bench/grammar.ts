/** The automaton and the mask against CPython: valid files, and broken mutants. Needs no inference. */
import { replay } from '../src/decoding/mask/replay';
import { Languages } from '../src/languages/registry';
import { findManifest } from '../src/platform/models/manifest';
import { loadTokenizer } from '../src/platform/models/store';
import { check } from '../src/syntax/verdict';
import { mutantsOf } from '../test/support/mutants';
import { ROOT, STORE, sharedRows, withoutSharedData } from '../test/support/paths';
import { platform } from '../test/support/platform';
import { parses, pythonFiles, pythonVersion, readSources, standardLibrary } from '../test/support/python';
import { Random } from '../train/random';
import { percent } from './report';

const MUTANTS = 50_000;

export default async function grammar(folder = standardLibrary()) {
  const { automaton } = new Languages(platform.builtGrammar).get('python');
  const manifest = await findManifest(ROOT);
  const tokenizer = await loadTokenizer([STORE], manifest);
  const accepts = (text: string) => check(automaton, text).verdict === 'accepted';
  console.log(`judge: Python ${pythonVersion()}`);

  const ruff = withoutSharedData ? [] : sharedRows<{ name: string; source: string }>('ruff-python-parser');
  const ruffParses = parses(ruff.map(({ source }) => source));
  const library = readSources(pythonFiles(folder));
  const sets = {
    library,
    ruff: ruff.filter((_, index) => ruffParses[index]).map(({ name, source }) => ({ path: name, text: source })),
  };
  for (const [name, files] of Object.entries(sets)) {
    const totals = {
      files: files.length,
      characters: 0,
      tokens: 0,
      rejected: 0,
      'rejected at a prefix': 0,
      blocked: 0,
    };
    for (const { path, text } of files) {
      const { tokens, blocked } = replay(automaton, tokenizer, text);
      const faults = {
        rejected: !accepts(text),
        'rejected at a prefix': !everyPrefixIsViable(text),
        blocked: blocked !== null,
      };
      for (const [fault, found] of Object.entries(faults))
        if (found) console.log(fault, path, ++totals[fault as keyof typeof faults]);
      totals.characters += text.length;
      totals.tokens += tokens;
    }
    console.table({ [name]: totals });
  }
  function everyPrefixIsViable(text: string) {
    const lines = text.replace(/\r\n?/g, '\n');
    return automaton.longestViable(automaton.start, lines).length === lines.length;
  }

  const invalid = ruff.filter((_, index) => !ruffParses[index]);
  console.log(
    'invalid Ruff files accepted:',
    invalid.filter(({ source }) => accepts(source)).map(({ name }) => name),
    'of',
    invalid.length,
  );

  const mutants = mutantsOf(
    library.map(({ text }) => text),
    MUTANTS,
    new Random(1),
  );
  const valid = parses(mutants);
  const wrong = mutants.filter((text, index) => accepts(text) !== valid[index]);
  const broken = mutants.filter((_, index) => !valid[index]);
  wrong.slice(0, 10).forEach((text) => console.log(accepts(text) ? 'accepted:' : 'rejected:', JSON.stringify(text)));
  console.log(
    'broken mutants not accepted:',
    percent(broken.filter((text) => !accepts(text)).length, broken.length, 3),
  );
  console.log(
    'valid mutants rejected:',
    wrong.filter((text) => !accepts(text)).length,
    'of',
    mutants.length - broken.length,
  );
}
