/** Reading a prompt and taking a step, on both runtimes and on llama.cpp, by turns. */
import { setTimeout } from 'node:timers/promises';
import { loadModel } from '../src/platform/models/load';
import { findManifest } from '../src/platform/models/manifest';
import { ROOT, STORE } from '../test/support/paths';
import { startLlama } from './llama';
import { quantile, timed } from './report';

const PROMPT = 512;
const STEPS = 32;
const ROUNDS = 3;

/** Reads a prompt, and then takes a step at each call. */
type Engine = (prompt: number[]) => Promise<() => Promise<unknown>>;

async function ours(runtime: 'native' | 'wasm'): Promise<Engine> {
  const manifest = await findManifest(ROOT);
  const { network } = await loadModel([STORE], manifest, runtime);
  const { signal } = new AbortController();
  return async (prompt) => {
    await network.begin(prompt, signal);
    let parent = -1;
    return () => network.grow([{ token: 1000, parent: parent++ }], signal);
  };
}

export default async function rawSpeed() {
  const llama = await startLlama();
  let tokens: AsyncGenerator<number> | undefined;
  const engines: Record<string, Engine> = {
    async 'llama.cpp'(prompt) {
      await tokens?.return(null);
      await (tokens = llama.generate(prompt)).next();
      return () => tokens!.next();
    },
    native: await ours('native'),
    wasm: await ours('wasm'),
  };
  const times = Object.keys(engines).map(() => ({ prompts: [] as number[], steps: [] as number[] }));
  for (let round = 1; round <= ROUNDS; round++) {
    for (const [index, read] of Object.values(engines).entries()) {
      // The last engine's threads spin for a while.
      await setTimeout(500);
      let step!: () => Promise<unknown>;
      const prompt = Array.from({ length: PROMPT }, (_, at) => 1000 * round + at);
      times[index].prompts.push(await timed(async () => (step = await read(prompt))));
      for (let count = 0; count < STEPS; count++) times[index].steps.push(await timed(step));
    }
  }
  await tokens?.return(null);
  await llama.close();
  const medians = times.map(({ prompts, steps }) => ({ prompt: quantile(prompts, 0.5), step: quantile(steps, 0.5) }));
  console.table(
    medians.map(({ prompt, step }, index) => ({
      engine: Object.keys(engines)[index],
      'prompt, tokens/s': Math.round((1000 * PROMPT) / prompt),
      'times llama.cpp': (medians[0].prompt / prompt).toFixed(2),
      'step, ms': step.toFixed(1),
      "times llama.cpp's speed": (medians[0].step / step).toFixed(2),
    })),
  );
}
