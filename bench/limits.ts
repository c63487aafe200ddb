/** Opening a document, at a usual size, at ten times that, and at the limit. Needs no inference. */
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { OpenDocument } from '../src/documents/open-document';
import { languages, librarySample } from '../test/support/automaton';
import { Random } from '../train/random';
import { scriptCorpus } from './corpus';
import { heapMegabytes, timed } from './report';

export default async function limits() {
  const rows = [];
  for (const [id, files] of [
    ['python', librarySample(60, new Random(1))],
    ['typescript', scriptCorpus('known', 'typescript')],
  ] as const) {
    const texts = files.map(({ text }) => `${text}\n`).filter(({ length }) => length < 20_000);
    // The first size only warms the code up.
    for (const size of [500_000, 50_000, 500_000, 4_950_000]) {
      const parts = [];
      for (let length = 0; length < size; length += parts.at(-1)!.length)
        parts.push(texts[parts.length % texts.length]);
      const text = Buffer.from(parts.join('')).toString();
      const before = heapMegabytes();
      const stalls = monitorEventLoopDelay({ resolution: 1 });
      stalls.enable();
      await setTimeout(5);
      let open!: OpenDocument;
      const ms = await timed(() => (open = new OpenDocument(languages.get(id), text)).catchUp());
      await setTimeout(5);
      stalls.disable();
      rows.push({
        id,
        characters: text.length,
        ms: Math.round(ms),
        'longest stall, ms': Math.round(stalls.max / 1e6),
        MB: (heapMegabytes() - before).toFixed(1),
        clean: open.document.isClean(),
      });
    }
  }
  console.table(rows.filter((_, index) => index % 4));
}
