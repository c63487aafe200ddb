/** Reads a text line by line, and resumes after an error. A line's result depends on its checkpoint and text alone. */
import type { Automaton } from './automaton';
import { sameConfiguration, type Configuration } from './configuration';
import { marginOf } from './layout';
import { Repair } from './repair';
import { holdsCode, quoteAfter } from './skim';
import { firstWord, leadingSpace } from './text';

/** The state at the start of a line. */
export interface Checkpoint {
  readonly configuration: Configuration;
  /** The quote of a string that runs on from an earlier line, or ''. */
  readonly quote: string;
  /** That string belongs to a broken statement, and is passed over. */
  readonly skipping: boolean;
}

/**
 * - `missing`: the line is fine, but whole lines are missing before it, such as a block's body.
 * - `misplaced`: the line's indentation or first word fits nothing that is open.
 * - `syntax`: the statement is wrong in itself.
 */
export type Fault = 'missing' | 'misplaced' | 'syntax';

export interface LineResult {
  readonly next: Checkpoint;
  readonly fault: Fault | null;
}

export function sameCheckpoint(a: Checkpoint, b: Checkpoint): boolean {
  return a.quote === b.quote && a.skipping === b.skipping && sameConfiguration(a.configuration, b.configuration);
}

export class LineReader {
  readonly start: Checkpoint;
  private readonly repair: Repair;

  constructor(readonly automaton: Automaton) {
    this.start = { configuration: automaton.start, quote: '', skipping: false };
    this.repair = new Repair(automaton);
  }

  /** `line` has no line end. */
  read(checkpoint: Checkpoint, line: string): LineResult {
    const { configuration, fault, broken } = this.readOn(checkpoint, `${line}\n`);
    const inStatement = broken || !this.automaton.betweenStatements(configuration);
    const quote = inStatement ? quoteAfter(this.automaton.tables.surface, line, checkpoint.quote) : '';
    return { next: { configuration, quote, skipping: broken && quote !== '' }, fault };
  }

  /** The configuration after the first part of a line; empty if that part is itself broken. */
  readPart(checkpoint: Checkpoint, part: string): Configuration {
    const { configuration, broken } = this.readOn(checkpoint, part);
    return broken ? [] : configuration;
  }

  /** What is wrong if the text ends at this checkpoint. */
  faultAtEnd({ configuration, skipping }: Checkpoint): Fault | null {
    if (this.automaton.accepts(configuration)) return skipping ? 'syntax' : null;
    return this.automaton.betweenStatements(configuration) ? 'missing' : 'syntax';
  }

  private readOn(
    { configuration, skipping, quote }: Checkpoint,
    text: string,
  ): { configuration: Configuration; fault: Fault | null; broken: boolean } {
    const { automaton } = this;
    if (skipping) return { configuration, fault: null, broken: true };
    const direct = automaton.viable(automaton.feed(configuration, text));
    if (direct.length) return { configuration: direct, fault: null, broken: false };

    const failed = automaton.longestViable(configuration, text);
    // The rest of a string is never read as a new statement.
    if (quote) return { configuration: this.close(failed.configuration), fault: 'syntax', broken: true };

    const statement = text.slice(leadingSpace(text).length);
    const { from, fault } = this.restart(configuration, text);
    const retried = automaton.longestViable(from, statement);
    if (retried.length === statement.length) return { configuration: retried.configuration, fault, broken: false };
    const furthest = statement.length - retried.length <= text.length - failed.length ? retried : failed;
    const misplaced = fault === 'misplaced' || this.isMisplaced(configuration, text);
    return {
      configuration: this.close(furthest.configuration),
      fault: misplaced ? 'misplaced' : 'syntax',
      broken: true,
    };
  }

  /** Where the line would start as a new statement, once what is open has been finished. */
  private restart(configuration: Configuration, line: string): { from: Configuration; fault: Fault } {
    const between = this.automaton.betweenStatements(configuration);
    const closed = between ? configuration : this.close(configuration);
    if (!holdsCode(this.automaton.tables.surface, line)) return { from: closed, fault: 'syntax' };
    const margin = marginOf(line);
    const aligned = this.repair.alignSupplying(closed, margin);
    if (aligned.length) return { from: aligned, fault: between ? 'missing' : 'syntax' };
    return { from: this.repair.alignStray(closed, margin), fault: between ? 'misplaced' : 'syntax' };
  }

  /** Whether a line that failed would be right somewhere else. */
  private isMisplaced(configuration: Configuration, line: string): boolean {
    const { automaton } = this;
    if (!automaton.betweenStatements(configuration)) return false;
    const clause = automaton.tables.surface.clauses.find(([word]) => word === firstWord(line));
    if (!clause) return automaton.viable(automaton.feed(automaton.start, line.trimStart())).length > 0;
    const aligned = this.repair.alignSupplying(configuration, marginOf(line));
    return !aligned.some(({ stack }) => automaton.parser.allows(stack, clause[1]));
  }

  private close(configuration: Configuration): Configuration {
    const ended = this.automaton.betweenTokens(configuration);
    return this.repair.closeStatement(ended.length ? ended : configuration);
  }
}
