/** HumanEval's infilling sets, asked by hand and judged by their tests. It runs the model's code, so use a machine that may. */
import { applied } from '../test/support/batch';
import { parses, passes } from '../test/support/python';
import { Random } from '../train/random';
import { startInProcess, type Variant } from './in-process';
import { humanEval, tuningTasks, type Task } from './infilling-tasks';
import { percent, quantile, resumable } from './report';

const ABLATION: Record<string, Variant> = {
  'no check of names and early errors': { withoutScopes: true },
  'no ranking by the text after': { tuning: { rankingCharacters: 0 } },
  'first line that joins': { tuning: { ranked: 1, beam: 1, enough: 1 } },
  'greedy, no automaton': { options: { constrain: false } },
};

/** In the set's order, in which neighbours share a prompt. */
function sample(tasks: Task[], count: number) {
  const chosen = new Set(new Random(1).sample(tasks, count));
  return tasks.filter((task) => chosen.has(task));
}

const SETS: Record<string, () => [Task[], Record<string, Variant>]> = {
  'single-line': () => [humanEval('single-line'), {}],
  sample: () => [sample(humanEval('single-line'), 150), {}],
  ablation: () => [sample(humanEval('single-line'), 150), ABLATION],
  'multi-line': () => [sample(humanEval('multi-line'), 60), {}],
  'random-span': () => [sample(humanEval('random-span-light'), 60), {}],
  tuning: () => [tuningTasks(), {}],
};

export default async function infilling(...sets: string[]) {
  const { complete } = await startInProcess();
  const rows = [];
  for (const set of sets.length ? sets : Object.keys(SETS).filter((name) => name !== 'tuning')) {
    const [tasks, others] = SETS[set]();
    const variants = Object.entries<Variant>({ Pushdown: {}, ...others });
    const results = await resumable(`infilling-${set}`, tasks, async ({ before, after }) => {
      const answers = [];
      for (const [, variant] of variants) {
        answers.push(await complete(before, after, { ...variant, options: { trigger: 'manual', ...variant.options } }));
      }
      return answers;
    });
    for (const [column, [variant]] of variants.entries()) {
      const answers = results.map((result) => result[column]);
      const files = tasks.map(({ before, after }, index) => applied(before, after, answers[index]));
      const share = (verdicts: boolean[]) =>
        percent(verdicts.filter((verdict, index) => verdict && answers[index].text !== null).length, tasks.length);
      rows.push({
        set,
        variant,
        'answered and parses': share(parses(files)),
        'tests pass': share(passes(files.map((file, index) => file + tasks[index].tests))),
        'median ms': Math.round(
          quantile(
            answers.map(({ engineMs }) => engineMs),
            0.5,
          ),
        ),
      });
    }
  }
  console.table(rows);
}
