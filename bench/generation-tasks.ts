/** The paper's sets as files with a cursor at their end, each with its suites of tests. */
import { sharedRows } from '../test/support/paths';

export interface Task {
  before: string;
  suites: string[];
}

/** The suites are HumanEval's and HumanEval-ET's. */
export function humanEval(): Task[] {
  type Row = { prompt: string; entry_point: string; test: string; test_case_list: string[] };
  return sharedRows<Row>('humaneval-et').map((row) => ({
    before: row.prompt.trimEnd(),
    suites: [`\n${row.test}\ncheck(${row.entry_point})\n`, `\n${row.test_case_list.join('\n')}\n`],
  }));
}

/** Each prompt ends with its function's opening brace. */
export const scriptTasks = (name: string): Task[] =>
  sharedRows<{ prompt: string; test: string }>(name).map((row) => ({
    before: row.prompt.trimEnd(),
    suites: [`\n${row.test}\n`],
  }));

type MbppRow = { split: string; prompt: string; code: string; test_imports: string[]; test_list: string[] };

const mbppRows = (...splits: string[]) =>
  sharedRows<MbppRow>('mbpp-sanitized').filter(({ split }) => splits.includes(split));
const suitesOf = ({ test_imports, test_list }: MbppRow) => [`\n${[...test_imports, ...test_list].join('\n')}\n`];

/** A comment with the task and its first test, which alone tells the function's name. */
const asComment = (row: MbppRow): Task => ({
  before: `# ${row.prompt}\n# ${row.test_list[0].slice(0, 400)}`,
  suites: suitesOf(row),
});

export const mbpp = () => mbppRows('test').map(asComment);

/** MBPP's training and validation tasks, by turns as a comment and as a function with a docstring. */
export function tuning(): Task[] {
  return mbppRows('train', 'validation').map((row, index) => {
    const header = row.code
      .match(/^def .*:/gm)!
      .find((line) => row.test_list[0].includes(/def\s+(\w+)/.exec(line)![1]));
    if (index % 2 || !header) return asComment(row);
    const example = row.test_list[0]
      .replace(/^assert /, '>>> ')
      .replace(/\s*==\s*/, '\n    ')
      .slice(0, 400);
    return {
      before: `${header}\n    """${row.prompt.replace(/^Write a (python )?function (to|that|which) /, '')}\n    ${example}\n    """`,
      suites: suitesOf(row),
    };
  });
}
