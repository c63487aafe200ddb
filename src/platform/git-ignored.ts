/** Which files git ignores. Git itself is asked, since its rules come from settings that only it reads exactly. */
import ignore from 'ignore';
import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { slashed } from '../context/files';
import { decodeUtf8 } from '../context/utf8';
import { normalize } from '../syntax/text';

const TIMEOUT_MS = 5000;

/** Also those of which that cannot be told. The paths are absolute, and a folder's ends with a separator. */
export async function ignoredAmong(paths: string[]): Promise<Set<string>> {
  const judges = new Map<string, { isRepository: boolean; paths: string[] }>();
  for (const path of paths) {
    const folders: string[] = [];
    for (let name = path; name !== dirname(name); name = dirname(name)) folders.unshift(dirname(name));
    let inRepository = false;
    for (const folder of folders) {
      if (!judges.has(folder))
        judges.set(folder, {
          isRepository: isFile(join(folder, '.git')) || isFile(join(folder, '.git', 'HEAD')),
          paths: [],
        });
      const judge = judges.get(folder)!;
      // Every repository is asked, as an outer one may ignore the folder that holds an inner one.
      if (judge.isRepository || !inRepository) judge.paths.push(path);
      inRepository ||= judge.isRepository;
    }
  }
  const verdicts = [...judges]
    .filter(([, judge]) => judge.paths.length > 0)
    .map(([folder, judge]) => (judge.isRepository ? askGit : listedIn)(folder, judge.paths).catch(() => judge.paths));
  return new Set((await Promise.all(verdicts)).flat());
}

function nameIn(folder: string, path: string): string {
  return slashed(relative(folder, path)) + (path.endsWith(sep) ? '/' : '');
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
function askGit(root: string, paths: string[]): Promise<string[]> {
  const place = ['-C', root, `--git-dir=${join(root, '.git')}`, `--work-tree=${root}`];
  const flags = ['--no-pager', '-c', 'core.fsmonitor=', ...place, 'check-ignore', '--no-index', '--stdin', '-z'];
  // Without `./`, a name that starts with a colon would be read as a pathspec's magic. Git sees what is a folder.
  const names = paths.map((path) => `./${slashed(relative(root, path))}`);
  const env = { ...process.env, LC_ALL: 'C' };
  const options = { cwd: dirname(process.execPath), env, timeout: TIMEOUT_MS, maxBuffer: Infinity };
  return new Promise((resolve, reject) => {
    const { stdin } = execFile('git', flags, options, (error, output, warnings) => {
      // The exit code 1 means that none is ignored. The answer holds only if git could read all of its rules.
      if ((error && error.code !== 1) || warnings.includes('unable to access')) return reject(new Error(warnings));
      const ignored = new Set(output.split('\0'));
      resolve(paths.filter((_, index) => ignored.has(names[index].toWellFormed())));
    });
    stdin!.on('error', reject).end(names.map((name) => `${name}\0`).join(''));
  });
}

/** Git says nothing outside a repository, but a `.gitignore` there still shows what its owner keeps back. */
async function listedIn(folder: string, paths: string[]): Promise<string[]> {
  const file = join(folder, '.gitignore');
  if (!isFile(file)) return [];
  const text = normalize(decodeUtf8(await readFile(file), file));
  const rules = [true, false].map((ignoreCase) => ignore({ ignoreCase }).add(text));
  return paths.filter((path) => rules.some((one) => one.ignores(nameIn(folder, path))));
}
