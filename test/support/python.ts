/** CPython, the judge of everything that the automaton says about Python. */
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PYTHON } from '../../train/packages';

export { PYTHON };

function judge<Answer>(question: string) {
  return (items: string[]): Answer[] =>
    JSON.parse(
      execFileSync(PYTHON, [join(__dirname, 'judge.py'), question], {
        input: JSON.stringify(items),
        maxBuffer: 1 << 30,
        encoding: 'utf8',
      }),
    );
}

export const parses = judge<boolean>('parses');
export const passes = judge<boolean>('passes');
/** For the hundred tests that each task of HumanEval-ET has. */
export const passesSlowly = judge<boolean>('passes_slowly');
export const compiles = judge<boolean>('compiles');
/** What `compile` says once the missing lines are supplied. */
export const compileErrors = judge<string | null>('supplied_error');
/** `unfinished` is the promise's one exception: only whole lines are missing. */
export const keepsPromise = judge<'parses' | 'unfinished' | 'broken'>('promise');
export const functionsIn = judge<string[]>('functions');
export const definitionsIn =
  judge<[name: string, first: number, last: number, docstringEnd: number, statements: number][]>('definitions');
export const tokensIn = judge<[kind: string, start: number, end: number][]>('tokens');
export const statementsIn = judge<[first: number, last: number, simple: boolean][]>('statements');

const evaluate = (code: string) => execFileSync(PYTHON, ['-c', code], { encoding: 'utf8' }).trim();

export const standardLibrary = () => evaluate('import os; print(os.path.dirname(os.__file__))');
export const pythonVersion = () =>
  Number(evaluate('import sys; print(sys.version_info[0] * 100 + sys.version_info[1])'));

/** The valid Python files among `paths`, with their text. */
export function readSources(paths: string[]) {
  return judge<string | null>('source')(paths).flatMap((text, index) =>
    text === null ? [] : { path: paths[index], text },
  );
}

export function pythonFiles(folder: string, recursive = true) {
  const names = readdirSync(folder, { recursive, encoding: 'utf8' });
  return names
    .filter((name) => name.endsWith('.py') && !name.includes('site-packages'))
    .sort()
    .map((name) => join(folder, name));
}
