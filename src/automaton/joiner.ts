/** What the stop gate asks of the lines below the cursor. Indentation and brackets each need their own answer. */
import type { Automaton } from './automaton';
import type { Configuration } from './configuration';
import { sameCheckpoint, type Checkpoint, type LineReader } from './lines';
import type { Site } from './site';
import { quoteAfter, skim } from './skim';

/** The file becomes `before + text + after.slice(replace)`. */
export interface Edit {
  text: string;
  replace: number;
}

/**
 * - `whole`: no error is left that writing at the cursor could mend.
 * - `unfinished`: only whole lines are missing, such as a block's body.
 */
export type Joining = 'whole' | 'unfinished' | 'broken';

export abstract class Joiner {
  protected readonly automaton: Automaton;
  private readonly verdicts: [Checkpoint, Joining][] = [];

  constructor(
    protected readonly reader: LineReader,
    protected readonly site: Site,
  ) {
    this.automaton = reader.automaton;
  }

  /** Whether what follows would become part of a string or a joined line. `written` is at the end of the edit's text. */
  abstract hidesCode(edit: Edit, written: Configuration): boolean;

  /** `atLineEnd` has read the rest of the cursor's line too. */
  abstract join(edit: Edit, written: Configuration, atLineEnd: Configuration): Joining;

  /** The quote of the string that is open after `text` at the cursor, or ''. */
  quoteAt(text: string): string {
    const { surface } = this.automaton.tables;
    const lines = (this.site.head + text).split('\n');
    const last = lines.pop()!;
    return skim(
      surface,
      last,
      lines.reduce((quote, line) => quoteAfter(surface, line, quote), this.site.quote),
    ).quote;
  }

  protected abstract runOn(start: Checkpoint): Joining;

  /** Most ends leave the line in the same state, so the lines below are run once. */
  protected verdictFrom(start: Checkpoint): Joining {
    let verdict = this.verdicts.find(([known]) => sameCheckpoint(known, start))?.[1];
    if (!verdict) this.verdicts.push([start, (verdict = this.runOn(start))]);
    return verdict;
  }
}
