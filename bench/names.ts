/** The names that each function reads and writes, against independent judges, over whole packages. */
import { normalize } from '../src/syntax/text';
import { comparePythonNames, compareScriptNames, type Comparison } from '../test/support/names';
import { sharedRows } from '../test/support/paths';
import { pythonFiles, readSources, standardLibrary } from '../test/support/python';
import type { Script } from '../test/support/script';
import { PACKAGES, fetchPackage } from '../train/packages';
import { npmPackages } from './corpus';

const SHOWN = 40;

const python = (folders: string[]) => comparePythonNames(readSources(folders.flatMap((folder) => pythonFiles(folder))));

/** Where a package ships its sources, what was built from them is the same code again. */
function sources(scripts: Script[]) {
  const own = scripts.filter(({ path }) => /@[\d.]+\/src\//.test(path));
  return own.length ? own : scripts;
}

function parserTests(set: string, verdict: string) {
  const rows = sharedRows<{ name: string; verdict: string; source: string }>(set).filter(
    (row) => row.verdict === verdict,
  );
  return rows.map(({ name, source }) => ({ path: name, text: normalize(source) }));
}

/** Faults were looked for in all but the last two, which were first run when the others showed none. */
const SETS: Record<string, () => Promise<Comparison>> = {
  'standard-library': () => python([standardLibrary()]),
  'python-tuning': () => python([...PACKAGES.tuning, ...PACKAGES.validation].map(fetchPackage)),
  'script-tuning': () => compareScriptNames([...npmPackages('known'), ...npmPackages('tuning')].flatMap(sources)),
  'python-odd': () => comparePythonNames(parserTests('ruff-python-parser', 'valid')),
  'script-odd': () =>
    compareScriptNames(parserTests('test262-parser-tests', 'pass').map((one) => ({ ...one, language: 'javascript' }))),
  'python-reported': () => python(PACKAGES.reported.map(fetchPackage)),
  'script-reported': () => compareScriptNames(npmPackages('reported').flatMap(sources)),
};

export default async function names(...chosen: string[]) {
  const rows = [];
  for (const set of chosen.length ? chosen : Object.keys(SETS)) {
    const { files, names, named, differences } = await SETS[set]();
    rows.push({ set, files, names, 'files with a line named': named.length, differences: differences.length });
    for (const line of [...named.slice(0, SHOWN), ...differences.slice(0, SHOWN)]) console.log(line);
  }
  console.table(rows);
}
