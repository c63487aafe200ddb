/** Every operation gives the same result for a file as people really save it. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { applied, startBatch } from '../support/batch';

const FILES = {
  python: ['# 名前 🦊\ndef один(n):\n\treturn n\n\ndef twice(n):\n\t"""Return n times two."""', '\n\treturn ', ''],
  typescript: [
    '// 名前 🦊\nfunction один(n: number) {\n\treturn n;\n}\n\n/** Return n times two. */\nfunction twice(n: number) {',
    '\n\treturn ',
    '\n}',
  ],
};

test('CRLF, a byte order mark, tabs, other scripts and no last line end change no answer', async (context) => {
  const batch = startBatch();
  context.after(batch.close);
  for (const [language, [header, begun, end]] of Object.entries(FILES)) {
    async function answers(start: string, lineEnd: string, last: string) {
      const saved = (text: string) => text.replaceAll('\n', lineEnd);
      const [before, after] = [start + saved(header + begun), saved(end + last)];
      const ask = (request: object) => batch.ask({ language, ...request });
      const completed = applied(before, after, await ask({ op: 'complete', before, after, trigger: 'manual' }));
      const generated = applied(
        start + saved(header),
        after,
        await ask({ op: 'generate', before: start + saved(header), after, analysis: false }),
      );
      assert.doesNotMatch((completed + generated).replaceAll(lineEnd, ''), /[\r\n]/);
      return {
        files: [completed, generated].map((text) => text.replaceAll('\r', '').trim()),
        check: await ask({ op: 'check', text: completed }),
        next: await ask({ op: 'next', before }),
        replay: (await ask({ op: 'replay', text: completed })).blocked,
        explain: await ask({ op: 'explain', text: completed, line: 3, words: false }),
      };
    }
    const clean = await answers('', '\n', '\n');
    assert.deepEqual([clean.check, clean.explain.name], [{ verdict: 'accepted', level: 'grammar' }, 'один']);
    for (const file of clean.files) assert.match(file, /\n\treturn .*n/);
    assert.deepEqual(await answers('\uFEFF', '\r\n', ''), clean);
  }
});
