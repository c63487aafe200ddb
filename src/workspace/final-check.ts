/** The last word on what is shown. The promise rests on this alone: the exact edit, against the whole document. */
import type { Edit, StopGate } from '../automaton/gate';
import type { Cursor } from '../automaton/site';
import { lastWord } from '../automaton/text';
import type { CompletionAnswer, Suggestion } from '../completion/request';
import { calibrated, firstLine, worth } from '../completion/worth';
import type { Surroundings } from '../language/definition';
import type { OpenDocument } from './open-document';
import { surroundingsOf } from './surroundings';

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
  shown({ suggestions, showing }: CompletionAnswer): Suggestion[] {
    if (showing === 'if worthwhile') return this.worthiest(suggestions);
    if (showing === 'ranked') return this.ranked(suggestions);
    return suggestions.filter((suggestion) => this.passes(suggestion));
  }

  passes(edit: Edit): boolean {
    return this.surroundingsWith(edit) !== null;
  }

  private ranked(suggestions: Suggestion[]): Suggestion[] {
    const { language } = this.open;
    const scored = suggestions.flatMap((suggestion) => {
      const surroundings = this.surroundingsWith(suggestion);
      if (!surroundings) return [];
      const missing = language.missingNames(surroundings).length;
      return {
        ...suggestion,
        score: suggestion.score + Math.log(this.trustIn(surroundings) * MISSING_NAME ** missing),
      };
    });
    return scored.sort((a, b) => b.score - a.score);
  }

  private worthiest(suggestions: Suggestion[]): Suggestion[] {
    const hopes = suggestions.map((suggestion) => {
      const chance = calibrated(suggestion.confidence, this.isInDocument(suggestion.text));
      return { suggestion, chance, most: worth(suggestion.text, chance) };
    });
    let best = { worth: 0, shown: [] as Suggestion[] };
    for (const { suggestion, chance, most } of hopes.sort((a, b) => b.most - a.most)) {
      const surroundings = most > best.worth && this.surroundingsWith(suggestion);
      const found = surroundings ? worth(suggestion.text, chance * this.trustIn(surroundings)) : 0;
      if (found > best.worth) best = { worth: found, shown: [suggestion] };
    }
    return best.shown;
  }

  /** The document once the edit is made; null if it breaks the promise. */
  private surroundingsWith(edit: Edit): Surroundings | null {
    const { open, cursor, gate } = this;
    if (gate.judge(edit) === 'broken') return null;
    const surroundings = surroundingsOf(open, cursor, edit);
    return open.language.addsEarlyError(surroundings) ? null : surroundings;
  }

  private trustIn(surroundings: Surroundings): number {
    return this.open.language.unknownNames(surroundings).length ? UNKNOWN_NAME : 1;
  }

  /** With the start of the word that the cursor is in. */
  private isInDocument(text: string): boolean {
    const { document } = this.open;
    const { line, head } = this.cursor;
    const phrase = (lastWord(head) + firstLine(text)).trim();
    for (let near = Math.max(0, line - NEAR_LINES); near < Math.min(document.lineCount, line + NEAR_LINES); near++) {
      if (document.text(near).includes(phrase)) return true;
    }
    return false;
  }
}
