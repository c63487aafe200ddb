/**
 * One run of the lines below a suggestion, in a language without indentation. A bracket too many or too few shows only
 * far away, so an error below is put down to the user only if a later statement is wrong in itself.
 */
import { leadingSpace } from '../../syntax/text';
import { sameCheckpoint, type Checkpoint, type Edge, type LineResult } from '../line-reader';
import type { LinesBelow, Site } from '../site';
import type { Fit } from '../suffix-checker';
import { topNestingOf } from './bracket-context';
import type { BracketedReader } from './reader';

/** What the runs from one cursor have in common. Lines are numbered as in `LinesBelow`. */
export interface RunOnContext {
  reader: BracketedReader;
  site: Site;
  read: (index: number, checkpoint: Checkpoint, known: LinesBelow['known']) => LineResult | null;
  mayExcuse: (index: number) => boolean;
  /** Whether no text before these lines could make them right. */
  isWrongInItself: (first: number, last: number) => boolean;
  endsEarlierText: (first: number, last: number) => boolean;
}

export class RunOn {
  private readonly following: LinesBelow;
  /** Whether the document reads all of the lines well. Then nothing short of that will do. */
  private readonly exact: boolean;
  /** The nesting of an unindented statement. */
  private readonly home: number;
  /** The cursor's indentation, if it stands on an indented line before any text. */
  private readonly cursorMargin: number | null;
  /** Whether an unindented statement ends the search: later errors could then not be told from those before it. */
  private conclusive: boolean;
  /** Whether an unindented statement was reached without a fault that is the suggestion's. */
  private settled = false;
  private hasFailed = false;
  /** Whether the suggestion leaves a statement at a nesting that its indentation denies. Then no error is excused. */
  private doubted = false;
  /** The least nesting at which a statement has started since the cursor. */
  private floor = Infinity;
  /** The lines on which statements have started, with their nesting. */
  private readonly starts = [{ index: 0, nesting: 0 }];

  constructor(
    private readonly context: RunOnContext,
    private readonly start: Checkpoint,
  ) {
    const { following, linePrefix } = context.site;
    this.following = following;
    this.cursorMargin = /^\s+$/.test(linePrefix) ? linePrefix.length : null;
    this.exact = following.complete && following.faultless > following.count;
    this.home = topNestingOf(following);
    this.conclusive = following.brokenAbove || (following.anchor === this.home && this.nestingAt(start) > this.home);
  }

  verdict(): Fit {
    const { following } = this;
    if (this.exact && following.closeString !== (this.start.quote !== '')) return 'broken';
    let checkpoint = this.start;
    let known: LinesBelow['known'];
    for (let index = 0; index < following.count; index++) {
      if (!known && following.known && sameCheckpoint(checkpoint, following.known.checkpoint(index)))
        known = following.known;
      if (known && this.exact) return 'whole';
      const result = this.context.read(index, checkpoint, known);
      if (!result) return 'broken';
      const fit = this.judgeLine(index, checkpoint, result);
      if (fit) return fit;
      checkpoint = result.next;
    }
    return this.settled || this.endsWell(checkpoint) ? 'whole' : 'broken';
  }

  /** Null if the next line must be read too. */
  private judgeLine(index: number, from: Checkpoint, result: LineResult): Fit | null {
    const { fault, edge, next } = result;
    if (edge && this.isMoved(index, edge)) {
      // The brackets below are what they are, so a statement that starts at another nesting cannot end well.
      if (this.exact) return 'broken';
      this.doubted ||= !this.hasFailed && this.deniesMove(index, edge);
    }
    if (fault && (this.doubted || this.continuesCursorLine(index) || !this.context.mayExcuse(index))) return 'broken';
    if (fault === 'missing' && !this.endsOtherBlocks(from, result) && !this.isLater(index, from, result))
      return 'broken';
    this.conclusive ||= fault === 'missing';
    this.hasFailed ||= fault !== null;
    const fit = edge?.kind === 'starts' ? this.judgeStatement(index, edge, next) : null;
    if (fit) return fit;
    if (fault && fault !== 'missing' && !this.isLater(index, from, result)) return 'broken';
    this.conclusive ||= fault !== null;
    return null;
  }

  private judgeStatement(index: number, { nesting }: Edge, next: Checkpoint): Fit | null {
    const { home, exact, following } = this;
    const margin = this.marginAt(index);
    // An open bracket further below would hide that the outermost block is not open here. The indentation shows it.
    const leavesBlocks = nesting <= home && home < this.floor;
    const homeMargin = following.margins[home] ?? leadingSpace(this.context.site.linePrefix).length;
    if (!exact && !this.hasFailed && leavesBlocks && margin > homeMargin) return 'broken';
    this.doubted ||= !exact && !this.hasFailed && this.deniesNesting(nesting, margin);
    this.floor = Math.min(this.floor, nesting);
    this.starts.push({ index, nesting });
    if (nesting > home || margin > 0 || exact || this.doubted || !this.context.mayExcuse(Infinity)) return null;
    this.settled = true;
    return this.conclusive || this.fitsFrom(index, next) ? 'whole' : null;
  }

