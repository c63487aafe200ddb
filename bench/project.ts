/** The paper's study of a real project: bodies are removed from a package, written again in place, and its tests run. */
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { temporaryFolder } from '../test/support/folders';
import { PYTHON, definitionsIn, pythonFiles, readSources } from '../test/support/python';
import { cachePath, interval, resumable } from './report';
import { BACKEND_NAME, engineOf, startBackend, written } from './writer';

const PACKAGES = ['toolz==1.0.0', 'pytest==8.3.5'];
const BODIES = 20;
const LIMITS =
  'import resource as r, pytest; r.setrlimit(r.RLIMIT_AS, (2 << 30,) * 2); r.setrlimit(r.RLIMIT_CPU, (30, 30))';

export default async function project() {
  const folder = cachePath('project');
  if (!existsSync(folder)) execFileSync(PYTHON, ['-m', 'pip', 'install', '-q', '--target', folder, ...PACKAGES]);
  const cwd = temporaryFolder();
  function testsPass(path: string, text: string | null) {
    if (text === null) return false;
    rmSync(join(cwd, 'toolz'), { recursive: true, force: true });
    cpSync(join(folder, 'toolz'), join(cwd, 'toolz'), {
      recursive: true,
      filter: (name) => !name.includes('__pycache__'),
    });
    writeFileSync(join(cwd, relative(folder, path)), text);
    const command = ['-c', `${LIMITS}; raise SystemExit(pytest.main())`, '-xq', 'toolz/tests'];
    return (
      spawnSync(PYTHON, command, { cwd, env: { ...process.env, PYTHONPATH: folder }, timeout: 900_000 }).status === 0
    );
  }

  const files = readSources(
    pythonFiles(join(folder, 'toolz'), false).filter((path) => /(iter|dict|func)toolz|recipes/.test(path)),
  );
  if (!testsPass(files[0].path, files[0].text))
    throw new Error("The package's tests fail as it is. They need Python 3.12 or older.");
  const bodies = definitionsIn(files.map(({ text }) => text))
    .flatMap((found, index) => {
      const { path, text } = files[index];
      const lines = text.split('\n');
      return found
        .filter(([, , last, docstringEnd]) => docstringEnd && last > docstringEnd)
        .map(([name, , last, end]) => ({
          name,
          path,
          length: last - end,
          before: lines.slice(0, end).join('\n'),
          after: `\n${lines.slice(last).join('\n')}`,
        }));
    })
    .sort((a, b) => a.length - b.length);
  const chosen = Array.from(
    { length: BODIES },
    (_, index) => bodies[Math.floor(((index + 0.5) * bodies.length) / BODIES)],
  );

  let backend: ReturnType<typeof startBackend> | undefined;
  const results = await resumable(`project-${BACKEND_NAME}`, chosen, async ({ name, length, path, before, after }) => {
    const engine = engineOf(await (backend ??= startBackend()));
    const shipped = await written(engine, before, after, {});
    const zeroShot = await written(engine, before, after, { strategy: 'zero-shot', candidates: 1 });
    const files = {
      'no body': before + after,
      'zero-shot': zeroShot.file,
      'SeCoT, greedy': shipped.candidates[0].file,
      shipped: shipped.file,
    };
    return {
      name,
      length,
      ...Object.fromEntries(Object.entries(files).map(([kind, text]) => [kind, testsPass(path, text)])),
    };
  });
  console.table(results);
  for (const kind of ['no body', 'zero-shot', 'SeCoT, greedy', 'shipped'])
    console.log(kind, interval(results.filter((row) => row[kind]).length / BODIES, BODIES));
}
