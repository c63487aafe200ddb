/** The waits of a generation, beside llama.cpp writing as many tokens greedily from the same prompt. */
import { LocalBackend } from '../src/decoding/local-backend';
import { loadModel } from '../src/platform/models/load';
import { findManifest } from '../src/platform/models/manifest';
import { ROOT, STORE } from '../test/support/paths';
import { generationAt } from '../test/support/scripted-writer';
import { tuning } from './generation-tasks';
import { startLlama } from './llama';
import { quantile, timed } from './report';
import { engineOf } from './writer';

const TASKS = 9;

export default async function generationSpeed() {
  const manifest = await findManifest(ROOT);
  const model = await loadModel([STORE], manifest, 'auto');
  const backend = new LocalBackend(model);
  const llama = await startLlama();
  const begin = backend.begin.bind(backend);
  let prompt: number[] = [];
  /** When each round of candidates began. */
  let rounds: number[] = [];
  backend.begin = (asked, ...rest) => (
    rounds.push(performance.now()),
    (prompt = backend.tokens(asked)),
    begin(asked, ...rest)
  );

  const rows: Record<string, number>[] = [];
  for (const { before } of tuning().slice(0, TASKS + 1)) {
    const started = performance.now();
    rounds = [];
    let [first, greedy] = [0, ''];
    const watch = (code: string) => void ([first, greedy] = [first || performance.now() - started, code]);
    const whole = await timed(() =>
      generationAt(`${before}▸\n`).generation.tryOnce(engineOf(backend), new AbortController().signal, { watch }),
    );
    const tokens = llama.generate(prompt);
    const peerFirst = await timed(() => tokens.next());
    const peerRest = await timed(async () => {
      for (let left = model.tokenizer.encode(greedy).length; left > 0; left--) await tokens.next();
    });
    await tokens.return(null);
    rows.push({ first, peerFirst, four: rounds[1] - started || whole, whole, peerWhole: peerFirst + peerRest });
  }
  await llama.close();
  // The first task reads the examples, on both sides.
  const median = (name: string) =>
    quantile(
      rows.slice(1).map((row) => row[name]),
      0.5,
    );
  const row = (ours: string, peer: string) => ({
    ms: Math.round(median(ours)),
    'llama.cpp': Math.round(median(peer)),
    ratio: (median(ours) / median(peer)).toFixed(2),
  });
  console.table({
    'first code': row('first', 'peerFirst'),
    'four candidates, ranked': row('four', 'peerWhole'),
    'with further rounds': row('whole', 'peerWhole'),
  });
}
