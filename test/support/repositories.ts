/** Random trees, ignore rules and git settings, on which `isPrivate` is compared with `git check-ignore`. */
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { isPrivate } from '../../src/context/privacy';
import type { Random } from '../../train/random';
import { temporaryFolder } from './folders';
import { platform } from './platform';

const ODD_NAMES = process.platform === 'win32' ? [] : [':c.py', 'st*r.py', 'end ', 'b\\s.py', 'q?.py'];
const FILES = [
  'a.py',
  'A.py',
  'b.gen.ts',
  'sp ace.py',
  'ü.py',
  'Ü.py',
  '#h.py',
  '!n.py',
  '[x].py',
  '-d.py',
  ...ODD_NAMES,
];
const FOLDERS = ['src', 'Src', 'out', 'b d', '名', '.hid'];
const GLOBS = [
  '*',
  '*.py',
  '*.PY',
  '?.py',
  '??.py',
  '[a-b]*',
  '[!a]*.py',
  '[[:upper:]]*',
  '**',
  's*',
  '*.gen.*',
  '[',
  'a\\',
];
const SOURCES = ['info', 'local', 'global', 'system', 'usual', 'gitdir', 'onbranch', 'include', 'worktree'] as const;

export function git(cwd: string, args: string[], input = '') {
  const { status, stdout, stderr } = spawnSync('git', args, { cwd, input, encoding: 'utf8' });
  if (status !== 0 && !(status === 1 && args[0] === 'check-ignore'))
    throw new Error(`git ${args.join(' ')}: ${stderr}`);
  return stdout;
}

