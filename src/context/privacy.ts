/** Which files are never indexed or sent to an endpoint: secret ones, those that git ignores, and those that the user excludes. */
import { basename, dirname, join, resolve } from 'node:path';
import picomatch from 'picomatch';
import { slashed, type Files } from './files';

const SECRET_FILES = [
  '.env*',
  '*.env{,.*}',
  '*.{pem,key,ppk,p12,pfx,jks,keystore,tfvars,tfstate}',
  'id_{rsa,dsa,ecdsa,ed25519}*',
  '{keys,local_settings,wp-config}.*',
  'kubeconfig',
  '.{git,ssh,aws,gnupg,kube,docker,netrc,npmrc,pypirc,pgpass}',
];

/** Found inside longer words too, as in `dbpassword`, but for the few English words that only start alike. */
const SECRET_WORDS =
  /secret(?!ar[iy]|ion)|credential|pass-?w(or)?d(?!less)|passphrase|\bcreds\b|(api|private|access|signing|account)-?key(?!board|word)|(api|auth|access)-?token(?!i)/;

export async function isPrivate(files: Files, path: string, excluded: string[]): Promise<boolean> {
  // A link is as private as what it leads to.
  const names = new Set([resolve(path), await withoutLinks(files, path)]);
  return (await privateAmong(files, [...names], excluded)).size > 0;
}

/** By their absolute paths alone: no link is followed. `excluded` are globs, which may match from any folder on. */
export async function privateAmong(files: Files, paths: string[], excluded: string[]): Promise<Set<string>> {
  const globs = [...SECRET_FILES, ...excluded].map((glob) => slashed(glob).replace(/^\.?\/|\/$/g, '')).filter(Boolean);
  const matches = picomatch(
    globs.flatMap((glob) => [`**/${glob}`, `**/${glob}/**`]),
    { dot: true, nocase: true },
  );
  const named = new Set(
    paths.filter((path) => hasSecretWord(slashed(path)) || matches(slashed(path).replace(/^\//, ''))),
  );
  return new Set([...named, ...(await files.ignoredAmong(paths.filter((path) => !named.has(path))))]);
}

/** Words are parted by signs, by digits, or by a capital after a small letter. */
function hasSecretWord(path: string): boolean {
  const parted = path.replace(/[^\p{L}/]+/gu, '-');
  return [parted, parted.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, '-')].some((words) =>
    SECRET_WORDS.test(words.toLowerCase()),
  );
}

/** A file that is not saved yet may still lie in a linked folder. */
function withoutLinks(files: Files, path: string): Promise<string> {
  return files
    .realPath(path)
    .catch(async () =>
      path === dirname(path) ? resolve(path) : join(await withoutLinks(files, dirname(path)), basename(path)),
    );
}

/** Such a file gets no suggestions at all, whatever its language is taken to be. */
export function isEnvFile(path: string): boolean {
  return /[\\/]\.env(\.[^\\/]*)?$|\.env$/i.test(path);
}
