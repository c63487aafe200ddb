/** Which end of an unasked candidate shows, by its chance of being right. A model that was fitted on replays tells that. */
import fitted from './fitted/calibration.json';
import { predict, type Weights } from './perceptron';
import type { Candidate } from './request';
import { bestEnd, keysIn, type Costs } from './savings';
import type { Passed } from './shown';

/** What the checks on the whole document found; null if the candidate may not show. */
export type Verdict = { readsUnknownName: boolean } | null;

/** Each word of a suggestion that the user typed rather than accept divides its odds by this. */
const TYPED_PAST = 30;

export function featuresOf({ features = [] }: Candidate, verdict: Verdict | undefined): number[] {
  return [...features, Number(verdict?.readsUnknownName ?? false)];
}

/** `candidates` are starts of one text. Only one that would win is given to `check`, which takes milliseconds. */
export function mostSavings(
  candidates: Candidate[],
  check: (candidate: Candidate) => Verdict,
  costs: Costs,
  passed: Passed[],
  weights: Weights = fitted,
): Candidate | null {
  const verdicts = new Map<Candidate, Verdict>();
  const chanceOf = (candidate: Candidate): number => {
    const written = candidate.text.slice(0, candidate.cursor);
    const words = Math.max(0, ...passed.map(({ rest, words }) => (written.startsWith(rest) ? words : 0)));
    return 1 / (1 + Math.exp(-predict(weights, featuresOf(candidate, verdicts.get(candidate)))) * TYPED_PAST ** words);
  };
  for (;;) {
    const open = candidates.filter((candidate) => verdicts.get(candidate) !== null);
    const best = bestEnd(
      open.map((candidate) => ({ candidate, keys: keysIn(candidate), chance: chanceOf(candidate) })),
      costs,
    );
    if (!best || verdicts.has(best.candidate)) return best?.candidate ?? null;
    verdicts.set(best.candidate, check(best.candidate));
  }
}
