/** The wait from a pause in typing to the answer, beside llama.cpp on the same trace, in real time. */
import { setTimeout } from 'node:timers/promises';
import { Completer } from '../src/completion/pipeline';
import { promptAt, promptRequestAt } from '../src/completion/prompt';
import { TUNING } from '../src/completion/tuning';
import { OpenDocument, positionAfter } from '../src/documents/open-document';
import { cursorAt, type Cursor } from '../src/documents/site';
import { EngineClient } from '../src/service/engine-client';
import { Pacing, SETTLE_MS } from '../src/service/timing';
import { python } from '../test/support/automaton';
import { STORE } from '../test/support/paths';
import { platform } from '../test/support/platform';
import type { Split } from '../train/packages';
import { startLlama } from './llama';
import { quantile } from './report';
import { typingTrace, type Place } from './trace';

/** The editor waits this long after a key before it asks any provider. */
const EDITOR_DEBOUNCE_MS = 50;

interface Contender {
  settled?(open: OpenDocument, cursor: Cursor): void;
  answer(open: OpenDocument, cursor: Cursor, signal: AbortSignal): Promise<{ shown: boolean; inferred: boolean }>;
  close(): unknown;
}

async function pushdown(): Promise<Contender> {
  const engine = new EngineClient(platform, { stores: [STORE], runtime: 'native' });
  await engine.run(
    'warm',
    promptRequestAt(new OpenDocument(python, 'import os\n'), { line: 1, linePrefix: '', lineSuffix: '' }),
    new AbortController().signal,
  );
  const completer = new Completer(engine);
  const pacing = new Pacing();
  return {
    settled: (open, cursor) => void completer.warm(open, cursor),
    async answer(open, cursor, signal) {
      const started = performance.now();
      const options = { trigger: 'automatic', version: '3.10', interactive: true, pauseMs: pacing.pauseMs() } as const;
      const outcome = await completer.complete(open, cursor, options, signal);
      // Only an answer that needs no inference can come before a model step has passed.
      return { shown: 'edits' in outcome, inferred: performance.now() - started > 20 };
    },
    close: () => engine.stop(),
  };
}

async function llamaCpp(): Promise<Contender> {
  // In pieces, so that it hears a cancel too.
  const llama = await startLlama(64);
  let queue = Promise.resolve();
  const pacing = new Pacing();
  async function line(prompt: string, signal: AbortSignal) {
    const tokens = [];
    for await (const token of llama.generate(llama.encode(prompt), signal)) {
      tokens.push(token);
      if (signal.aborted || token <= 2 || tokens.length >= TUNING.lineTokens || llama.decode(tokens).includes('\n'))
        break;
    }
  }
  await line('import os\n', new AbortController().signal);
  return {
    async answer({ document }, cursor, signal) {
      const prompt = promptAt(document, cursor);
      await setTimeout(pacing.pauseMs(), undefined, { signal });
      await (queue = queue.then(() => (signal.aborted ? undefined : line(prompt, signal))));
      return { shown: true, inferred: true };
    },
    close: () => queue.then(llama.close),
  };
}

async function play(contender: Contender, { before, after, restMs, keys }: Place) {
  const open = new OpenDocument(python, before + after);
  const cursor = () => cursorAt(open.document, positionAfter(before));
  async function rest(ms: number) {
    await setTimeout(Math.min(ms, SETTLE_MS));
    if (ms <= SETTLE_MS) return;
    contender.settled?.(open, cursor());
    await setTimeout(ms - SETTLE_MS);
  }
  await rest(restMs);
  const waits = [];
  for (const { text, gapMs, pause } of keys) {
    const pressed = performance.now();
    open.edit(positionAfter(before), positionAfter(before), text);
    before += text;
    const controller = new AbortController();
    const { signal } = controller;
    const answer = setTimeout(EDITOR_DEBOUNCE_MS, undefined, { signal }).then(() =>
      contender.answer(open, cursor(), signal),
    );
    if (pause) waits.push({ ...(await answer), ms: performance.now() - pressed });
    else answer.catch((error) => signal.aborted || Promise.reject(error));
    await rest(gapMs);
    controller.abort();
  }
  return waits;
}

export default async function typing(split = 'reported', places = '6') {
  const [ours, peer] = [await pushdown(), await llamaCpp()];
  const pauses = [];
  // By turns, so that a slow minute of the machine meets both.
  for (const place of typingTrace(split as Split, Number(places))) {
    const waits = await play(ours, place);
    await setTimeout(2000);
    const peerWaits = await play(peer, place);
    pauses.push(...waits.map((wait, index) => ({ ...wait, peerMs: peerWaits[index].ms })));
  }
  await Promise.all([ours.close(), peer.close()]);

  const groups = {
    'all pauses': pauses,
    'a suggestion showed': pauses.filter(({ shown }) => shown),
    'inference was needed': pauses.filter(({ inferred }) => inferred),
  };
  console.table(
    Object.entries(groups).map(([name, group]) => {
      const at = (fraction: number, field: 'ms' | 'peerMs') =>
        Math.round(
          quantile(
            group.map((wait) => wait[field]),
            fraction,
          ),
        );
      return {
        name,
        pauses: group.length,
        'median ms': at(0.5, 'ms'),
        'llama.cpp': at(0.5, 'peerMs'),
        ratio: (at(0.5, 'ms') / at(0.5, 'peerMs')).toFixed(2),
        p95: at(0.95, 'ms'),
        'llama.cpp p95': at(0.95, 'peerMs'),
      };
    }),
  );
}
