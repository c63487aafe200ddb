/**
 * The model's sentences on 50 real functions, with and without the checks. They are written to a file to be read, and
 * counted by the labels in words-labels.json, which name the sentences that were found wanting.
 */
import { writeFileSync } from 'node:fs';
import type { Description } from '../src/secot/request';
import { narrate, subjectOf } from '../src/workspace/narrator';
import { OpenDocument } from '../src/workspace/open-document';
import { python } from '../test/support/automaton';
import { explained } from '../test/support/flow';
import { definitionsIn } from '../test/support/python';
import { Random } from '../train/random';
import type { Split } from '../train/packages';
import { corpus } from './corpus';
import { cachePath, percent, resumable } from './report';
import labels from './words-labels.json';
import { AUTHOR_NAME, engineOf, startAuthor } from './writer';

export default async function words(split: Split = 'tuning', count = '50') {
  const files = corpus(split);
  const functions = definitionsIn(files.map(({ text }) => text)).flatMap((found, index) =>
    found.flatMap(([, line, last, , statements]) =>
      statements >= 4 && last - line < 40 ? { text: files[index].text, line } : [],
    ),
  );
  let author: ReturnType<typeof startAuthor> | undefined;
  const results = await resumable(
    `words-${AUTHOR_NAME}-${split}`,
    new Random(3).sample(functions, Number(count)),
    async ({ text, line }) => {
      const subject = subjectOf(new OpenDocument(python, text), await explained(text, line));
      const inner = engineOf(await (author ??= startAuthor()));
      const sentences: (Description & { start: string })[] = [];
      const run = (name, input, signal) =>
        inner
          .run(name, input, signal)
          .then((result) => (sentences.push({ ...result, start: input.analysis.split('\n').at(-1) }), result));
      await narrate({ run }, subject, new AbortController().signal);
      return { code: subject.lines.join('\n'), sentences };
    },
  );

  const listing = results.map(({ code, sentences }, index) => {
    const lines = sentences.map(
      ({ start, text, unchecked }) => `${start} ${unchecked}${text === unchecked ? '' : `\n    CHECKED: ${text}`}`,
    );
    return `=== ${index}\n${code}\n---\n${lines.join('\n')}`;
  });
  writeFileSync(cachePath('words.txt'), listing.join('\n'));
  const row = (kind: 'unchecked' | 'text') => {
    const said = results.flatMap(({ sentences }) => sentences.flatMap((one) => one[kind] || []));
    const telling = results.filter(
      ({ sentences: [summary] }) => summary[kind] && !labels.onlyTheName.includes(summary[kind]),
    );
    return {
      sentences: said.length,
      'name something absent': said.filter((text) => labels.absent.includes(text)).length,
      'summary says more than the name': percent(telling.length, results.length, 0),
    };
  };
  console.table({ 'without the checks': row('unchecked'), 'with them': row('text') });
  console.log(`The sentences are in ${cachePath('words.txt')}. The labels hold for the published run alone.`);
}
