/** Reads a language that marks blocks by indentation. After an error, a line's margin tells where it belongs. */
import { marginOf } from '../../syntax/layout';
import type { ParserState } from '../../syntax/parser-state';
import { holdsCode, quoteAfter } from '../../syntax/skim';
import { firstWord, leadingSpace } from '../../syntax/text';
import type { BlockStructure } from '../blocks';
import { LineReader, type Checkpoint, type Fault, type LineResult } from '../line-reader';
import { indentedBlocks } from './blocks';
import { IndentedRecovery } from './recovery';

export class IndentedReader extends LineReader {
  readonly blocks = 'indented';
  readonly structure: BlockStructure = indentedBlocks(this);
  private readonly recovery = new IndentedRecovery(this.automaton);

  protected readLine(checkpoint: Checkpoint, line: string, direct: ParserState): LineResult {
    const { parserState, fault, broken } = this.readOn(checkpoint, `${line}\n`, direct);
    const inStatement = broken || !this.automaton.betweenStatements(parserState);
    const quote = inStatement ? quoteAfter(this.automaton.tables.surface, line, checkpoint.quote) : '';
    return { next: { parserState, quote, skipping: broken && quote !== '' }, fault };
  }

  readPart(checkpoint: Checkpoint, part: string): ParserState {
    const { parserState, broken } = this.readOn(checkpoint, part);
    return broken ? [] : parserState;
  }

  private readOn(
    { parserState, skipping, quote }: Checkpoint,
    text: string,
    direct = this.automaton.readOn(parserState, text),
  ): { parserState: ParserState; fault: Fault | null; broken: boolean } {
    const { automaton } = this;
    if (skipping) return { parserState, fault: null, broken: true };
    if (direct.length) return { parserState: direct, fault: null, broken: false };

    const failed = automaton.longestViable(parserState, text);
    // The rest of a string is never read as a new statement.
    if (quote) return { parserState: this.close(failed.parserState), fault: 'syntax', broken: true };

    const statement = text.slice(leadingSpace(text).length);
    const { from, fault } = this.restart(parserState, text);
    const retried = automaton.longestViable(from, statement);
    if (retried.length === statement.length) return { parserState: retried.parserState, fault, broken: false };
    const furthest = statement.length - retried.length <= text.length - failed.length ? retried : failed;
    const misplaced = fault === 'misplaced' || this.isMisplaced(parserState, text);
    return {
      parserState: this.close(furthest.parserState),
      fault: misplaced ? 'misplaced' : 'syntax',
      broken: true,
    };
  }

  /** Where the line would start as a new statement, once what is open has been finished. */
  private restart(parserState: ParserState, line: string): { from: ParserState; fault: Fault } {
    const between = this.automaton.betweenStatements(parserState);
    const closed = between ? parserState : this.close(parserState);
    if (!holdsCode(this.automaton.tables.surface, line)) return { from: closed, fault: 'syntax' };
    const margin = marginOf(line);
    const aligned = this.recovery.alignSupplying(closed, margin);
    if (aligned.length) return { from: aligned, fault: between ? 'missing' : 'syntax' };
    return { from: this.recovery.alignStray(closed, margin), fault: between ? 'misplaced' : 'syntax' };
  }

  /** Whether a line that failed would be right somewhere else. */
  private isMisplaced(parserState: ParserState, line: string): boolean {
    const { automaton } = this;
    if (!automaton.betweenStatements(parserState)) return false;
    const clause = automaton.tables.surface.clauses.find(([word]) => word === firstWord(line));
    if (!clause) return automaton.readOn(automaton.start, line.trimStart()).length > 0;
    const aligned = this.recovery.alignSupplying(parserState, marginOf(line));
    return !aligned.some(({ stack }) => automaton.parser.allows(stack, clause[1]));
  }

  private close(parserState: ParserState): ParserState {
    return this.recovery.closeStatement(this.automaton.settled(parserState));
  }
}
