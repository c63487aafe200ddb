/** Which kinds of sentence about code a model is trusted with. A wrong sentence is worse than none. */

/** Summaries go by how likely the model finds its own sentence, and the others by their verb. */
export const SENTENCE_KINDS = ['likely summary', 'unlikely summary', 'holds', 'gives', 'serves to'] as const;
export type SentenceKind = (typeof SENTENCE_KINDS)[number];

/** What the benchmark `words` found. */
export type SentenceScores = Partial<Record<SentenceKind, { right: number; of: number }>>;

const LEAST_SHARE = 0.9;
/** Fewer sentences could reach that share by luck. */
const FEWEST_SENTENCES = 30;

/** None for a model that was never measured. */
export function trustedKinds(scores: SentenceScores = {}): SentenceKind[] {
  return SENTENCE_KINDS.filter((kind) => {
    const { right = 0, of = 0 } = scores[kind] ?? {};
    return of >= FEWEST_SENTENCES && right / of >= LEAST_SHARE;
  });
}
