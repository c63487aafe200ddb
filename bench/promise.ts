/** The promise at random cursors in real code, asked by hand, with the language's own parser as judge. */
import { applied, startBatch, type Completed } from '../test/support/batch';
import { damaged, holesIn, verdictsOn } from '../test/support/cursors';
import { compiles, pythonFiles, readSources, standardLibrary } from '../test/support/python';
import { Random } from '../train/random';
import { scriptCorpus } from './corpus';
import { percent, quantile, resumable } from './report';

const isSuggestion = ({ text }: Completed) => text !== null && !/^\s*(#.*|\/\/.*|pass)?\s*$/.test(text);

export default async function promise(seed = '1', count = '300', language = 'python') {
  const random = new Random(Number(seed));
  const isPython = language === 'python';
  const files = pythonFiles(standardLibrary()).filter(
    (path) => !/[\\/](test|idle_test|encodings|pydoc_data)[\\/]/.test(path),
  );
  const holes = holesIn(isPython ? readSources(files) : scriptCorpus('known', language), Number(count), random).map(
    (hole, index) => ({
      ...hole,
      closers: index % 3 ? '' : hole.closers,
    }),
  );
  const broken = damaged(holes, random);
  const batch = startBatch();
  const results = await resumable(`promise-${language}-${seed}`, [...holes.keys()], async (index) => {
    const { before, closers, below } = holes[index];
    const asked = { language, trigger: 'manual' };
    return {
      constrained: await batch.complete(before, closers + below, asked),
      unconstrained: await batch.complete(before, closers + below, { ...asked, constrain: false }),
      'in a broken file': await batch.complete(broken[index].before, closers + broken[index].below, asked),
    };
  });
  batch.close();

  const wasCompiled = compiles(holes.map(({ before, removed, below }) => before + removed + below));
  const rows = (['constrained', 'unconstrained', 'in a broken file'] as const).map((mode) => {
    const answers = results.map((result) => result[mode]);
    // A suggestion made in the broken file is judged with the two planted faults taken out again.
    const texts = holes.map(({ before, closers, below }, index) => applied(before, closers + below, answers[index]));
    const verdicts = verdictsOn(texts.map((text, index) => ({ ...holes[index], text })));
    const parsing = [...holes.keys()].filter((index) => answers[index].text !== null && verdicts[index] === 'parses');
    const compiled = compiles(parsing.map((index) => texts[index]));
    const share = (verdict: string) =>
      percent(answers.filter(({ text }, index) => text !== null && verdicts[index] === verdict).length, holes.length);
    answers.forEach((answer, index) => {
      if (mode === 'unconstrained' || (isSuggestion(answer) && verdicts[index] !== 'broken')) return;
      const { before, removed, closers, below } = holes[index];
      console.error(
        mode,
        index,
        JSON.stringify([before.slice(-60), removed, closers + below.slice(0, 60)]),
        JSON.stringify(answer),
      );
    });
    return {
      mode,
      answered: percent(answers.filter(isSuggestion).length, holes.length),
      'breaks the file': share('broken'),
      ...(isPython && {
        'adds an error of compile': parsing.filter((index, at) => !compiled[at] && wasCompiled[index]).length,
      }),
      'whole lines missing': share('unfinished'),
      'median ms': quantile(
        answers.map(({ ms }) => ms),
        0.5,
      ),
    };
  });
  console.table(rows);
}
