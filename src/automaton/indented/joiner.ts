/** Runs the lines below on from a suggestion, in a language that marks blocks by indentation. */
import type { Configuration } from '../configuration';
import { Joiner, type Edit, type Joining } from '../joiner';
import { marginOf } from '../layout';
import { sameCheckpoint, type Checkpoint } from '../lines';
import { holdsCode, quoteAfter, skim, startsClause } from '../skim';
import { firstWord } from '../text';

/** How far below an error a closer is looked for that belongs to the cursor's line. */
const CLOSER_SEARCH_LINES = 500;

export class IndentedJoiner extends Joiner {
  hidesCode({ text, replace }: Edit): boolean {
    const quote = this.quoteAt(text);
    return text.trimEnd().endsWith('\\') || (quote !== '' && quote !== this.quoteAt(this.site.rest.slice(0, replace)));
  }

  join({ text, replace }: Edit, _: Configuration, configuration: Configuration): Joining {
    const between = this.automaton.betweenStatements(configuration);
    const quote = between ? '' : this.quoteAt(`${text}${this.site.rest.slice(replace)}\n`);
    return this.verdictFrom({ configuration, quote, skipping: false });
  }

  protected runOn(start: Checkpoint): Joining {
    const { following } = this.site;
    const { surface } = this.automaton.tables;
    let joining: Joining = 'whole';
    let checkpoint = start;
    let known: typeof following.known;
    /** The first line after the cursor's statement, and the first line of the current one. */
    let free = -1;
    let statement = '';
    /** A line indented no more than this belongs to a block or clause chain that the cursor's line can change. */
    let reach = Infinity;
    /** After a fault that is the user's own, only the indentation within reach is still looked at. */
    let excused = false;
    const isUsersOwn = (index: number): boolean => free >= 0 && this.mayExcuse(start, index) && !this.needsOpener(free);

    for (let index = 0; index < following.count; index++) {
      if (excused && reach < 0) return joining;
      const text = following.text(index);
      const startsStatement = this.automaton.betweenStatements(checkpoint.configuration);
      if (startsStatement && free < 0) free = index;
      if (!known && following.known && sameCheckpoint(checkpoint, following.known.checkpoint(index))) {
        known = following.known;
        if (known.faultlessFrom(index) && !this.reader.faultAtEnd(known.checkpoint(following.count))) return joining;
      }
      const result = this.readBelow(index, checkpoint, known);
      if (!result) return 'broken';
      const { next, fault } = result;
      checkpoint = next;

      const inReach = reach >= 0 && startsStatement && holdsCode(surface, text) && marginOf(text).columns <= reach;
      if (fault === 'missing' && inReach && !excused) joining = 'unfinished';
      if (fault && fault !== 'missing') {
        // A soft keyword out of place fails only where it stops looking like a name.
        const misplaced = startsStatement
          ? fault === 'misplaced' && inReach
          : startsClause(surface, statement) && marginOf(statement).columns === reach;
        if (misplaced || (!excused && !isUsersOwn(index))) return 'broken';
        excused = true;
      }
      if (startsStatement) statement = text;
      if (inReach) reach = marginOf(text).columns - (startsClause(surface, text) ? 0 : 1);
    }

    if (excused) return joining;
    if (!following.complete) return !start.quote && following.closeString ? 'broken' : joining;
    const fault = this.reader.faultAtEnd(checkpoint);
    if (fault === 'syntax') return isUsersOwn(following.count) ? joining : 'broken';
    return fault === 'missing' && reach >= 0 ? 'unfinished' : joining;
  }

  /** Whether the lines from `from` on close a bracket that the cursor's line could have opened. */
  private needsOpener(from: number): boolean {
    const { following } = this.site;
    const { surface } = this.automaton.tables;
    let depth = 0;
    for (let index = from, quote = ''; index < Math.min(following.count, from + CLOSER_SEARCH_LINES); index++) {
      const text = following.text(index);
      if (!quote && surface.statementWords.includes(firstWord(text))) break;
      for (const bracket of skim(surface, text, quote).brackets) {
        if ((depth += surface.openers.includes(bracket) ? 1 : -1) < 0) return true;
      }
      quote = quoteAfter(surface, text, quote);
    }
    return false;
  }
}
