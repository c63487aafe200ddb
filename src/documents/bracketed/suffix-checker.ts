/**
 * Runs the lines below on from a suggestion, in a language without indentation. A bracket too many or too few shows
 * only far away, so an error below is put down to the user only if a later statement is wrong in itself.
 */
import { makeFork, type ParserState } from '../../syntax/parser-state';
import { holdsCode } from '../../syntax/skim';
import { isBlank, leadingSpace } from '../../syntax/text';
import { sameCheckpoint, type Checkpoint, type Edge, type LineResult } from '../line-reader';
import { nextCode } from '../site';
import { SuffixChecker, type Edit, type Fit } from '../suffix-checker';
import { mergesStatements } from './boundaries';
import { topNestingOf } from './bracket-context';
import type { BracketedReader } from './reader';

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
    // A template's field that the next line goes on with is not over.
    const endsField =
      this.nestingOf(written) < this.nestingOf(parserState) &&
      following.count > 0 &&
      following.known?.result(0).fault === null;
    if (following.closeString && isBlank(lineSuffix.slice(replace)) && !endsField) return false;
    return !automaton.inString(automaton.feed(parserState, lineSuffix.slice(0, replace)));
  }

  join(edit: Edit, written: ParserState, atLineEnd: ParserState): Fit {
    const fit = this.joinLines(edit, written, atLineEnd);
    return fit !== 'broken' && mergesStatements(this.reader, this.site, edit) ? 'broken' : fit;
  }

  private joinLines({ replace }: Edit, written: ParserState, atLineEnd: ParserState): Fit {
    if (this.joins(atLineEnd)) return 'whole';
    // Only a block that the user began may stay unfinished.
    if (this.nestingOf(written) > this.nestingOf(this.site.parserState)) return 'broken';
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
    const { following } = this.site;
    const { anchor, brokenAbove, nestingAtEnd } = following;
    /** Whether the document reads all of the lines well. Then nothing short of that will do. */
    const exact = following.complete && following.faultless > following.count;
    const excused = (index: number): Fit => (this.mayExcuse(start, index) ? 'whole' : 'broken');
    if (exact && following.closeString !== (start.quote !== '')) return 'broken';
    const home = topNestingOf(following);
    const homeMargin = following.margins[home] ?? leadingSpace(this.site.linePrefix).length;
    /** Whether an unindented statement at home ends the search: later errors could then not be told from those before it. */
    let conclusive = brokenAbove || (anchor === home && this.nestingOf(start.parserState) > home);
    let [settled, hasFailed] = [false, false];
    /** Whether the suggestion moves a statement to a nesting that its indentation denies. Then no error is excused. */
    let doubted = false;
    /** The least nesting at which a statement has started since the cursor. */
    let floor = Infinity;
    /** The lines on which statements have started, with their nesting. */
    const starts = [{ index: 0, nesting: 0 }];
    /** Whether the fault lies in a later statement, and not after the end of the block that the cursor is in. */
    const isLater = ({ fault, edge, faultNesting = 0 }: LineResult, index: number, from: Checkpoint): boolean => {
      if (faultNesting < floor + Number(fault === 'misplaced')) return false;
      const reached = this.nestingReached(from, following.text(index));
      if (Math.min(edge?.nesting ?? floor, reached) < floor) return false;
      // What may follow a closer depends on the statement that opened it.
      return this.isWrongInItself(starts.findLast(({ nesting }) => nesting <= reached)!.index, index);
    };

    let checkpoint = start;
    let known: typeof following.known;
    for (let index = 0; index < following.count; index++) {
      if (!known && following.known && sameCheckpoint(checkpoint, following.known.checkpoint(index)))
        known = following.known;
      const text = following.text(index);
      if (known && exact) return 'whole';
      const result = this.readBelow(index, checkpoint, known);
      if (!result) return 'broken';
      const { fault, edge } = result;
      if (fault && !this.mayExcuse(start, index)) return 'broken';
      // The brackets below are what they are, so a statement that starts at another nesting cannot end well.
      const usual = edge && following.known?.result(index).edge;
      if (usual && usual.nesting !== edge.nesting) {
        if (exact) return 'broken';
        const fits = ({ kind, nesting }: Edge): boolean =>
          kind === 'starts' && leadingSpace(text).length === following.margins[nesting];
        doubted ||= !hasFailed && fits(usual) && !fits(edge);
      }
      if (fault && doubted) return 'broken';

      if (fault === 'missing') {
        // A line that fits only the top level ends the blocks that were left open above, or by a later statement.
        const open = (edge?.nesting === 0 && this.blockNesting(checkpoint)) || 0;
        const endsOthers = open > 0 && (open === home || floor <= home);
        if (!endsOthers && !isLater(result, index, checkpoint)) return 'broken';
      }
      const from = checkpoint;
      checkpoint = result.next;
      conclusive ||= fault === 'missing';
      hasFailed ||= fault !== null;
      if (edge?.kind === 'starts') {
        // An open bracket further below would hide that the outermost block is not open here. The indentation shows it.
        const leavesBlocks = edge.nesting <= home && home < floor;
        if (!exact && !hasFailed && leavesBlocks && leadingSpace(text).length > homeMargin) return 'broken';
        floor = Math.min(floor, edge.nesting);
        starts.push({ index, nesting: edge.nesting });
        if (edge.nesting <= home && /^\S/.test(text) && !exact && !doubted && this.mayExcuse(start, Infinity)) {
          if (conclusive || this.fitsFrom(index, checkpoint)) return 'whole';
          settled = true;
        }
      }
      if (fault && fault !== 'missing' && !isLater(result, index, from)) return 'broken';
      conclusive ||= fault !== null;
    }
    if (settled) return 'whole';
    if (!following.complete)
      return this.nestingOf(checkpoint.parserState) === nestingAtEnd ? excused(Infinity) : 'broken';
    if (!this.reader.faultAtEnd(checkpoint)) return 'whole';
    const isOthers = (brokenAbove && this.blockNesting(checkpoint) === home) || (floor <= home && !checkpoint.quote);
    return isOthers && !doubted && !endsEarlierText(this.linesBelow(starts.at(-1)!.index, following.count - 1))
      ? excused(following.count)
      : 'broken';
  }

  /** Undefined within a statement. */
  private blockNesting({ parserState }: Checkpoint): number | undefined {
    return this.automaton.blocksAt(parserState).at(0)?.nesting;
  }

  /** The least that a faulty line comes down to. A closer that does not fit counts as closing a bracket. */
  private nestingReached({ parserState }: Checkpoint, line: string): number {
    const { automaton } = this;
    const viable = automaton.longestViable(parserState, line);
    const atCloser = automaton.tables.surface.closers.includes(line[viable.length] ?? '\n');
    return Math.min(automaton.leastNesting(parserState, line), this.nestingOf(viable.parserState) - Number(atCloser));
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

  /** By the document's own reading, which spares reading a long file again. `after` has read that line. */
  private fitsFrom(index: number, after: Checkpoint): boolean {
    const { known, count } = this.site.following;
    const edge = known?.faultlessFrom(index) && known.result(index).edge;
    if (!known || !edge || edge.kind !== 'starts') return false;
    // At the same nesting, another state shows that the top level takes other statements now, as after a namespace.
    const own = known.checkpoint(index + 1);
    const isElsewhere = this.nestingOf(own.parserState) !== this.nestingOf(after.parserState);
    const needsNoOpener = this.nestingOf(known.checkpoint(count).parserState) >= edge.nesting;
    return needsNoOpener && (isElsewhere || sameCheckpoint(own, after));
  }

  private joins(parserState: ParserState): boolean {
    return this.verdictFrom(this.reader.checkpointAt(parserState)) === 'whole';
  }

  private nestingOf(parserState: ParserState): number {
    return this.automaton.settled(parserState)[0].stack.nesting;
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
