/** Joins a suggestion to the text after it, in a language without indentation. */
import { makeFork, type ParserState } from '../../syntax/parser-state';
import { hasStrayCloser, holdsCode, skim } from '../../syntax/skim';
import { isBlank, leadingSpace } from '../../syntax/text';
import type { Checkpoint } from '../line-reader';
import { nextCode } from '../site';
import { CLOSER_SEARCH_LINES, SuffixChecker, type Edit, type Fit } from '../suffix-checker';
import { mergesStatements } from './boundaries';
import type { BracketedReader } from './reader';
import { RunOn, type RunOnContext } from './run-on';

export class BracketedSuffixChecker extends SuffixChecker {
  declare protected readonly reader: BracketedReader;
  private readonly wrongInThemselves = new Map<string, boolean>();

  hidesCode({ replace }: Edit, written: ParserState): boolean {
    const { automaton } = this;
    const { parserState, lineSuffix, following } = this.site;
    const spansLines = (state: ParserState): boolean => automaton.inComment(automaton.feed(state, '\n'));
    const outlastsLine = (state: ParserState): boolean => spansLines(automaton.feed(state, lineSuffix.slice(replace)));
    // Text between the two signs of a comment's end takes that end away.
    if (automaton.inComment(written))
      return spansLines(written) && (!spansLines(parserState) || (outlastsLine(written) && !outlastsLine(parserState)));
    if (!automaton.inString(written)) return false;
    const endsField = automaton.nestingOf(written) < automaton.nestingOf(parserState) && this.continuesField();
    if (following.closeString && isBlank(lineSuffix.slice(replace)) && !endsField) return false;
    return !automaton.inString(automaton.feed(parserState, lineSuffix.slice(0, replace)));
  }

  join(edit: Edit, written: ParserState, atLineEnd: ParserState): Fit {
    const fit = this.joinLines(edit, written, atLineEnd);
    return fit !== 'broken' && mergesStatements(this.reader, this.site, edit) ? 'broken' : fit;
  }

  /** Whether the lines below go on with the template's field that the cursor is in, or close it. */
  private continuesField(): boolean {
    const { count, known } = this.site.following;
    if (count > 0 && known?.result(0).fault === null) return true;
    if (known?.checkpoint(0).quote) return false;
    const { surface } = this.automaton.tables;
    let brackets = '';
    for (const line of this.linesBelow(0, Math.min(count, CLOSER_SEARCH_LINES) - 1)) {
      brackets += skim(surface, line, '').brackets;
      if (this.reader.longQuotes.some((quote) => line.includes(quote))) break;
    }
    return hasStrayCloser(surface, brackets);
  }

  private joinLines({ replace }: Edit, written: ParserState, atLineEnd: ParserState): Fit {
    if (this.joins(atLineEnd)) return 'whole';
    // Only a block that the user began may stay unfinished.
    if (this.automaton.nestingOf(written) > this.automaton.nestingOf(this.site.parserState)) return 'broken';
    // After a whole statement, braces would be a block of their own and no body.
    const withinHeader =
      holdsCode(this.automaton.tables.surface, this.site.lineSuffix.slice(replace)) &&
      !this.automaton.betweenStatements(atLineEnd);
    const ends = [atLineEnd, ...(withinHeader ? this.withEmptyBody(atLineEnd) : [])];
    const isFinishable = (end: ParserState): boolean =>
      this.automaton.betweenStatements(end) && [end, ...this.withClosingWord(end)].some((one) => this.joins(one));
    return ends.some((end) => isFinishable(end) || this.endsIndentedText(end)) ? 'unfinished' : 'broken';
  }

  protected runOn(start: Checkpoint): Fit {
    const continuesString = (): boolean => this.automaton.inString(this.site.parserState) && this.needsJoin();
    const context: RunOnContext = {
      reader: this.reader,
      site: this.site,
      read: (index, checkpoint, known) => this.readBelow(index, checkpoint, known),
      mayExcuse: (index) => this.mayExcuse(start, index) && !(index === 0 && continuesString()),
      isWrongInItself: (first, last) => this.isWrongInItself(first, last),
      endsEarlierText: (first, last) => endsEarlierText(this.linesBelow(first, last)),
    };
    return new RunOn(context, start).verdict();
  }

  private linesBelow(first: number, last: number): string[] {
    return Array.from({ length: last - first + 1 }, (_, index) => this.site.following.text(first + index));
  }

  private isWrongInItself(first: number, last: number): boolean {
    const key = `${first} ${last}`;
    if (!this.wrongInThemselves.has(key)) {
      const lines = this.linesBelow(first, last);
      this.wrongInThemselves.set(key, !endsEarlierText(lines) && this.reader.isWrongInItself(lines));
    }
    return this.wrongInThemselves.get(key)!;
  }

  private joins(parserState: ParserState): boolean {
    return this.verdictFrom(this.reader.checkpointAt(parserState)) === 'whole';
  }

  private withEmptyBody(parserState: ParserState): ParserState[] {
    const { automaton } = this;
    const { openers, closers } = automaton.tables.surface;
    return [...openers].flatMap((opener, index) => {
      const opened = automaton.feed(parserState, opener);
      return automaton.expectsBlock(opened) ? [automaton.feed(opened, `${closers[index]}\n`)] : [];
    });
  }

  /** No editor adds an `end` as it adds a brace, so it is often still to be typed. */
  private withClosingWord(parserState: ParserState): ParserState[] {
    const { automaton } = this;
    const { terminalNames, terminalRoles } = automaton.tables;
    const words = [...terminalNames.keys()].filter(
      (id) => terminalRoles[id] === 'closer' && /\w/.test(terminalNames[id]),
    );
    return automaton
      .betweenTokens(parserState)
      .flatMap((fork) =>
        words
          .flatMap((id) => automaton.layout.shift(fork, id))
          .map((stack) => [makeFork(stack, fork.level, fork.gap, null)]),
      );
  }

  /** Whether a statement is whole, in a block that the file ends in. */
  private endsIndentedText(parserState: ParserState): boolean {
    const { linePrefix, following } = this.site;
    if (!/^\s/.test(linePrefix) || !following.complete || !this.automaton.betweenStatements(parserState)) return false;
    return nextCode(this.automaton, following) === null;
  }
}

/** Whether an operator stands further left than its statement began, as the `>` of earlier type arguments does. */
function endsEarlierText(lines: string[]): boolean {
  return lines.some((line) => /^\s*[^\s\w)\]}/]/.test(line) && leadingSpace(line) < leadingSpace(lines[0]));
}
