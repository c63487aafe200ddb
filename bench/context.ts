/** What each kind of context adds to the likelihood of the next lines, and what it costs in tokens. On the tuning split. */
import { dirname } from 'node:path';
import { FULL_WINDOW, promptAt } from '../src/completion/prompt';
import { Distribution } from '../src/decoding/distribution';
import { OpenDocument } from '../src/documents/open-document';
import { python } from '../test/support/automaton';
import { statementsIn } from '../test/support/python';
import { Random } from '../train/random';
import { corpus } from './corpus';
import { startInProcess } from './in-process';
import { mean, resumable, sum } from './report';

const PLACES = 20;
const SCORED_LINES = 8;
/** Each kind gets as much room as the longer window adds. */
const ROOM = 400;
const WINDOW = { ...FULL_WINDOW, characters: 700, step: 1 };

const namesIn = (text: string) => new Set(text.match(/[A-Za-z_]\w{2,}/g));

/** The lines that fit the room, best first by `expectedSavings`, in their own order. */
function best(lines: string[], expectedSavings: (line: string) => number) {
  let room = ROOM;
  const ranked = [...new Set(lines)]
    .filter((line) => expectedSavings(line) > 0)
    .sort((a, b) => expectedSavings(b) - expectedSavings(a));
  const kept = new Set(ranked.filter((line) => line.length < 200 && (room -= line.trim().length) >= 0));
  return [...new Set(lines)].filter((line) => kept.has(line)).join('\n');
}

function promptsAt(text: string, line: number, neighbours: string[]) {
  const { document } = new OpenDocument(python, text);
  const window = (changes = {}) =>
    promptAt(document, { line, linePrefix: '', lineSuffix: '' }, { ...WINDOW, ...changes });
  const inUse = namesIn(window().slice(-400));
  const lines = text.split('\n');
  const unseen = lines.toSpliced(line, SCORED_LINES).filter((other) => !window().includes(other));
  const likeness = (other: string) =>
    [...namesIn(other)].filter((name) => inUse.has(name)).length / (2 + namesIn(other).size);
  const defines = (other: string) =>
    Number(inUse.has(/^\s*(?:async )?(?:def|class) (\w+)|^(\w+) =/.exec(other)?.slice(1).find(Boolean) ?? ''));
  return {
    'the window and its headers': window(),
    'no headers': window({ headers: 0 }),
    'a longer window': window({ characters: WINDOW.characters + ROOM }),
    imports: `${best(unseen, (other) => Number(/^(import|from) /.test(other)))}\n\n${window()}`,
    'definitions of names in use': `${best(unseen, defines)}\n\n${window()}`,
    'like lines from other files': `${best(neighbours.join('\n').split('\n'), likeness)}\n\n${window()}`,
  };
}

export default async function context() {
  const random = new Random(1);
  const all = corpus('tuning');
  const files = random.sample(
    all.filter(({ text }) => text.length > 8000 && text.length < 60_000),
    PLACES,
  );
  const places = statementsIn(files.map(({ text }) => text)).map((statements, index) => ({
    ...files[index],
    line: random.pick(statements.slice(statements.length / 3, -SCORED_LINES))[0] - 1,
  }));
  const { network, tokenizer, documentStart } = (await startInProcess()).model;
  const { signal } = new AbortController();
  const results = await resumable('context', places, async ({ path, text, line }) => {
    const neighbours = all
      .filter((other) => other.path !== path)
      .sort((a, b) => Number(dirname(b.path) === dirname(path)) - Number(dirname(a.path) === dirname(path)));
    const target = tokenizer
      .encode(
        `\n${text
          .split('\n')
          .slice(line, line + SCORED_LINES)
          .join('\n')}`,
      )
      .slice(0, 64);
    const scores: Record<string, { tokens: number; loss: number }> = {};
    for (const [kind, prompt] of Object.entries(
      promptsAt(
        text,
        line,
        neighbours.slice(0, 5).map((other) => other.text),
      ),
    )) {
      const tokens = [...documentStart, ...tokenizer.encode(prompt.slice(0, -1))];
      await network.begin(tokens, signal);
      const readings = await network.grow(
        target.slice(0, -1).map((token, index) => ({ token, parent: index - 1 })),
        signal,
      );
      scores[kind] = {
        tokens: tokens.length,
        loss: -mean(readings.map(({ logits }, index) => new Distribution(logits).logProbability(target[index + 1]))),
      };
    }
    return scores;
  });

  const [base] = Object.keys(results[0]);
  console.table(
    Object.keys(results[0]).map((kind) => {
      const changes = results.map((result) => result[kind].loss - result[base].loss);
      return {
        kind,
        tokens: Math.round(mean(results.map((result) => result[kind].tokens))),
        'nats a token': mean(results.map((result) => result[kind].loss)).toFixed(3),
        change: mean(changes).toFixed(3),
        'standard error': (
          Math.sqrt(sum(changes.map((change) => (change - mean(changes)) ** 2))) / changes.length
        ).toFixed(3),
      };
    }),
  );
}
