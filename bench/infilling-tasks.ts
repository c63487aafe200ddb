/** Programs with a gap, and the tests that judge what fills it. */
import { sharedRows } from '../test/support/paths';
import { Random } from '../train/random';

export interface Task {
  before: string;
  after: string;
  tests: string;
}

type Row = Record<'prompt' | 'suffix' | 'canonical_solution' | 'test' | 'entry_point', string>;

/** A gap of whole lines is an empty line with the cursor at its start, so the indentation must be written too. */
export function humanEval(set: 'single-line' | 'multi-line' | 'random-span-light'): Task[] {
  return sharedRows<Row>(`humaneval-infilling-${set}`).map((row) => ({
    before: row.prompt,
    after: set === 'random-span-light' ? row.suffix : `\n${row.suffix}`,
    tests: `\n${row.test}\ncheck(${row.entry_point})\n`,
  }));
}

/** The same kind of task from MBPP's training and validation splits, on which the search is tuned. */
export function tuningTasks(): Task[] {
  const random = new Random(1);
  const rows = sharedRows<{ split: string; prompt: string; code: string; test_imports: string[]; test_list: string[] }>(
    'mbpp-sanitized',
  );
  return rows
    .filter(({ split }) => split === 'train' || split === 'validation')
    .flatMap(({ prompt, code, test_imports, test_list }) => {
      const lines = code.split(/\r?\n/).map((line) => line.trimEnd());
      const gaps = random.sample(
        [...lines.keys()].filter((line) => /^\s+[^\s#]/.test(lines[line])),
        Math.ceil(lines.length / 4),
      );
      return gaps
        .sort((a, b) => a - b)
        .map((gap) => ({
          before: `# ${prompt}\n# ${test_list[0].slice(0, 200)}\n${lines.slice(0, gap).join('\n')}\n`,
          after: `\n${lines.slice(gap + 1).join('\n')}\n`,
          tests: `\n${[...test_imports, ...test_list].join('\n')}\n`,
        }));
    });
}
