/** Runs the lines below on from a suggestion, in a language that marks blocks by indentation. */
import { marginOf } from '../../syntax/layout';
import type { ParserState } from '../../syntax/parser-state';
import { hasStrayCloser, holdsCode, quoteAfter, skim, startsClause } from '../../syntax/skim';
import { firstWord } from '../../syntax/text';
import { sameCheckpoint, type Checkpoint } from '../line-reader';
import { CLOSER_SEARCH_LINES, SuffixChecker, type Edit, type Fit } from '../suffix-checker';

export class IndentedSuffixChecker extends SuffixChecker {
  hidesCode({ text, replace }: Edit): boolean {
    const quote = this.quoteAt(text);
    return (
      text.trimEnd().endsWith('\\') || (quote !== '' && quote !== this.quoteAt(this.site.lineSuffix.slice(0, replace)))
    );
  }

  join({ text, replace }: Edit, _: ParserState, parserState: ParserState): Fit {
    const between = this.automaton.betweenStatements(parserState);
    const quote = between ? '' : this.quoteAt(`${text}${this.site.lineSuffix.slice(replace)}\n`);
    return this.verdictFrom({ parserState, quote, skipping: false });
  }

  protected runOn(start: Checkpoint): Fit {
    const { following } = this.site;
    const { surface } = this.automaton.tables;
    let fit: Fit = 'whole';
    let checkpoint = start;
    let known: typeof following.known;
    /** The first line after the cursor's statement, and the first line of the current one. */
    let free = -1;
    let statement = '';
    /** A line indented no more than this belongs to a block or clause chain that the cursor's line can change. */
    let reach = Infinity;
    /** After a fault that is the user's own, only the indentation within reach is still looked at. */
    let excused = false;
    const isUsersOwn = (index: number): boolean =>
      free >= 0 && this.mayExcuse(start, index) && !this.needsOpener(free) && !(index === 0 && this.needsJoin());

    for (let index = 0; index < following.count; index++) {
      if (excused && reach < 0) return fit;
      const text = following.text(index);
      const startsStatement = this.automaton.betweenStatements(checkpoint.parserState);
      if (startsStatement && free < 0) free = index;
      if (!known && following.known && sameCheckpoint(checkpoint, following.known.checkpoint(index))) {
        known = following.known;
        if (known.faultlessFrom(index) && !this.reader.faultAtEnd(known.checkpoint(following.count))) return fit;
      }
      const result = this.readBelow(index, checkpoint, known);
      if (!result) return 'broken';
      const { next, fault } = result;
      checkpoint = next;

      const inReach = reach >= 0 && startsStatement && holdsCode(surface, text) && marginOf(text).columns <= reach;
      if (fault === 'missing' && inReach && !excused) fit = 'unfinished';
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

    if (excused) return fit;
    if (!following.complete) return !start.quote && following.closeString ? 'broken' : fit;
    const fault = this.reader.faultAtEnd(checkpoint);
    if (fault === 'syntax') return isUsersOwn(following.count) ? fit : 'broken';
    return fault === 'missing' && reach >= 0 ? 'unfinished' : fit;
  }

  /** Whether the lines from `from` on close a bracket that the cursor's line could have opened. */
  private needsOpener(from: number): boolean {
    const { following } = this.site;
    const { surface } = this.automaton.tables;
    let brackets = '';
    for (let index = from, quote = ''; index < Math.min(following.count, from + CLOSER_SEARCH_LINES); index++) {
      const text = following.text(index);
      if (!quote && surface.statementWords.includes(firstWord(text))) break;
      brackets += skim(surface, text, quote).brackets;
      quote = quoteAfter(surface, text, quote);
    }
    return hasStrayCloser(surface, brackets);
  }
}
