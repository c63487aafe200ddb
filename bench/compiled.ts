/** The grammar of Java, Rust or C# against its own parser, on the source files under some folders. */
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { replay } from '../src/decoding/mask/replay';
import { normalize } from '../src/syntax/text';
import { check } from '../src/syntax/verdict';
import { languages } from '../test/support/automaton';
import { compiledJudge, tokenMutants } from '../test/support/compiled-languages';
import { STORE } from '../test/support/paths';
import { platform } from '../test/support/platform';
import { Random } from '../train/random';
import { percent } from './report';

const MUTATED_FILE = 5000;

/** In a seeded order. */
export function sourcesUnder(language: string, folders: string, seed: number) {
  const paths = folders.split(',').flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && languages.ofFile(entry.name) === language)
      .map((entry) => join(entry.parentPath, entry.name)),
  );
  return new Random(seed).shuffle(paths.sort()).map((path) => ({ path, text: normalize(readFileSync(path, 'utf8')) }));
}

export default async function compiled(
  language: string,
  folders: string,
  tokens = '5000000',
  mutants = '5000',
  seed = '1',
) {
  const { automaton, preprocess = (text: string) => text } = languages.get(language);
  const verdictOn = (text: string) => check(automaton, preprocess(text));
  const around = (text: string, at: number) =>
    JSON.stringify(`${text.slice(Math.max(0, at - 70), at)}‸${text.slice(at, at + 40)}`);
  const { judge, close } = compiledJudge(language);
  const tokenizer = await platform.loadTokenizer({ stores: [STORE], runtime: 'auto' });
  const sources = sourcesUnder(language, folders, Number(seed));
  const found = { files: 0, tokens: 0, rejected: 0, blocked: 0 };
  for (const { path, text } of sources) {
    if (found.tokens >= Number(tokens)) break;
    const verdict = verdictOn(text);
    if (verdict.verdict !== 'accepted') {
      if (!(await judge([text]))[0]) continue;
      found.rejected++;
      console.log('rejected', path.slice(-40), around(text, 'offset' in verdict ? verdict.offset : text.length));
    }
    const replayed = replay(automaton, tokenizer, preprocess(text));
    found.files++;
    found.tokens += replayed.tokens;
    found.blocked += Number(replayed.blocked !== null);
  }

  const short = sources
    .map(({ text }) => text)
    .filter(
      (text) =>
        text.length > 400 && text.length < MUTATED_FILE && /;/.test(text) && verdictOn(text).verdict === 'accepted',
    );
  const counts = { broken: 0, accepted: 0, valid: 0, refused: 0 };
  for (const { text, at } of tokenMutants(language, short, Number(mutants), new Random(Number(seed)))) {
    const [[isValid], isAccepted] = [await judge([text]), verdictOn(text).verdict === 'accepted'];
    counts[isValid ? 'valid' : 'broken']++;
    if (isAccepted === !!isValid) continue;
    if (counts[isValid ? 'refused' : 'accepted']++ < 40)
      console.log(isValid ? 'refused' : 'ACCEPTED', around(text, at));
  }
  close();
  console.log({
    ...found,
    'broken mutants accepted': percent(counts.accepted, counts.broken, 2),
    'mutants that only the parser takes': percent(counts.refused, counts.valid),
  });
}
