/** The last word on what is shown. The promise rests on this alone: the exact edit, against the whole document. */
import type { Edit, StopGate } from '../automaton/gate';
import type { Cursor } from '../automaton/site';
import { lastWord } from '../automaton/text';
import type { CompletionAnswer, Suggestion } from '../completion/request';
import { statementsAround } from '../completion/statements';
import { calibrated, firstLine, worth } from '../completion/worth';
import type { Statement } from '../language/definition';
import type { OpenDocument } from './open-document';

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
    return suggestions.filter((suggestion) => this.statementsWith(suggestion));
  }

  private ranked(suggestions: Suggestion[]): Suggestion[] {
    const { language, someLine } = this.open;
    const scored = suggestions.flatMap((suggestion) => {
      const statements = this.statementsWith(suggestion);
      if (!statements) return [];
      const missing = language.missingNames(statements, someLine).length;
      return { ...suggestion, score: suggestion.score + Math.log(this.trustIn(statements) * MISSING_NAME ** missing) };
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
      const statements = most > best.worth && this.statementsWith(suggestion);
      const found = statements ? worth(suggestion.text, chance * this.trustIn(statements)) : 0;
      if (found > best.worth) best = { worth: found, shown: [suggestion] };
    }
    return best.shown;
  }

  /** The statements around the edit once it is made; null if it breaks the promise. */
  private statementsWith(edit: Edit): Statement[] | null {
    const { open, cursor, gate } = this;
    if (gate.judge(edit) === 'broken') return null;
    const statements = open.preview(cursor, edit, (from, to) => statementsAround(open.document, from, to));
    return open.language.addsEarlyError(statements) ? null : statements;
  }

  private trustIn(statements: Statement[]): number {
    return this.open.language.unknownNames(statements, this.open.someLine).length ? UNKNOWN_NAME : 1;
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
