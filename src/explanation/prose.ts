/** An explanation as text: the graphs' sentences, each with its description, marked as the model's. */
import type { Explanation } from '../analysis/explanation';
import { plainText, type Phrase, type Sentence } from '../analysis/sentences';
import { topicKey, type Description } from './topics';

export const NO_DESCRIPTION: Description = { summaries: [], purposes: {} };

/** The model marks code with backticks. */
export function phraseOf(text: string): Phrase {
  return text.split('`').flatMap((part, index) => (!part ? [] : index % 2 ? { code: part } : part));
}

/** Those of several parts each name their lines. */
export function summariesOf({ span }: Explanation, { summaries }: Description): string[] {
  const isWhole = summaries.length === 1 && summaries[0].first === 0 && span.line + summaries[0].last >= span.endLine;
  return summaries.map(({ first, last, text }) =>
    isWhole ? text : `Lines ${span.line + first}–${span.line + last}: ${text}`,
  );
}

/** A purpose belongs to the first sentence with its topic: a later one is about another value of the same name. */
export function withPurposes(sentences: Sentence[], { purposes }: Description): (Sentence & { purpose?: string })[] {
  const left = new Map(Object.entries(purposes));
  return sentences.map((sentence) => {
    const purpose = left.get(topicKey(sentence));
    left.delete(topicKey(sentence));
    return { ...sentence, purpose };
  });
}

export function brokenNote({ broken, misread }: Explanation): string | null {
  const named = (lines: number[]): string =>
    lines.length > 1
      ? `lines ${lines.slice(0, 8).join(', ')}${lines.length > 8 ? ' and more' : ''}`
      : `line ${lines[0]}`;
  const unsure = new Set(misread);
  const invalid = broken.filter((line) => !unsure.has(line));
  const notes = [
    invalid.length > 0 && `The code does not parse at ${named(invalid)}. It is explained as far as it does.`,
    misread.length > 0 && `Pushdown could not read ${named(misread)}, so the explanation may be wrong from there on.`,
  ];
  return notes.filter(Boolean).join(' ') || null;
}

export function inPlainText(
  explanation: Explanation,
  description: Description,
): Record<'summary' | 'dataFlow' | 'controlFlow', string> {
  const told = (sentences: Sentence[]): string =>
    withPurposes(sentences, description)
      .map(
        ({ phrase, depth, purpose }) =>
          `${'  '.repeat(depth)}${plainText(phrase)}${purpose ? ` [Model: ${purpose}]` : ''}`,
      )
      .join('\n');
  return {
    summary: summariesOf(explanation, description).join('\n'),
    dataFlow: told(explanation.dataFlow),
    controlFlow: told(explanation.controlFlow),
  };
}
