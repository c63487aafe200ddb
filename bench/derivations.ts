/** Files derived from each grammar, against the language's own parser: `derivations [COUNT] [SEED] [LANGUAGES]`. */
import { tryDerivations } from '../test/support/derivations';
import { Random } from '../train/random';

const LANGUAGES = 'python,python2,javascript,typescript,typescriptreact,go,java,rust,csharp,lua';

export default async function derivations(count = '20000', seed = '1', only = LANGUAGES) {
  for (const language of only.split(',')) {
    const { passed, findings } = await tryDerivations(language, Number(count), new Random(Number(seed)));
    for (const text of [...new Set(findings)].sort((a, b) => a.length - b.length)) console.log(JSON.stringify(text));
    console.log(`${language}: ${passed} pass the final check, and ${findings.length} of them do not parse`);
  }
}
