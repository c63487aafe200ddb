/** What the stop gate asks of the lines below the cursor. Indentation and brackets each need their own answer. */
import type { Automaton } from '../syntax/automaton';
import { MAX_FORKS, type ParserState } from '../syntax/parser-state';
import { quoteAfter, skim } from '../syntax/skim';
import { LONG_LINE, sameCheckpoint, type Checkpoint, type LineReader, type LineResult } from './line-reader';
import type { LinesBelow, Site } from './site';

/** The file becomes `before + text + after.slice(replace)`. */
export interface Edit {
  text: string;
  replace: number;
}

/**
 * - `whole`: no error is left that writing at the cursor could mend.
 * - `unfinished`: only whole lines are missing, such as a block's body.
 */
export type Fit = 'whole' | 'unfinished' | 'broken';

/** How far below the cursor a closer is looked for that belongs to its line. */
export const CLOSER_SEARCH_LINES = 500;

export abstract class SuffixChecker {
  /** Set once a line below could not be checked. */
  limit: 'line-too-long' | 'too-ambiguous' | null = null;
  protected readonly automaton: Automaton;
  private readonly verdicts: [Checkpoint, Fit][] = [];

  constructor(
    protected readonly reader: LineReader,
    protected readonly site: Site,
  ) {
    this.automaton = reader.automaton;
  }

  /** Whether what follows would become part of a string or a joined line. `written` is at the end of the edit's text. */
  abstract hidesCode(edit: Edit, written: ParserState): boolean;

  /** `atLineEnd` has read the rest of the cursor's line too. */
  abstract join(edit: Edit, written: ParserState, atLineEnd: ParserState): Fit;

  /** The quote of the string that is open after `text` at the cursor, or ''. */
  quoteAt(text: string): string {
    const { surface } = this.automaton.tables;
    const lines = (this.site.linePrefix + text).split('\n');
    const last = lines.pop()!;
    return skim(
      surface,
      last,
      lines.reduce((quote, line) => quoteAfter(surface, line, quote), this.site.quote),
    ).quote;
  }

  protected abstract runOn(start: Checkpoint): Fit;

  /** Reads a line below, or takes the document's reading if the two have met. Null where neither can be trusted. */
  protected readBelow(index: number, checkpoint: Checkpoint, known: LinesBelow['known']): LineResult | null {
    const text = this.site.following.text(index);
    if (checkpoint.parserState.length >= MAX_FORKS) this.limit = 'too-ambiguous';
    else if (text.length > LONG_LINE && (!known || known.result(index).fault)) this.limit = 'line-too-long';
    else return known?.result(index) ?? this.reader.read(checkpoint, text);
    return null;
  }

  /**
   * Whether a fault on that line may be the user's own. It is not if the document reads the line well, or if the lines
   * are being read on the wrong side of a string's quotes.
   */
  protected mayExcuse(start: Checkpoint, index: number): boolean {
    const { faultless, closeString } = this.site.following;
    return index >= faultless && closeString === (start.quote !== '');
  }

  /** Whether the next line is the rest of the cursor's, which only lacks its backslash. */
  protected needsJoin(): boolean {
    const { parserState, following } = this.site;
    return following.count > 0 && this.automaton.readOn(parserState, `\\\n${following.text(0)}\n`).length > 0;
  }

  /** Most ends leave the line in the same state, so the lines below are run once. */
  protected verdictFrom(start: Checkpoint): Fit {
    let verdict = this.verdicts.find(([known]) => sameCheckpoint(known, start))?.[1];
    if (!verdict) this.verdicts.push([start, (verdict = this.runOn(start))]);
    return verdict;
  }
}
