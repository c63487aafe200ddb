/** The other languages' automata against their own parsers. Needs no inference. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { replay } from '../src/decoding/mask/replay';
import { findManifest } from '../src/platform/models/manifest';
import { loadTokenizer } from '../src/platform/models/store';
import { check } from '../src/syntax/verdict';
import { languages } from '../test/support/automaton';
import { scriptMutants } from '../test/support/mutants';
import { luaParses, python2Library, python2Parses } from '../test/support/other-judges';
import { ROOT, STORE, sharedRows } from '../test/support/paths';
import { pythonFiles } from '../test/support/python';
import { parsesAs, type Script } from '../test/support/script';
import { Random } from '../train/random';
import { npmPackages, scriptCorpus } from './corpus';
import { cachePath, percent } from './report';

const MUTANTS = 10_000;
const LUA_PACKAGES = ['lua-penlight', 'luarocks', 'nmap-common', 'prosody', 'neovim-runtime'];

const automatonOf = (language: string) => languages.get(language).automaton;
const accepts = ({ language, text }: Omit<Script, 'path'>) => check(automatonOf(language), text).verdict === 'accepted';

function valid(language: string, paths: string[], judge: (texts: string[]) => boolean[]): Script[] {
  const texts = paths.map((path) => readFileSync(path, 'utf8'));
  return judge(texts).flatMap((parses, index) => (parses ? { path: paths[index], language, text: texts[index] } : []));
}

/** From Debian's packages. */
export function luaFiles() {
  const folder = cachePath('lua');
  if (!existsSync(folder)) {
    mkdirSync(folder);
    execFileSync('apt-get', ['download', '-qq', ...LUA_PACKAGES], { cwd: folder });
    for (const archive of readdirSync(folder)) execFileSync('dpkg-deb', ['-x', archive, '.'], { cwd: folder });
  }
  const files = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = files.filter((file) => file.isFile() && /\.(lua|nse)$/.test(file.name));
  return valid('lua', paths.map((file) => join(file.parentPath, file.name)).sort(), luaParses);
}

export default async function otherLanguages(part = 'all') {
  const test262 = sharedRows<{ name: string; verdict: string; source: string }>('test262-parser-tests');
  const ofVerdict = (wanted: string): Script[] =>
    test262.flatMap(({ name, verdict, source }) =>
      verdict === wanted ? { path: name, language: 'javascript', text: source } : [],
    );
  if (part !== 'mutants')
    await validFiles({
      'test262, pass': ofVerdict('pass'),
      npm: npmPackages('known')
        .flat()
        .filter(({ language, text }) => parsesAs(language, text)),
      Lua: luaFiles(),
      'Python 2.7': valid('python2', pythonFiles(python2Library()), python2Parses),
    });

  const failing = ofVerdict('fail').filter(({ text }) => !parsesAs('javascript', text));
  console.log(
    'test262 fail, of those that acorn refuses, not accepted:',
    percent(failing.filter((one) => !accepts(one)).length, failing.length),
  );
  for (const language of ['javascript', 'typescript', 'typescriptreact']) {
    const mutants = scriptMutants(scriptCorpus('known', language), MUTANTS, new Random(1));
    const broken = mutants.filter(({ text }) => !parsesAs(language, text));
    const accepted = broken.filter(accepts);
    for (const { text, at } of accepted.slice(0, 25))
      console.error(JSON.stringify(`${text.slice(Math.max(0, at - 30), at)}▸${text.slice(at, at + 30)}`));
    console.log(
      `${language}, broken mutants not accepted:`,
      percent(broken.length - accepted.length, broken.length, 2),
    );
  }
}

async function validFiles(sets: Record<string, Script[]>) {
  const manifest = await findManifest(ROOT);
  const tokenizer = await loadTokenizer([STORE], manifest);
  for (const [name, files] of Object.entries(sets)) {
    const totals = { files: files.length, tokens: 0, rejected: 0, blocked: 0 };
    for (const file of files) {
      const { tokens, blocked } = replay(automatonOf(file.language), tokenizer, file.text);
      totals.tokens += tokens;
      if (!accepts(file)) console.log('rejected', file.path, ++totals.rejected);
      if (blocked !== null)
        console.log(
          'blocked',
          file.path,
          JSON.stringify(file.text.slice(Math.max(0, blocked - 60), blocked + 20)),
          ++totals.blocked,
        );
    }
    console.table({ [name]: totals });
  }
}
