/** A seeded record of someone who types lines of real files, with pauses and jumps. */
import { statementsIn } from '../test/support/python';
import type { Split } from '../train/packages';
import { Random } from '../train/random';
import { corpus } from './corpus';

export interface Key {
  /** Enter comes with the new line's indentation, as the editor types it. */
  text: string;
  /** The time to the next key. After a pause, it starts when the answer has come. */
  gapMs: number;
  pause: boolean;
}

/** The cursor jumps to the end of `before`, rests, and the keys are typed there. */
export interface Place {
  before: string;
  after: string;
  restMs: number;
  keys: Key[];
}

const LINES = 4;
const PAUSE_AFTER = { enter: 0.5, separator: 0.2, other: 0.02 };

export function typingTrace(split: Split, places: number): Place[] {
  const random = new Random(1);
  const between = (least: number, most: number) => least + random.below(most - least);
  const texts = random
    .sample(
      corpus(split).filter(({ text }) => text.length > 6000 && text.length < 60_000),
      places,
    )
    .map(({ text }) => text);
  return statementsIn(texts).map((statements, index) => {
    const lines = texts[index].split('\n');
    const isCode = (line: number) => /^\s+\w/.test(lines[line - 1]);
    const ends = new Set(statements.map(([, last]) => last));
    const fitting = statements.filter(([first]) => first > 30 && ends.has(first + LINES - 1) && isCode(first));
    const [first] = random.pick(fitting.length ? fitting : statements);
    const typed = `\n${lines.slice(first - 1, first - 1 + LINES).join('\n')}`;
    const keys = typed.match(/\n *|./gu)!.map((text): Key => {
      const kind = text[0] === '\n' ? 'enter' : /[ (.[]/.test(text) ? 'separator' : 'other';
      const pause = random.below(100) < 100 * PAUSE_AFTER[kind];
      return { text, pause, gapMs: pause ? between(300, 900) : between(60, 200) };
    });
    return {
      before: lines.slice(0, first - 1).join('\n'),
      after: `\n${lines.slice(first - 1 + LINES).join('\n')}`,
      restMs: between(500, 2500),
      keys,
    };
  });
}
