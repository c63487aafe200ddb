/** The graphs of JavaScript and TypeScript against real runs: of random programs, of HumanEval-X, and of libraries. */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { compileFunction } from 'node:vm';
import { languages } from '../test/support/automaton';
import { ROOT, sharedRows } from '../test/support/paths';
import { randomScript } from '../test/support/programs';
import { TracedScript, againstScriptRuns, compareAll } from '../test/support/script-trace';
import { Random } from '../train/random';

type Library = Record<string, (...args: unknown[]) => unknown>;

/** Loads a module with probes in it and in all that it imports by a relative path, and uses it. */
function traceLibrary(entry: string, use: (library: Library) => void) {
  const modules = new Map<string, { exports: Library; traced: TracedScript }>();
  function load(stem: string): Library {
    const path = [`${stem}.ts`, `${stem}.js`, stem].find(existsSync)!;
    if (!modules.has(path)) {
      const traced = new TracedScript({ path, language: languages.ofFile(path)!, text: readFileSync(path, 'utf8') });
      const module = { exports: {}, traced };
      modules.set(path, module);
      const need = (name: string) =>
        name.startsWith('.') ? load(resolve(dirname(path), name)) : createRequire(path)(name);
      compileFunction(traced.code, ['module', 'exports', 'require', '$trace'])(
        module,
        module.exports,
        need,
        traced.probes,
      );
    }
    return modules.get(path)!.exports;
  }
  use(load(join(ROOT, entry)));
  return compareAll([...modules.values()].map(({ traced }) => traced));
}

/** A library's way of refusing its input is traced too. */
function tryEach<Item>(items: Item[], use: (item: Item) => unknown) {
  for (const item of items) {
    try {
      use(item);
    } catch {
      continue;
    }
  }
}

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

export default async function scriptTrace(...chosen: string[]) {
  const random = new Random(11);
  const randomIn = (language: 'javascript' | 'typescript') => () =>
    againstScriptRuns(Array.from({ length: 300 }, () => randomScript(random, language)));
  const sources = () => sharedRows<{ source: string }>('test262-parser-tests').map(({ source }) => source);
  const sets = {
    'random JavaScript': randomIn('javascript'),
    'random TypeScript': randomIn('typescript'),
    'HumanEval-X': () =>
      againstScriptRuns(
        sharedRows<Record<string, string>>('humaneval-x-javascript')
          .map((row) => ({
            path: row.task_id,
            language: 'javascript',
            text: row.prompt + row.canonical_solution,
            tests: row.test,
          }))
          .filter(({ text }) => !text.includes('require(')),
      ),
    acorn: () =>
      traceLibrary('node_modules/acorn/dist/acorn', ({ Parser }) =>
        tryEach(sources(), (source) => Parser['parse'](source, { ecmaVersion: 'latest' })),
      ),
    'grammar compiler': () =>
      traceLibrary('src/syntax/grammar/compile', ({ compileGrammar }) => {
        for (const name of ['json', 'lua', 'python']) compileGrammar(read(`grammars/${name}/${name}.grammar`));
      }),
  };
  const rows = [];
  for (const [set, run] of Object.entries(sets).filter(([set]) => chosen.length === 0 || chosen.includes(set))) {
    const { steps, reads, missed } = await run();
    rows.push({ set, steps, reads, missed: missed.length });
    for (const miss of missed.slice(0, 5)) console.log(miss);
  }
  console.table(rows);
}
