/** The engine's resident memory over many requests, each a key of the typing trace that no cached answer serves. */
import { Completer } from '../src/completion/pipeline';
import { OpenDocument, positionAfter } from '../src/documents/open-document';
import { cursorAt } from '../src/documents/site';
import { EngineClient } from '../src/service/engine-client';
import { python } from '../test/support/automaton';
import { STORE } from '../test/support/paths';
import { platform } from '../test/support/platform';
import { quantile, residentMegabytes } from './report';
import { typingTrace } from './trace';

const REQUESTS = { native: 2000, wasm: 100 };

async function megabytes(runtime: keyof typeof REQUESTS) {
  const samples: number[] = [];
  const engine: EngineClient = new EngineClient(
    platform,
    { stores: [STORE], runtime },
    { worked: () => samples.push(residentMegabytes(engine.pid)) },
  );
  for (const place of typingTrace('validation', 40)) {
    let { before } = place;
    const open = new OpenDocument(python, '');
    for (const { text } of place.keys.slice(0, REQUESTS[runtime] / (runtime === 'wasm' ? 4 : 20))) {
      if (samples.length > REQUESTS[runtime]) break;
      open.replaceWith((before += text) + place.after);
      const cursor = cursorAt(open.document, positionAfter(before));
      await new Completer(engine).complete(
        open,
        cursor,
        { trigger: 'automatic', version: '3.10' },
        new AbortController().signal,
      );
    }
  }
  engine.stop();
  return samples;
}

export default async function memory() {
  const rows = [];
  for (const runtime of ['native', 'wasm'] as const) {
    const samples = await megabytes(runtime);
    const quarter = (index: number) => samples.slice((index * samples.length) / 4, ((index + 1) * samples.length) / 4);
    rows.push({
      runtime,
      requests: samples.length - 1,
      'median MB by quarter': [0, 1, 2, 3].map((index) => Math.round(quantile(quarter(index), 0.5))).join(', '),
      'most MB': Math.round(Math.max(...samples)),
    });
  }
  console.table(rows);
}
