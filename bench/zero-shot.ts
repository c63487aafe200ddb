/** CodePAD's zero-shot experiment: code from the English alone. SCORER names a Python with `sacrebleu` and `codebleu`. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Constraint } from '../src/decoding/constraint';
import { HeadScorer } from '../src/decoding/head/scorer';
import { LocalBackend } from '../src/decoding/local-backend';
import { FENCE } from '../src/prompts/secot';
import { GrammarConstraint } from '../src/syntax/grammar-constraint';
import { automaton } from '../test/support/automaton';
import { sharedRows } from '../test/support/paths';
import { PYTHON, parses, pythonVersion } from '../test/support/python';
import { withGain } from '../train/accuracy';
import { Random } from '../train/random';
import { startInProcess } from './in-process';
import { resumable } from './report';

const CONALA_SAMPLE = 300;
const MAX_TOKENS = 256;

const SETS = {
  MBPP: () =>
    sharedRows<{ split: string; prompt: string; code: string }>('mbpp-sanitized')
      .filter(({ split }) => split === 'test')
      .map(({ prompt, code }) => ({ question: prompt, reference: code })),
  CoNaLa: () =>
    new Random(1)
      .sample(
        sharedRows<{ intent: string; rewritten_intent: string | null; snippet: string }>('conala-train'),
        CONALA_SAMPLE,
      )
      .map((row) => ({
        question: `Write one line of Python: ${row.rewritten_intent ?? row.intent}`,
        reference: row.snippet,
      })),
};

/** A block of code, which a line that starts with a backtick ends. With a writer, it may end only where that accepts. */
class Block implements Constraint<Block> {
  constructor(
    private readonly grammarConstraint: GrammarConstraint | null,
    readonly text = '',
    readonly ended = false,
  ) {}

  write(text: string) {
    return Array.from(text).reduce<Block | null>((block, character) => block && block.take(character), this);
  }

  allowsAny(from: number, to: number) {
    return this.grammarConstraint?.allowsAny(from, to) ?? true;
  }

  rule() {
    return this.grammarConstraint?.rule();
  }

  private take(character: string): Block | null {
    const { grammarConstraint, text, ended } = this;
    if (ended) return this;
    if (character === FENCE[0] && text.endsWith('\n'))
      return !grammarConstraint || automaton.accepts(grammarConstraint.parserState)
        ? new Block(grammarConstraint, text, true)
        : null;
    const further = grammarConstraint && grammarConstraint.write(character);
    return grammarConstraint && !further ? null : new Block(further, text + character);
  }
}

export default async function zeroShot(...sets: (keyof typeof SETS)[]) {
  const { shared, head } = await startInProcess({ sharing: true });
  const grammarConstraint = GrammarConstraint.at(automaton, pythonVersion(), automaton.start, '');
  const variants = [
    ['the model alone', new LocalBackend(shared), null],
    ['with the automaton', new LocalBackend(shared), grammarConstraint],
    ['and the head', new LocalBackend(shared, head && new HeadScorer(head)), grammarConstraint],
  ] as const;
  const guide = ({ state }) => (state.constraint.ended ? 'stop' : 'go on');
  const options = { guide, maxTokens: MAX_TOKENS };

  for (const set of sets.length ? sets : (['MBPP', 'CoNaLa'] as const)) {
    const tasks = SETS[set]();
    const results = await resumable(`zero-shot-${set}`, tasks, async ({ question }) => {
      const prompt = {
        examples: [],
        question,
        opening: `${FENCE}python\n`,
        unopened: { question, continuation: String },
      };
      const answers = [];
      for (const [, backend, constraint] of variants) {
        const search = await backend.begin(prompt, new Block(constraint), options, new AbortController().signal);
        const [{ path, cut }] = await search.sample([null]);
        answers.push({ code: path.state.constraint.text.trimEnd(), cut });
      }
      return answers;
    });
    const columns = variants.map((_, column) => results.map((answers) => answers[column]));
    const codes = columns.map((answers) => answers.map(({ code }) => code));
    const grammatical = codes.map((all) => parses(all).map((verdict) => ({ hits: Number(verdict), count: 1 })));
    const scores = JSON.parse(
      execFileSync(process.env.SCORER ?? PYTHON, [join(__dirname, 'zero_shot.py')], {
        input: JSON.stringify({ references: tasks.map(({ reference }) => reference), systems: codes }),
        // CodeBLEU's data-flow match follows the order of a set.
        env: { ...process.env, PYTHONHASHSEED: '0' },
        encoding: 'utf8',
      }),
    );
    console.log(`${set}, ${tasks.length} tasks, against the model alone`);
    console.table(
      variants.map(([variant], column) => ({
        variant,
        grammatical: withGain(grammatical[column], grammatical[0], 1),
        ...scores[column],
        'cut off': columns[column].filter(({ cut }) => cut).length,
        'other code': codes[column].filter((code, index) => code !== codes[0][index]).length,
      })),
    );
  }
}
