/** Unasked suggestions at random cursors in recent third-party code, with each part switched off in turn. */
import { applied } from '../test/support/batch';
import { holesIn, verdictsOn } from '../test/support/cursors';
import type { Split } from '../train/packages';
import { Random } from '../train/random';
import { corpus, scriptCorpus } from './corpus';
import { startInProcess, type Variant } from './in-process';
import { percent, resumable, sum } from './report';

const VARIANTS: Record<string, Variant> = {
  Pushdown: {},
  'no check of names': { withoutScopes: true },
  'no search': { tuning: { unaskedWidth: 0 } },
  'greedy, no automaton, always shown': { options: { constrain: false } },
};

export default async function unasked(split = 'reported', count = '500', language = 'python') {
  const isPython = language === 'python';
  const variants = Object.entries(VARIANTS).slice(0, isPython ? undefined : 2);
  const sources = isPython ? corpus(split as Split) : scriptCorpus(split as 'reported', language);
  const holes = holesIn(sources, Number(count), new Random(1)).map((hole, index) => ({
    ...hole,
    after: (index % 3 ? '' : hole.closers) + hole.below,
  }));
  const { complete } = await startInProcess();
  const results = await resumable(`unasked-${language}-${split}-${count}`, holes, async ({ before, after }) => {
    const answers = [];
    for (const [, variant] of variants) answers.push(await complete(before, after, { ...variant, language }));
    return answers;
  });

  const rows = variants.map(([variant], column) => {
    const shown = holes.flatMap((hole, index) => {
      const answer = results[index][column];
      return answer.text === null ? [] : { ...hole, answer, line: answer.text.split('\n')[0] };
    });
    const right = shown.filter(({ line, removed }) => line.length >= 2 && removed.startsWith(line));
    const whole = right.filter(({ before, after, answer, removed, line }) =>
      applied(before, after, { ...answer, text: line }).startsWith(`${before}${removed}\n`),
    );
    const verdicts = verdictsOn(shown.map((one) => ({ ...one, text: applied(one.before, one.after, one.answer) })));
    return {
      variant,
      'right, of those shown': percent(right.length, shown.length),
      'cursors with a right one': percent(right.length, holes.length),
      'with the whole line': percent(whole.length, holes.length),
      'characters saved': percent(
        sum(right.map(({ line }) => line.length)),
        sum(holes.map(({ removed }) => removed.length)),
      ),
      broken: verdicts.filter((verdict) => verdict === 'broken').length,
    };
  });
  console.table(rows);
}
