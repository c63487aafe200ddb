/** Reads a language that marks blocks by indentation. After an error, a line's margin tells where it belongs. */
import type { Configuration } from '../configuration';
import { marginOf } from '../layout';
import { LineReader, type Checkpoint, type Fault, type LineResult } from '../lines';
import { holdsCode, quoteAfter } from '../skim';
import { firstWord, leadingSpace } from '../text';
import { Repair } from './repair';

export class IndentedReader extends LineReader {
  private readonly repair = new Repair(this.automaton);

  protected readLine(checkpoint: Checkpoint, line: string, direct: Configuration): LineResult {
    const { configuration, fault, broken } = this.readOn(checkpoint, `${line}\n`, direct);
    const inStatement = broken || !this.automaton.betweenStatements(configuration);
    const quote = inStatement ? quoteAfter(this.automaton.tables.surface, line, checkpoint.quote) : '';
    return { next: { configuration, quote, skipping: broken && quote !== '' }, fault };
  }

  readPart(checkpoint: Checkpoint, part: string): Configuration {
    const { configuration, broken } = this.readOn(checkpoint, part);
    return broken ? [] : configuration;
  }

  private readOn(
    { configuration, skipping, quote }: Checkpoint,
    text: string,
    direct = this.automaton.readOn(configuration, text),
  ): { configuration: Configuration; fault: Fault | null; broken: boolean } {
    const { automaton } = this;
    if (skipping) return { configuration, fault: null, broken: true };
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
    if (!clause) return automaton.readOn(automaton.start, line.trimStart()).length > 0;
    const aligned = this.repair.alignSupplying(configuration, marginOf(line));
    return !aligned.some(({ stack }) => automaton.parser.allows(stack, clause[1]));
  }

  private close(configuration: Configuration): Configuration {
    return this.repair.closeStatement(this.automaton.settled(configuration));
  }
}
