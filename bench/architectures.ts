/** Other architectures against `transformers`, on tiny random checkpoints. PYTHON needs `torch` and `transformers`. */
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installModel } from '../src/platform/models/install';
import { loadModel } from '../src/platform/models/load';
import { findManifest } from '../src/platform/models/manifest';
import { findModel } from '../src/platform/models/store';
import { temporaryFolder } from '../test/support/folders';
import { ROOT, STORE } from '../test/support/paths';
import { PYTHON } from '../test/support/python';
import { sum } from './report';

export default async function architectures() {
  const [folder, store] = [temporaryFolder(), temporaryFolder()];
  const tokens = Array.from({ length: 100 }, (_, index) => 100 + ((index * 7919) % 40_000));
  const tokenizer = join(findModel([STORE], await findManifest(ROOT)), 'tokenizer.json');
  execFileSync(PYTHON, [join(__dirname, 'architectures.py'), folder, tokenizer], {
    input: JSON.stringify(tokens),
    stdio: 'pipe',
  });
  const { signal } = new AbortController();
  const length = (values: number[]) => Math.sqrt(sum(values.map((value) => value ** 2)));
  const rows = [];
  for (const name of readdirSync(folder)) {
    const manifest = await findManifest(ROOT, join(folder, name));
    await installModel(store, manifest, () => undefined, signal);
    const [theirs, plain] = ['logits', 'plain'].map((file) => [
      ...new Float32Array(new Uint8Array(readFileSync(join(folder, name, `${file}.bin`))).buffer),
    ]);
    const errorOf = (logits: ArrayLike<number>) =>
      (length(theirs.map((value, token) => value - logits[token])) / length(theirs)).toFixed(3);
    for (const runtime of ['native', 'wasm'] as const) {
      const { network } = await loadModel([store], manifest, runtime);
      await network.begin(tokens.slice(0, -1), signal);
      const [{ logits: ours }] = await network.grow([{ token: tokens.at(-1)!, parent: -1 }], signal);
      rows.push({
        name,
        runtime,
        'relative error of the logits': errorOf(ours),
        'without biases and scaling': errorOf(plain),
      });
    }
  }
  console.table(rows);
}