  /** Whether what is wrong after the last line, if anything is, is not the suggestion's doing. */
  private endsWell(end: Checkpoint): boolean {
    const { context, following, home } = this;
    if (!following.complete) return this.nestingAt(end) === following.nestingAtEnd && context.mayExcuse(Infinity);
    if (!context.reader.faultAtEnd(end)) return true;
    const isOthers = (following.brokenAbove && this.blockNesting(end) === home) || (this.floor <= home && !end.quote);
    return (
      isOthers &&
      !this.doubted &&
      !context.endsEarlierText(this.starts.at(-1)!.index, following.count - 1) &&
      context.mayExcuse(following.count)
    );
  }

  /** Whether it is the first code below an empty line, and is indented to go on with what that line is to begin. */
  private continuesCursorLine(index: number): boolean {
    return this.floor === Infinity && this.cursorMargin !== null && this.marginAt(index) > this.cursorMargin;
  }

  /** Whether the document reads the line at another nesting. */
  private isMoved(index: number, { nesting }: Edge): boolean {
    return (this.following.known?.result(index).edge?.nesting ?? nesting) !== nesting;
  }

  /** Whether the line is indented for the document's reading, and not for this one. */
  private deniesMove(index: number, edge: Edge): boolean {
    const fits = ({ kind, nesting }: Edge): boolean =>
      kind === 'starts' && this.marginAt(index) === this.following.margins[nesting];
    return fits(this.following.known!.result(index).edge!) && !fits(edge);
  }

  /** Whether a statement's indentation shows that the cursor's line opens a bracket too few, or one too many. */
  private deniesNesting(nesting: number, margin: number): boolean {
    const { cursorMargin, following } = this;
    const { reader, site } = this.context;
    // Before a block's first statement, only the cursor shows its indentation.
    const isFirst = cursorMargin !== null && reader.automaton.nestingOf(site.parserState) === following.margins.length;
    const margins = isFirst ? [...following.margins, cursorMargin] : following.margins;
    if (nesting < margins.length) return this.floor === Infinity && margin > margins[nesting];
    return this.floor >= margins.length && margin <= (margins.at(-1) ?? -1);
  }

  /** A line that fits only the top level ends the blocks that were left open above, or by a later statement. */
  private endsOtherBlocks(from: Checkpoint, { edge }: LineResult): boolean {
    const open = (edge?.nesting === 0 && this.blockNesting(from)) || 0;
    return open > 0 && (open === this.home || this.floor <= this.home);
  }

  /** Whether the fault lies in a later statement, and not after the end of the block that the cursor is in. */
  private isLater(index: number, from: Checkpoint, { fault, edge, faultNesting = 0 }: LineResult): boolean {
    const { floor } = this;
    if (faultNesting < floor + Number(fault === 'misplaced')) return false;
    const reached = this.nestingReached(from, this.following.text(index));
    if (Math.min(edge?.nesting ?? floor, reached) < floor) return false;
    // What may follow a closer depends on the statement that opened it.
    return this.context.isWrongInItself(this.starts.findLast(({ nesting }) => nesting <= reached)!.index, index);
  }

  /** By the document's own reading, which spares reading a long file again. `after` has read that line. */
  private fitsFrom(index: number, after: Checkpoint): boolean {
    const { known, count } = this.following;
    const edge = known?.faultlessFrom(index) && known.result(index).edge;
    if (!known || !edge || edge.kind !== 'starts') return false;
    // At the same nesting, another state shows that the top level takes other statements now, as after a namespace.
    const own = known.checkpoint(index + 1);
    const isElsewhere = this.nestingAt(own) !== this.nestingAt(after);
    const needsNoOpener = this.nestingAt(known.checkpoint(count)) >= edge.nesting;
    return needsNoOpener && (isElsewhere || sameCheckpoint(own, after));
  }

  /** The least that a faulty line comes down to. A closer that does not fit counts as closing a bracket. */
  private nestingReached({ parserState }: Checkpoint, line: string): number {
    const { automaton } = this.context.reader;
    const viable = automaton.longestViable(parserState, line);
    const atCloser = automaton.tables.surface.closers.includes(line[viable.length] ?? '\n');
    return Math.min(
      automaton.leastNesting(parserState, line),
      automaton.nestingOf(viable.parserState) - Number(atCloser),
    );
  }

  /** Undefined within a statement. */
  private blockNesting({ parserState }: Checkpoint): number | undefined {
    return this.context.reader.automaton.blocksAt(parserState).at(0)?.nesting;
  }

  private nestingAt({ parserState }: Checkpoint): number {
    return this.context.reader.automaton.nestingOf(parserState);
  }

  private marginAt(index: number): number {
    return leadingSpace(this.following.text(index)).length;
  }
}
