/** Compares our graph with `transformers` on the same checkpoint. PYTHON needs `torch` and `transformers`. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Distribution } from '../src/decoding/distribution';
import { loadModel } from '../src/platform/models/load';
import { findManifest } from '../src/platform/models/manifest';
import { ROOT, STORE } from '../test/support/paths';
import { PYTHON, standardLibrary } from '../test/support/python';
import { hubName } from './hub';
import { cachePath, mean, percent } from './report';

const CACHED = 100;
const COMPARED = 400;

export default async function logits() {
  const manifest = await findManifest(ROOT);
  const text = readFileSync(join(standardLibrary(), 'heapq.py'), 'utf8');
  const { signal } = new AbortController();
  const rows = [];
  let reference: Float32Array | undefined;
  for (const runtime of ['native', 'wasm'] as const) {
    const { network, tokenizer } = await loadModel([STORE], manifest, runtime);
    const tokens = tokenizer.encode(text.slice(text.indexOf('def heappush'))).slice(0, CACHED + COMPARED + 1);
    if (!reference) {
      const out = cachePath('logits.bin');
      execFileSync(PYTHON, [join(__dirname, 'logits.py'), ...hubName(manifest), out], {
        input: JSON.stringify(tokens),
      });
      reference = new Float32Array(new Uint8Array(readFileSync(out)).buffer);
    }
    const size = reference.length / tokens.length;
    await network.begin(tokens.slice(0, CACHED), signal);
    const pairs = [];
    for (let index = 0; index < COMPARED; index++) {
      // Each token has a stray sibling in its pass, which the mask must hide from it and from all later tokens.
      const parent = 2 * index - 1;
      const [, { logits: ours }] = await network.grow(
        [
          { token: 999, parent },
          { token: tokens[CACHED + index], parent },
        ],
        signal,
      );
      const theirs = reference.subarray((CACHED + index) * size, (CACHED + index + 1) * size);
      pairs.push(compare(new Distribution(ours), new Distribution(theirs), size, tokens[CACHED + index + 1]));
    }
    rows.push({
      runtime,
      'same top token': percent(pairs.filter(({ same }) => same).length, pairs.length),
      'mean KL divergence': mean(pairs.map(({ divergence }) => divergence)).toFixed(4),
      perplexity: Math.exp(mean(pairs.map(({ loss }) => loss))).toFixed(2),
      'perplexity of transformers': Math.exp(mean(pairs.map(({ referenceLoss }) => referenceLoss))).toFixed(2),
    });
  }
  console.table(rows);
}

function compare(ours: Distribution, theirs: Distribution, size: number, next: number) {
  let divergence = 0;
  for (let token = 0; token < size; token++) {
    divergence += Math.exp(theirs.logProbability(token)) * (theirs.logProbability(token) - ours.logProbability(token));
  }
  const same = ours.likeliest(1)[0] === theirs.likeliest(1)[0];
  return { divergence, same, loss: -ours.logProbability(next), referenceLoss: -theirs.logProbability(next) };
}
