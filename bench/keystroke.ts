/** The extension host's time for a key, in a short and a long file. The engine is a stand-in that knows the line. */
import { Completer } from '../src/completion/pipeline';
import { OpenDocument, positionAfter } from '../src/documents/open-document';
import { cursorAt } from '../src/documents/site';
import { python } from '../test/support/automaton';
import { corpus } from './corpus';
import { quantile, timed } from './report';
import { typingTrace, type Place } from './trace';

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

async function play({ before, after, keys }: Place, padding: string, times: Record<'edit' | 'request', number[]>) {
  const open = new OpenDocument(python, `${padding}${before}${after}\n${padding}`);
  await open.catchUp();
  let at = positionAfter(padding + before);
  let text = '';
  const completer = new Completer({
    run: async (_, { lineSuffix }) => ({
      candidates: [{ text, replace: lineSuffix.length, fit: 'whole', endsLine: true, score: 0 }],
      silence: 'unsure',
      selection: 'in order',
      provisional: false,
    }),
  });
  const options = { trigger: 'automatic', version: '3.10', interactive: true } as const;
  for (const [index, { text: key }] of keys.entries()) {
    // Like the editor, it adds closers and types over them.
    const typedOver = Number(cursorAt(open.document, at).lineSuffix[0] === key);
    const end = { ...at, column: at.column + typedOver };
    times.edit.push(
      await timed(async () => {
        open.edit(at, end, key + (CLOSERS[key] ?? ''));
        await open.catchUp();
      }),
    );
    at = key[0] === '\n' ? { line: at.line + 1, column: key.length - 1 } : { ...at, column: at.column + key.length };
    [text] = keys
      .slice(index + 1)
      .map((next) => next.text)
      .join('')
      .split('\n');
    const { signal } = new AbortController();
    times.request.push(await timed(() => completer.complete(open, cursorAt(open.document, at), options, signal)));
  }
}

export default async function keystroke(split: 'reported' | 'tuning' = 'reported') {
  const places = typingTrace(split, 20);
  const files = corpus('tuning')
    .map(({ text }) => `${text}\n`)
    .filter((text) => text.length < 10_000);
  const rows = [];
  // The first round only warms the compiler.
  for (const size of [2000, 2000, 20_000]) {
    const times = { edit: [], request: [] };
    for (const place of places) {
      let padding = '';
      const room = (size - (place.before + place.after).split('\n').length) / 2;
      for (let index = 0, lines = 0; lines < room; index++) {
        padding += files[index % files.length];
        lines += files[index % files.length].split('\n').length - 1;
      }
      await play(place, padding, times);
    }
    const cells = Object.entries(times).flatMap(([name, ms]) =>
      [0.5, 0.99, 1].map((fraction) => [`${name} p${100 * fraction}, ms`, quantile(ms, fraction).toFixed(3)]),
    );
    rows.push({ lines: size, keys: times.edit.length, ...Object.fromEntries(cells) });
  }
  console.table(rows.slice(1));
}
