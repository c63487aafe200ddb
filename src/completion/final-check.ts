/** The last word on what is shown. The promise rests on this alone: the exact edit, against the whole document. */
import { editedView } from '../documents/edited-view';
import type { OpenDocument } from '../documents/open-document';
import type { Cursor } from '../documents/site';
import type { Edit, StopGate } from '../documents/stop-gate';
import type { EditedView } from '../languages/definition';
import { lastWord } from '../syntax/text';
import type { Candidate, CompletionAnswer } from './request';
import { calibrated, expectedSavings, firstLine } from './savings';

/** A suggestion that reads a name which nothing defines is taken to be this much less likely. */
const UNKNOWN_NAME = 0.6;
/** And so is one for each name that the code below it reads, and that it leaves undefined. */
const MISSING_NAME = 0.002;
/** How many lines either way are searched for a suggestion's text. */
const NEAR_LINES = 400;

export class FinalCheck {
  constructor(
    private readonly open: OpenDocument,
    private readonly cursor: Cursor,
    private readonly gate: StopGate,
  ) {}

  /** What may be shown of an answer, best first. */
  shown({ candidates, showing }: CompletionAnswer): Candidate[] {
    if (showing === 'if worthwhile') return this.worthiest(candidates);
    if (showing === 'ranked') return this.ranked(candidates);
    return candidates.filter((candidate) => this.passes(candidate));
  }

  passes(edit: Edit): boolean {
    return this.surroundingsWith(edit) !== null;
  }

  private ranked(candidates: Candidate[]): Candidate[] {
    const { language } = this.open;
    const scored = candidates.flatMap((candidate) => {
      const view = this.surroundingsWith(candidate);
      if (!view) return [];
      const missing = language.missingNames(view).length;
      return {
        ...candidate,
        score: candidate.score + Math.log(this.trustIn(view) * MISSING_NAME ** missing),
      };
    });
    return scored.sort((a, b) => b.score - a.score);
  }

  private worthiest(candidates: Candidate[]): Candidate[] {
    const hopes = candidates.map((candidate) => {
      const chance = calibrated(candidate.confidence, this.isInDocument(candidate.text));
      return { candidate, chance, most: expectedSavings(candidate.text, chance) };
    });
    let best = { expectedSavings: 0, shown: [] as Candidate[] };
    for (const { candidate, chance, most } of hopes.sort((a, b) => b.most - a.most)) {
      const view = most > best.expectedSavings && this.surroundingsWith(candidate);
      const found = view ? expectedSavings(candidate.text, chance * this.trustIn(view)) : 0;
      if (found > best.expectedSavings) best = { expectedSavings: found, shown: [candidate] };
    }
    return best.shown;
  }

  /** The document once the edit is made; null if it breaks the promise. */
  private surroundingsWith(edit: Edit): EditedView | null {
    const { open, cursor, gate } = this;
    if (gate.judge(edit) === 'broken') return null;
    const view = editedView(open, cursor, edit);
    return open.language.addsEarlyError(view) ? null : view;
  }

  private trustIn(view: EditedView): number {
    return this.open.language.unknownNames(view).length ? UNKNOWN_NAME : 1;
  }

  /** With the start of the word that the cursor is in. */
  private isInDocument(text: string): boolean {
    const { document } = this.open;
    const { line, linePrefix } = this.cursor;
    const phrase = (lastWord(linePrefix) + firstLine(text)).trim();
    for (let near = Math.max(0, line - NEAR_LINES); near < Math.min(document.lineCount, line + NEAR_LINES); near++) {
      if (document.text(near).includes(phrase)) return true;
    }
    return false;
  }
}
