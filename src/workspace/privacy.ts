/** Which files are never sent to an endpoint: secret ones, those that git ignores, and those that the user excludes. */
import ignore from 'ignore';
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import picomatch from 'picomatch';

const SECRET = [
  '.env{,.*,rc}',
  '*.env{,.*}',
  '*.{pem,key,p12,pfx,jks,keystore}',
  'id_{rsa,dsa,ecdsa,ed25519}*',
  '{,*[._-]}{secret,secrets,credential,credentials,password,passwords,api_key,api_keys,apikeys}{,[._-]*}',
  '{keys,local_settings}.*',
  '.{ssh,aws,gnupg,kube,netrc,npmrc,pypirc}',
];

/** `excluded` are globs. One that is not absolute may match from any folder on. */
export async function isPrivate(path: string, excluded: string[]): Promise<boolean> {
  const globs = [...SECRET, ...excluded].filter(Boolean).map((glob) => glob.replace(/^\.?\/|\/$/g, ''));
  const matches = picomatch(
    globs.flatMap((glob) => [`**/${glob}`, `**/${glob}/**`]),
    { dot: true, nocase: true },
  );
  // A link is as private as what it leads to.
  for (const name of new Set([resolve(path), await realpath(path).catch(() => resolve(path))])) {
    if (matches(slashed(name).replace(/^\//, '')) || (await gitIgnores(name))) return true;
  }
  return false;
}

function slashed(path: string): string {
  return path.split(sep).join('/');
}

/** The rules are read here, as git is not to be run in a folder that the user may not trust. */
async function gitIgnores(path: string): Promise<boolean> {
  const sources: { folder: string; file: string }[] = [];
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const git = existsSync(join(folder, '.git')) ? await repositoryFiles(folder) : [];
    sources.unshift(...[...git, join(folder, '.gitignore')].map((file) => ({ folder, file })));
    if (git.length || folder === dirname(folder)) break;
  }
  const rules = await Promise.all(
    sources.map(async ({ folder, file }) => ({ folder, rules: ignore().add(await textOf(file)) })),
  );
  // The nearest rule decides, but nothing comes back out of a folder that is ignored.
  const isIgnored = (name: string, suffix: string): boolean =>
    rules.reduce((ignored, { folder, rules }) => {
      const inside = slashed(relative(folder, name));
      const verdict = ignore.isPathValid(inside) ? rules.test(inside + suffix) : null;
      return verdict?.ignored || (ignored && !verdict?.unignored);
    }, false);
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
    if (isIgnored(folder, '/')) return true;
  return isIgnored(path, '');
}

/** The user's own list of ignored files, and the repository's, which a work tree keeps with its main one. */
async function repositoryFiles(root: string): Promise<string[]> {
  const linked = /^gitdir: (.*)/.exec(await textOf(join(root, '.git')))?.[1];
  const own = resolve(root, linked ?? '.git');
  const common = resolve(own, (await textOf(join(own, 'commondir'))).trim());
  const configured = (scope: string[]): Promise<string> =>
    promisify(execFile)('git', ['config', ...scope, '--includes', '--path', 'core.excludesFile'], {
      cwd: homedir(),
    }).then(
      ({ stdout }) => stdout.trim(),
      () => '',
    );
  const named = (await configured(['--file', join(common, 'config')])) || (await configured([]));
  const usual = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore');
  return [resolve(root, named || usual), join(common, 'info', 'exclude')];
}

function textOf(path: string): Promise<string> {
  return readFile(path).then(
    (bytes) => new TextDecoder().decode(bytes),
    () => '',
  );
}
