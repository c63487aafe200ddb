/** Whether git ignores a file. Git itself is asked, since its rules come from settings that only it reads exactly. */
import ignore from 'ignore';
import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { slashed } from '../context/files';
import { decodeUtf8 } from '../context/utf8';
import { normalize } from '../syntax/text';

const TIMEOUT_MS = 5000;

/** True also where that cannot be told. `path` is absolute. */
export async function mayBeIgnored(path: string): Promise<boolean> {
  const folders: string[] = [];
  for (let name = path; name !== dirname(name); name = dirname(name)) folders.unshift(dirname(name));
  const roots = folders.filter((folder) => isFile(join(folder, '.git')) || isFile(join(folder, '.git', 'HEAD')));
  const outside = roots.length ? folders.slice(0, folders.indexOf(roots[0])) : folders;
  // Every repository is asked, as an outer one may ignore the folder that holds an inner one.
  const verdicts = await Promise.all([
    ...roots.map((root) => askGit(root, path)),
    ...outside.map((folder) => isListedIn(folder, path).catch(() => true)),
  ]);
  return verdicts.includes(true);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The folder may be untrusted. A repository's settings can name programs that git runs when it reads the index, so the
 * index is not read. Git starts outside the folder, because Windows looks for a program in the working directory first.
 */
function askGit(root: string, path: string): Promise<boolean> {
  const place = ['-C', root, `--git-dir=${join(root, '.git')}`, `--work-tree=${root}`];
  // Without `./`, a name that starts with a colon would be read as a pathspec's magic.
  const question = ['check-ignore', '--no-index', '--quiet', `./${slashed(relative(root, path))}`];
  const options = { cwd: dirname(process.execPath), env: { ...process.env, LC_ALL: 'C' }, timeout: TIMEOUT_MS };
  return new Promise((resolve) =>
    execFile('git', ['--no-pager', '-c', 'core.fsmonitor=', ...place, ...question], options, (error, _, warnings) =>
      // Only the exit code 1 means "not ignored", and only if git could read all of its rules.
      resolve(error?.code !== 1 || warnings.includes('unable to access')),
    ),
  );
}

/** Git says nothing outside a repository, but a `.gitignore` there still shows what its owner keeps back. */
async function isListedIn(folder: string, path: string): Promise<boolean> {
  const file = join(folder, '.gitignore');
  if (!isFile(file)) return false;
  const rules = normalize(decodeUtf8(await readFile(file), file));
  return [true, false].some((ignoreCase) =>
    ignore({ ignoreCase })
      .add(rules)
      .ignores(slashed(relative(folder, path))),
  );
}
