/** The stop gate: whether the text after the cursor runs on from a suggestion. */
import type { Automaton } from './automaton';
import { marginOf } from './layout';
import { sameCheckpoint, type Checkpoint, type LineReader } from './lines';
import type { Site } from './site';
import { holdsCode, quoteAfter, skim } from './skim';
import { firstWord, isBlank } from './text';
import { Writer } from './writer';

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

/** How far below an error a closer is looked for that belongs to the cursor's line. */
const CLOSER_SEARCH_LINES = 500;

export class StopGate {
  readonly writer: Writer;
  /** How much of the line's rest a suggestion may replace: its first closers, quotes and spaces. */
  readonly replaceable: number;
  private readonly automaton: Automaton;
  private readonly verdicts: [Checkpoint, Joining][] = [];

  constructor(
    private readonly reader: LineReader,
    readonly site: Site,
    version: number,
  ) {
    this.automaton = reader.automaton;
    this.writer = Writer.at(this.automaton, version, site.configuration, site.head);
    const { closers, quotes } = this.automaton.tables.surface;
    const end = site.rest.split('').findIndex((character) => !`${closers}${quotes.join('')} `.includes(character));
    this.replaceable = end < 0 ? site.rest.length : end;
  }

  /** `written` spares writing the edit's text again. */
  judge(edit: Edit, written = this.writer.write(edit.text)): Joining {
    if (!written || !this.givesBack(edit) || this.hidesCode(edit, written)) return 'broken';
    const rest = this.site.rest.slice(edit.replace);
    const configuration = written.leave(rest);
    if (configuration.length === 0) return 'broken';

    const quote = this.automaton.betweenStatements(configuration) ? '' : this.quoteAt(`${edit.text}${rest}\n`);
    const start: Checkpoint = { configuration, quote, skipping: false };
    // Most ends leave the line in the same state, so the lines below are run once.
    let verdict = this.verdicts.find(([known]) => sameCheckpoint(known, start))?.[1];
    if (!verdict) this.verdicts.push([start, (verdict = this.runOn(start))]);
    return verdict;
  }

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

  /** Whether the edit replaces only what it may, and writes that again in order. */
  givesBack({ text, replace }: Edit): boolean {
    if (replace > this.replaceable) return false;
    let from = 0;
    for (const character of this.site.rest.slice(0, replace)) {
      from = text.indexOf(character, from) + 1;
      if (from === 0) return false;
    }
    return true;
  }

  /** Whether what follows would become part of a comment, a string or a joined line. */
  private hidesCode({ text, replace }: Edit, written: Writer): boolean {
    const { configuration, rest } = this.site;
    if (text.endsWith('\\')) return true;
    const quote = this.quoteAt(text);
    if (quote && quote !== this.quoteAt(rest.slice(0, replace))) return true;
    const opensComment = this.automaton.inComment(written.configuration) && !this.automaton.inComment(configuration);
    return opensComment && !isBlank(rest.slice(replace));
  }

  private runOn(start: Checkpoint): Joining {
    const { following } = this.site;
    const { surface } = this.automaton.tables;
    const isClause = (line: string): boolean => surface.clauses.some(([word]) => word === firstWord(line));
    let joining: Joining = 'whole';
    let checkpoint = start;
    let known: typeof following.known;
    /** The first line after the cursor's statement, and the first line of the current one. */
    let free = -1;
    let statement = '';
    /** A line indented no more than this belongs to a block or clause chain that the cursor's line can change. */
    let reach = Infinity;

    for (let index = 0; index < following.count; index++) {
      const text = following.text(index);
      const startsStatement = this.automaton.betweenStatements(checkpoint.configuration);
      if (startsStatement && free < 0) free = index;
      if (!known && following.known && sameCheckpoint(checkpoint, following.known.checkpoint(index))) {
        known = following.known;
        if (known.isCleanFrom(index)) return joining;
      }
      const { next, fault } = known
        ? { next: known.checkpoint(index + 1), fault: known.fault(index) }
        : this.reader.read(checkpoint, text);
      checkpoint = next;

      const inReach = reach >= 0 && startsStatement && holdsCode(surface, text) && marginOf(text).columns <= reach;
      if (fault === 'missing' && inReach) joining = 'unfinished';
      if (fault && fault !== 'missing') {
        // A soft keyword out of place fails only where it stops looking like a name.
        const misplaced = startsStatement
          ? fault === 'misplaced' && inReach
          : isClause(statement) && marginOf(statement).columns === reach;
        return free < 0 || misplaced || this.needsOpener(start, free) ? 'broken' : joining;
      }
      if (startsStatement) statement = text;
      if (inReach) reach = marginOf(text).columns - (isClause(text) ? 0 : 1);
    }

    if (!following.complete) return !start.quote && following.closeString ? 'broken' : joining;
    const fault = this.reader.faultAtEnd(checkpoint);
    if (fault === 'syntax') return free < 0 || this.needsOpener(start, free) ? 'broken' : joining;
    return fault === 'missing' && reach >= 0 ? 'unfinished' : joining;
  }

  /** Whether the lines from `from` on close a string or bracket that the cursor's line could have opened. */
  private needsOpener(start: Checkpoint, from: number): boolean {
    const { following } = this.site;
    const { surface } = this.automaton.tables;
    if (!start.quote && following.closeString) return true;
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
