/** Decides which candidates are shown, and in which order. None is shown unless it passes the final check. */
import type { CursorContext } from '../documents/cursor-context';
import { finalCheck } from '../documents/final-check';
import type { EditedView } from '../languages/definition';
import { lastWord } from '../syntax/text';
import type { Candidate, CompletionAnswer } from './request';
import { calibrated, expectedSavings, firstLine } from './savings';

/** How much less likely a candidate is taken to be if it reads a name that nothing defines. */
const UNKNOWN_NAME = 0.6;
/** The same for each name that the code below reads, and that the candidate leaves undefined. */
const MISSING_NAME = 0.002;
/** The same if whole lines are still missing after it. */
const UNFINISHED = 0.05;
/** Added to the log-likelihood for each character but white space, since less text is always likelier. */
const LENGTH_REWARD = 0.06;
/** How many lines above and below the cursor are searched for a candidate's text. */
const NEAR_LINES = 400;

/** Best first. */
export function suggestionsFrom(context: CursorContext, { candidates, selection }: CompletionAnswer): Candidate[] {
  if (selection === 'most savings') return mostSavings(context, candidates);
  if (selection === 'ranked') return ranked(context, candidates);
  return candidates.filter((candidate) => finalCheck(context, candidate));
}

function ranked(context: CursorContext, candidates: Candidate[]): Candidate[] {
  const scored = candidates.flatMap((candidate) => {
    const view = finalCheck(context, candidate);
    if (!view) return [];
    const weight =
      nameWeight(context, view) *
      MISSING_NAME ** context.language.missingNames(view).length *
      (candidate.fit === 'whole' ? 1 : UNFINISHED);
    const reward = LENGTH_REWARD * candidate.text.replace(/\s/g, '').length;
    return { ...candidate, score: candidate.score + reward + Math.log(weight) };
  });
  return scored.sort((a, b) => b.score - a.score);
}

/** The one that is expected to save the most keys, if any saves some. One that cannot win is spared the final check. */
function mostSavings(context: CursorContext, candidates: Candidate[]): Candidate[] {
  const bounded = candidates.map((candidate) => {
    const chance = calibrated(candidate.confidence, isInDocument(context, candidate.text));
    return { candidate, chance, atMost: expectedSavings(candidate.text, chance) };
  });
  let best = { savings: 0, shown: [] as Candidate[] };
  for (const { candidate, chance, atMost } of bounded.sort((a, b) => b.atMost - a.atMost)) {
    const view = atMost > best.savings && finalCheck(context, candidate);
    const savings = view ? expectedSavings(candidate.text, chance * nameWeight(context, view)) : 0;
    if (savings > best.savings) best = { savings, shown: [candidate] };
  }
  return best.shown;
}

function nameWeight({ language }: CursorContext, view: EditedView): number {
  return language.unknownNames(view).length ? UNKNOWN_NAME : 1;
}

/** Whether a nearby line has the text, with the start of the word that the cursor is in. */
function isInDocument({ snapshot, line, linePrefix }: CursorContext, text: string): boolean {
  const phrase = (lastWord(linePrefix) + firstLine(text)).trim();
  const near = snapshot.lines(Math.max(0, line - NEAR_LINES), Math.min(snapshot.document.lineCount, line + NEAR_LINES));
  return near.some((other) => other.includes(phrase));
}
