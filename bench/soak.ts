/** Random edits, cancelled requests and whole requests in documents of several languages, with the real engine. */
import { Completer } from '../src/completion/pipeline';
import { OpenDocument, positionAfter } from '../src/documents/open-document';
import { cursorAt } from '../src/documents/site';
import { EngineClient } from '../src/service/engine-client';
import { languages, librarySample } from '../test/support/automaton';
import { applied } from '../test/support/batch';
import { holesIn, verdictsOn } from '../test/support/cursors';
import { STORE } from '../test/support/paths';
import { platform } from '../test/support/platform';
import { Random } from '../train/random';
import { scriptCorpus } from './corpus';
import { heapMegabytes, residentMegabytes } from './report';

const TYPED = ['(', ')', '{', '}', '"', '`', '\n', '\n\n', '    ', '/*', 'if ', 'x', '"""'];

export default async function soak(count = '5000') {
  const random = new Random(1);
  const short = <File extends { text: string }>(files: File[]) =>
    files.filter(({ text }) => text.length > 1500 && text.length < 30_000);
  const sources = [
    librarySample(30, random),
    ...['javascript', 'typescript', 'typescriptreact'].map((id) => scriptCorpus('known', id)),
  ];
  const documents = sources.map((files) => {
    const holes = holesIn(random.sample(short(files), 2), 60, random);
    return { holes, open: new OpenDocument(languages.get(holes[0].language), '') };
  });
  const engine = new EngineClient(platform, { stores: [STORE], runtime: 'auto' });
  const completer = new Completer(engine);

  const totals = { edits: 0, cancelled: 0, requests: 0, shown: 0, broken: 0 };
  const memory = [];
  for (let step = 1; step <= Number(count); step++) {
    const { holes, open } = random.pick(documents);
    const kind = random.below(100);
    if (kind >= 16) {
      const line = random.below(open.document.lineCount);
      const at = () => ({ line, column: random.below(open.document.text(line).length + 1) });
      const [from, to] = [at(), at()].sort((a, b) => a.column - b.column);
      open.edit(from, to, random.pick(TYPED));
      open.document.catchUp(random.below(20_000));
      totals.edits++;
    } else {
      // One edit takes the document from whatever the others have left to a text that can be judged.
      const hole = random.pick(holes);
      const after = hole.closers + hole.below;
      open.replaceWith(hole.before + after);
      const options = { trigger: kind === 0 ? 'manual' : 'automatic', version: '3.10', interactive: true } as const;
      const signal = AbortSignal.timeout(kind < 6 ? 60_000 : random.below(100));
      const outcome = await completer.complete(
        open,
        cursorAt(open.document, positionAfter(hole.before)),
        options,
        signal,
      );
      totals['reason' in outcome && outcome.reason === 'cancelled' ? 'cancelled' : 'requests']++;
      const texts = 'edits' in outcome ? outcome.edits.map((edit) => applied(hole.before, after, edit)) : [];
      const broken = verdictsOn(texts.map((text) => ({ ...hole, text }))).filter((verdict) => verdict === 'broken');
      if (broken.length) console.error(JSON.stringify([hole.before.slice(-60), after.slice(0, 60), outcome]));
      totals.shown += texts.length;
      totals.broken += broken.length;
    }
    if (step % (Number(count) / 5) !== 0) continue;
    memory.push({
      step,
      "host's heap, MB": Math.round(heapMegabytes()),
      'engine, MB': Math.round(residentMegabytes(engine.pid)),
    });
  }
  engine.stop();
  console.table([totals]);
  console.table(memory);
}
