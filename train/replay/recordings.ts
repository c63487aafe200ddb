/** What the model makes of the `tuning` passages. Each passage's result is kept on disk, so that a stopped run goes on. */
import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { LocalContexts } from '../../src/completion/local-context';
import type { Weights } from '../../src/completion/perceptron';
import { FULL_WINDOW, type Window } from '../../src/completion/prompt';
import { TUNING, type Tuning } from '../../src/completion/tuning';
import { kept } from '../kept';
import { InProcessEngine } from './in-process-engine';
import type { Passage } from './passages';
import { record, type Recording } from './recording';
import { trueTokens } from './true-text';

let starting: Promise<InProcessEngine> | undefined;

async function keptFor<Result>(
  name: string,
  passage: Passage,
  inputs: unknown,
  make: (engine: InProcessEngine) => Promise<Result>,
): Promise<Result> {
  const { release, path, lines } = passage;
  const file = await kept(name, [release.name, path, lines, inputs], async () =>
    serialize(await make(await (starting ??= InProcessEngine.start()))),
  );
  return deserialize(readFileSync(file)) as Result;
}

export function trueTokensOf(
  passage: Passage,
  tuning: Tuning = TUNING,
  window: Window = FULL_WINDOW,
): ReturnType<typeof trueTokens> {
  const { passages, belowCharacters } = tuning;
  return keptFor('tokens', passage, [passages, belowCharacters, window], (engine) =>
    engine.at(passage, (root) =>
      trueTokens(
        engine.model,
        new LocalContexts(engine.index, tuning),
        engine.languages.get(passage.language),
        passage,
        root,
        window,
      ),
    ),
  );
}

export function recordingOf(passage: Passage, mixing: Weights): Promise<Recording> {
  return keptFor('recording', passage, [TUNING, FULL_WINDOW, mixing], (engine) => record(engine, passage, mixing));
}
