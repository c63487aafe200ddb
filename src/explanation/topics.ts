/** What the model is asked about an explained piece of code, and in which parts. */
import type { Explanation } from '../analysis/explanation';
import type { Sentence } from '../analysis/sentences';

/** The model's sentences about code. They name no line of the file, so they stay true when the code moves. */
export interface Description {
  /** One for each part, whose lines count from the code's first as 0. */
  summaries: { first: number; last: number; text: string }[];
  /** By `topicKey`. */
  purposes: Record<string, string>;
}

/** A description is `stale` if the code has changed since it was written. */
export type ShownDescription = { words: Description; state: 'none' | 'writing' | 'written' | 'stale' };

export interface Part {
  first: number;
  last: number;
  code: string;
  dataFlow: Sentence[];
  controlFlow: Sentence[];
}

/** A small model gets confused by more than this, and would keep the user waiting. */
const PART_CHARACTERS = 2400;
const MAX_PARTS = 12;
const LONGEST_LINE = 200;
const TOPICS = { dataFlow: 5, controlFlow: 4 };

export function verbOf({ topic }: Sentence): string {
  if (topic!.kind === 'output')
    return topic!.code.startsWith('return') || topic!.code.startsWith('yield') ? 'gives' : 'serves to';
  return ['loop', 'branch', 'handler'].includes(topic!.kind) || topic!.code.includes('(') ? 'serves to' : 'holds';
}

/** The start of the topic's line in the analysis. */
export function topicKey({ topic }: Sentence): string {
  return `- \`${topic?.code}\` (${topic?.kind})`;
}

/** `lines` are those of the explained code, without their common margin. */
export function partsOf(explanation: Explanation, lines: string[]): Part[] {
  const start = explanation.span.line;
  const starts = new Set(explanation.control.nodes.flatMap(({ span }) => (span ? span.line - start : [])));
  const short = lines.map((line) => line.slice(0, LONGEST_LINE).toWellFormed());
  const firsts = [0];
  let size = 0;
  for (const [index, line] of short.entries()) {
    // A statement is cut only if it is longer than a part by itself.
    if (size > PART_CHARACTERS * (starts.has(index) ? 0.8 : 1) && index < short.length - 2)
      [firsts[firsts.length], size] = [index, 0];
    size += line.trim().length;
  }
  const header = explanation.kind === 'function' ? [short[explanation.line - start], '    ...'] : [];
  const asked = new Set<string>();
  return firsts.slice(0, MAX_PARTS).map((first, index) => {
    const last = (firsts[index + 1] ?? short.length) - 1;
    const choose = (kind: keyof typeof TOPICS): Sentence[] => {
      const own = explanation[kind].filter(
        (one) =>
          one.topic &&
          Math.max(0, one.span.line - start) >= first &&
          one.span.line - start <= last &&
          !asked.has(topicKey(one)) &&
          asked.add(topicKey(one)),
      );
      const weight = (one: Sentence): number =>
        kind === 'controlFlow' ? -one.depth : explanation.values[explanation.dataFlow.indexOf(one)].reads.length || 1.5;
      const best = own.toSorted((a, b) => weight(b) - weight(a)).slice(0, TOPICS[kind]);
      return own.filter((one) => best.includes(one));
    };
    const code = [...(index ? header : []), ...short.slice(first, last + 1)].join('\n').replace(/\n{3,}/g, '\n\n');
    return { first, last, code, dataFlow: choose('dataFlow'), controlFlow: choose('controlFlow') };
  });
}