export function write(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** A new folder, whose `settings` take the place of the user's and the system's while `work` runs. */
export async function withOwnGitSettings<Result>(work: (folder: string, settings: string) => Promise<Result>) {
  const folder = realpathSync.native(temporaryFolder());
  const settings = join(folder, 'settings');
  write(join(settings, 'global'), '[user]\nname = A\nemail = a@example.test\n[init]\ndefaultBranch = main\n');
  const own = {
    GIT_CONFIG_GLOBAL: join(settings, 'global'),
    GIT_CONFIG_SYSTEM: join(settings, 'system'),
    XDG_CONFIG_HOME: settings,
  };
  const before = { ...process.env };
  Object.assign(process.env, own);
  try {
    return await work(folder, settings);
  } finally {
    for (const name of Object.keys(own))
      if (before[name] === undefined) delete process.env[name];
      else process.env[name] = before[name];
    rmSync(folder, { recursive: true, force: true });
  }
}

function randomRules(random: Random) {
  const rarely = (text: string) => (random.below(5) === 0 ? text : '');
  const part = (names: string[]) => {
    const name = random.pick(names);
    return random.pick([name, name.replace(/[#![*?\\ ]/g, '\\$&'), name.toUpperCase(), random.pick(GLOBS)]);
  };
  const rule = () => {
    const end = random.below(3) ? part(FILES) : part(FOLDERS) + random.pick(['', '/', '/*', '/**']);
    return rarely('!') + rarely('/') + rarely('**/') + rarely(`${part(FOLDERS)}/`) + end + rarely(' ');
  };
  const lineEnd = rarely('\r') + '\n';
  return rarely('\uFEFF') + Array.from({ length: 1 + random.below(4) }, rule).join(lineEnd) + rarely(lineEnd);
}

/** Gives a repository a list of rules, in one of the ways that git knows. */
function addRules(random: Random, root: string, settings: string, source: (typeof SOURCES)[number]) {
  const [list, included] = ['list', 'included'].map((name) => join(settings, `${name}${random.below(1e9)}`));
  const quoted = (path: string) => JSON.stringify(path.split(sep).join('/'));
  const naming = `[core]\nexcludesFile = ${quoted(list)}\n`;
  const includeIf = (condition: string) => `[includeIf ${condition}]\npath = ${quoted(included)}\n`;
  const rules = randomRules(random);
  write(list, rules);
  write(included, naming);
  const gitPath = (...args: string[]) => git(root, ['rev-parse', '--path-format=absolute', ...args]).trim();
  const ways = {
    info: () => write(gitPath('--git-path', 'info/exclude'), rules),
    usual: () => write(join(settings, 'git', 'ignore'), rules),
    global: () => appendFileSync(join(settings, 'global'), naming),
    system: () => appendFileSync(join(settings, 'system'), naming),
    gitdir: () => appendFileSync(join(settings, 'global'), includeIf(quoted(`gitdir:${gitPath('--git-dir')}`))),
    onbranch: () => appendFileSync(join(settings, 'global'), includeIf('"onbranch:main"')),
    include: () => git(root, ['config', 'include.path', included]),
    local() {
      write(join(root, 'own-rules'), rules);
      git(root, ['config', 'core.excludesFile', random.pick([list, 'own-rules'])]);
    },
    worktree() {
      git(root, ['config', 'extensions.worktreeConfig', 'true']);
      git(root, ['config', '--worktree', 'core.excludesFile', list]);
    },
  };
  ways[source]();
}

/** The roots of the work trees: one repository, and perhaps a second one, a submodule or a linked work tree. */
function makeRepositories(random: Random, folder: string) {
  const main = join(folder, 'main');
  git(folder, ['init', '-q', main]);
  const inner = join(main, random.pick(FOLDERS), 'inner');
  const kind = random.pick(['alone', 'nested', 'submodule', 'work tree', 'work tree within']);
  if (kind === 'alone') return [main];
  if (kind === 'nested') git(folder, ['init', '-q', inner]);
  else git(main, ['commit', '-q', '--allow-empty', '-m', 'Start']);
  const second = kind === 'work tree' ? join(folder, 'second') : inner;
  if (kind.startsWith('work tree')) git(main, ['worktree', 'add', '-q', '-b', 'other', second]);
  if (kind === 'submodule')
    git(main, ['-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', main, relative(main, inner)]);
  return [main, second];
}

/** `leaks` are ignored by git and not private; `keptBack` are private though git ignores them nowhere. */
export function compareWithGit(random: Random, filesPerRepository: number) {
  return withOwnGitSettings(async (folder, settings) => {
    const roots = makeRepositories(random, folder);
    const files = new Set<string>();
    for (const root of roots) {
      git(root, ['config', 'core.ignoreCase', String(random.below(3) === 0)]);
      for (const source of random.sample(SOURCES, random.below(3))) addRules(random, root, settings, source);
      for (let count = 0; count < filesPerRepository; count++) {
        const place = join(root, ...Array.from({ length: random.below(3) }, () => random.pick(FOLDERS)));
        const file = join(place, random.pick(FILES));
        write(file, '');
        files.add(realpathSync.native(file));
        if (random.below(4) === 0) write(join(place, '.gitignore'), randomRules(random));
      }
    }
    const ignored = new Set<string>();
    for (const root of roots) {
      const own = [...files].filter((file) => file.startsWith(root + sep));
      for (const file of git(root, ['check-ignore', '--no-index', '-z', '--stdin'], own.join('\0')).split('\0'))
        ignored.add(file);
    }
    const result = { files: files.size, ignored: 0, leaks: [] as string[], keptBack: [] as string[] };
    for (const [index, file] of [...files].entries()) {
      // Some are opened through a link from outside, to the file or to its folder.
      const [link, way] = [join(folder, `link${index}`), random.below(8)];
      if (way < 2) symlinkSync(way ? file : dirname(file), link);
      const verdict = await isPrivate(platform, [join(link, relative(dirname(file), file)), link][way] ?? file, []);
      if (ignored.has(file)) result.ignored++;
      if (verdict !== ignored.has(file)) result[verdict ? 'keptBack' : 'leaks'].push(relative(folder, file));
    }
    return result;
  });
}
