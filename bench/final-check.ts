/** The final check under hostile candidates, in real files of one language or of all. Needs no inference. */
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attackFinalCheck, describeFinding, withoutSemicolons } from '../test/support/hostile';
import { python2Library } from '../test/support/other-judges';
import { ROOT } from '../test/support/paths';
import { pythonFiles, standardLibrary } from '../test/support/python';
import { Random } from '../train/random';
import { sourcesUnder } from './compiled';
import { scriptCorpus } from './corpus';
import { goCorpus } from './go';
import { luaFiles } from './languages';
import { cachePath } from './report';

const LANGUAGES = ['python', 'javascript', 'typescript', 'typescriptreact', 'go', 'lua', 'python2', 'json'];
/** Each candidate that passes costs the judge a reading of the whole file. */
const LONGEST_FILE = 8000;

function sourcesOf(language: string, folders?: string) {
  if (folders) return sourcesUnder(language, folders, 1).map(({ text }) => text);
  const read = (path: string) => readFileSync(path, 'utf8');
  if (language.startsWith('python'))
    return pythonFiles(language === 'python' ? standardLibrary() : python2Library()).map(read);
  if (language === 'go') return goCorpus('reporting').map(({ text }) => text);
  if (language === 'lua') return luaFiles().map(({ text }) => text);
  if (language === 'json') {
    const names = readdirSync(join(ROOT, 'node_modules'), { recursive: true, encoding: 'utf8' });
    return names.filter((name) => name.endsWith('.json')).map((name) => read(join(ROOT, 'node_modules', name)));
  }
  return scriptCorpus('known', language).flatMap(({ text }) => [text, withoutSemicolons(text)]);
}

/** Java, Rust and C# need `folders` with their sources. */
export default async function finalCheck(count = '200000', seed = '1', only?: string, folders?: string) {
  for (const language of only?.split(',') ?? LANGUAGES) {
    const sources = sourcesOf(language, folders).filter(
      (text) => text.length > 300 && text.length < LONGEST_FILE && !/[\r\f\0\uD800-\uFFFF]/.test(text),
    );
    const random = new Random(Number(seed));
    const { findings, refusals, ...totals } = await attackFinalCheck(language, sources, Number(count), random);
    writeFileSync(cachePath(`final-check-${language}.json`), JSON.stringify({ findings, refusals }));
    for (const finding of findings.slice(0, 40)) console.log(describeFinding(finding));
    console.table({ [language]: { files: sources.length, ...totals, findings: findings.length } });
  }
}
