/** The full mask beside llguidance's and xgrammar's. `PYTHON` must have both. A step fills the mask and takes a token. */
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { consume } from '../src/decoding/constraint';
import { GrammarMask } from '../src/decoding/mask/grammar-mask';
import { Languages } from '../src/languages/registry';
import { findManifest } from '../src/platform/models/manifest';
import { loadTokenizer } from '../src/platform/models/store';
import { READ_ONLY } from '../src/syntax/grammar/tables';
import { GrammarConstraint } from '../src/syntax/grammar-constraint';
import { normalize } from '../src/syntax/text';
import { ROOT, STORE } from '../test/support/paths';
import { platform } from '../test/support/platform';
import { PYTHON } from '../test/support/python';
import { Random } from '../train/random';
import { luaFiles } from './languages';
import { peerGrammars } from './peer-grammars';
import { mean, quantile, timed } from './report';

const PASSES = ['cold', 'warm', 'other files'];
const RUNS = [
  { language: 'json', files: 20, length: Infinity, peers: ['llguidance', 'xgrammar'] },
  { language: 'lua', files: 20, length: Infinity, peers: ['llguidance'] },
  // xgrammar takes too long over Lua for whole files.
  { language: 'lua', files: 2, length: 100, peers: ['llguidance', 'xgrammar'] },
] as const;

function manifests() {
  const folder = join(ROOT, 'node_modules');
  return readdirSync(folder)
    .filter((name) => /^\w/.test(name))
    .map((name) => normalize(readFileSync(join(folder, name, 'package.json'), 'utf8')).trim());
}

export default async function masks(count = '3') {
  const manifest = await findManifest(ROOT);
  const tokenizer = await loadTokenizer([STORE], manifest);
  const { vocabulary } = tokenizer;
  const sources = {
    json: manifests(),
    lua: luaFiles()
      .map(({ text }) => text)
      .filter((text) => !/^#|\r|\[===/.test(text)),
  };
  for (const { language, files, length, peers } of RUNS.slice(0, Number(count))) {
    const chosen = new Random(1).sample(
      sources[language].filter((text) => text.length > 1000 && text.length < 4000),
      2 * files,
    );
    const encoded = chosen.map((text) => tokenizer.encode(text.trim()).slice(0, length));
    const [first, others] = [encoded.slice(0, files), encoded.slice(files)];
    const passes = [first, first, others];

    const started = performance.now();
    const { automaton } = new Languages(platform.builtGrammar).get(language);
    const mask = new GrammarMask(automaton, vocabulary);
    const startMs = performance.now() - started;
    const replay = (tokens: number[]) => {
      let state = { constraint: GrammarConstraint.at(automaton, READ_ONLY, automaton.start, ''), pending: '' };
      return tokens.map((token) => {
        const began = performance.now();
        const bits = mask.at(state.constraint.parserState, state.pending);
        state = consume(state, vocabulary.bytes(token))!;
        const microseconds = 1000 * (performance.now() - began);
        if (!(bits[token >>> 5] & (1 << token))) throw new Error('The mask refuses a valid text.');
        return microseconds;
      });
    };
    const ours = { startMs, passes: passes.map((all) => all.flatMap(replay)) };

    const input = JSON.stringify({
      language,
      passes,
      peers,
      vocabulary: Array.from({ length: vocabulary.size }, (_, token) => vocabulary.bytes(token)),
      ...peerGrammars(readFileSync(join(ROOT, 'grammars', language, `${language}.grammar`), 'utf8')),
    });
    const theirs = JSON.parse(
      execFileSync(PYTHON, [join(__dirname, 'masks.py')], { input, maxBuffer: 1 << 28 }).toString(),
    );
    console.log(
      `${language}: ${first.flat().length} tokens, and ${others.flat().length} in other files; mean and p99 in µs`,
    );
    console.table(
      Object.entries<typeof ours>({ Pushdown: ours, ...theirs }).map(([engine, { startMs, passes }]) => ({
        engine,
        'start, ms': Math.round(startMs),
        ...Object.fromEntries(
          passes.map((steps, index) => [
            PASSES[index],
            `${mean(steps).toFixed(1)}, ${quantile(steps, 0.99).toFixed(1)}`,
          ]),
        ),
      })),
    );
  }
  for (const id of new Languages(platform.builtGrammar).ids)
    console.log(
      `${id}: tables load in ${(await timed(() => new Languages(platform.builtGrammar).get(id))).toFixed(1)} ms`,
    );
}
