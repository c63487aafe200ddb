/** The pushdown automaton: text in, configuration out. Line ends must be `\n`. */
import { rangeIndex } from '../grammar/characters';
import { END, READ_ONLY, type LexerTables, type Tables } from '../grammar/tables';
import { LINE_START, TOP_LEVEL, addFork, makeFork, type Configuration, type Fork } from './configuration';
import { Layout, widen } from './layout';
import { Parser } from './parser';

const NEWLINE = 0x0a;

export class Automaton {
  readonly parser: Parser;
  readonly layout: Layout;
  readonly start: Configuration;
  private readonly lexer: LexerTables;
  private readonly asciiClasses: number[];
  /** By lexer state: no character can lengthen the token, so it ends at once. */
  private readonly final: boolean[];
  /** By lexer state: the token, whichever it becomes, starts a statement if it is first on its line. */
  private readonly significant: boolean[];

  constructor(readonly tables: Tables) {
    const { lexer, indentation, terminalRoles } = tables;
    this.lexer = lexer;
    this.parser = new Parser(tables.parser, tables.terminalNames.length);
    this.layout = new Layout(tables, this.parser);
    this.start = [makeFork(this.parser.bottom, TOP_LEVEL, 0, indentation ? LINE_START : null)];
    this.asciiClasses = Array.from(
      { length: 128 },
      (_, point) => lexer.rangeClasses[rangeIndex(lexer.rangeStarts, point)],
    );
    this.final = lexer.accepts.map(
      (terminals, state) =>
        // A line join stays open, since the text may not end on it.
        !terminals.includes(indentation?.join ?? END) &&
        lexer.next.slice(state * lexer.classCount, (state + 1) * lexer.classCount).every((target) => target === 0),
    );
    this.significant = lexer.reaches.map((terminals) =>
      terminals.every(
        (id) => id !== indentation?.newline && terminalRoles[id] !== 'skipped' && terminalRoles[id] !== 'comment',
      ),
    );
  }

  /**
   * Reads one code point, using no syntax newer than `version`; `endedVersion` is for the token that this one ends.
   * A token is judged when it ends, so ask `viable` whether the result can still become valid.
   */
  step(configuration: Configuration, point: number, version = READ_ONLY, endedVersion = version): Configuration {
    const { next, accepts, classCount } = this.lexer;
    const kind = this.classOf(point);
    const results: Fork[] = [];
    for (const fork of configuration) {
      const rivals = this.stepRivals(fork.rivals, kind);
      if (!rivals) continue;
      if (fork.token === 0) {
        this.startToken(fork, point, kind, version, rivals, results);
        continue;
      }
      const longer = next[fork.token * classCount + kind];
      if (longer !== 0) this.enter(fork, longer, version, rivals, results);
      if (accepts[longer].length > 0) continue;
      const passedOver = longer === 0 ? rivals : [...rivals, longer];
      for (const ended of this.endToken(fork, endedVersion)) {
        this.startToken(ended, point, kind, version, passedOver, results);
      }
    }
    return results;
  }

  /** The same as a `step` for each character, reading loosely. */
  feed(configuration: Configuration, text: string): Configuration {
    for (let index = 0; index < text.length && configuration.length > 0;) {
      const [fork] = configuration;
      if (configuration.length === 1 && fork.token !== 0 && fork.rivals.length === 0) {
        // Most characters only lengthen the one open token.
        const { next, accepts, classCount } = this.lexer;
        let { token } = fork;
        for (let unit; index < text.length - 1 && (unit = text.charCodeAt(index)) < 128; index++) {
          const longer = next[token * classCount + this.asciiClasses[unit]];
          if (this.final[longer] || (accepts[token].length > 0 && accepts[longer].length === 0)) break;
          token = longer;
        }
        configuration = [makeFork(fork.stack, fork.level, fork.brackets, fork.margin, token)];
      }
      const point = text.codePointAt(index)!;
      configuration = this.step(configuration, point);
      index += point > 0xffff ? 2 : 1;
    }
    return configuration;
  }

  /** The forks that some further text makes valid. */
  viable(configuration: Configuration, version = READ_ONLY): Configuration {
    return configuration.filter(
      (fork) => fork.token === 0 || this.lexer.reaches[fork.token].some((id) => this.mayTake(fork, id, version)),
    );
  }

  /** How far `text` can be read: the length of its longest viable start, and the configuration there. */
  longestViable(configuration: Configuration, text: string): { length: number; configuration: Configuration } {
    let length = 0;
    for (const character of text) {
      const further = this.viable(this.step(configuration, character.codePointAt(0)!));
      if (further.length === 0) break;
      configuration = further;
      length += character.length;
    }
    return { length, configuration };
  }

  /** The forks with their open token ended here. */
  betweenTokens(configuration: Configuration, version = READ_ONLY): Configuration {
    return configuration.flatMap((fork) => (fork.token === 0 ? fork : this.endToken(fork, version)));
  }

  /** Whether the text may end here. */
  accepts(configuration: Configuration): boolean {
    const { indentation } = this.tables;
    const unjoined = configuration.filter(({ token }) => !this.lexer.accepts[token].includes(indentation?.join ?? END));
    const ended = this.betweenTokens(indentation ? this.step(unjoined, NEWLINE) : unjoined);
    return ended.some((fork) => this.layout.mayEnd(fork));
  }

  /** The names of the terminals that may come next. Inside an unfinished token, those that it can become. */
  nextTerminals(configuration: Configuration): string[] {
    const { terminalNames } = this.tables;
    const ended = this.betweenTokens(configuration);
    const candidates: [Fork, number[]][] = ended.length
      ? ended.flatMap((fork) => this.candidatesAfter(fork))
      : configuration.map((fork) => [fork, this.lexer.reaches[fork.token]]);
    const names = candidates.flatMap(([fork, terminals]) =>
      terminals.filter((id) => id !== END && this.parser.allows(fork.stack, id)).map((id) => terminalNames[id]),
    );
    return [...new Set(this.accepts(configuration) ? [...names, terminalNames[END]] : names)].sort();
  }

  /** The innermost rule that is open. A token counts once it has ended; among forks, the first decides. */
  stateName(configuration: Configuration): string {
    return this.tables.parser.names[configuration[0].stack.state];
  }

  inComment(configuration: Configuration): boolean {
    const { terminalRoles } = this.tables;
    return configuration.some(({ token }) => this.lexer.accepts[token].some((id) => terminalRoles[id] === 'comment'));
  }

  /** Whether a statement may start here, since the last one is over and only white space has followed. */
  betweenStatements(configuration: Configuration): boolean {
    return configuration.some(({ margin, token }) => margin && token === 0);
  }

  /** Whether a header has just ended, so that an indented block may follow. */
  expectsBlock(configuration: Configuration): boolean {
    const { indentation } = this.tables;
    return configuration.some(({ stack }) => indentation && this.parser.allows(stack, indentation.indent));
  }

  /** One code point of each class that `[from, to]` touches. */
  samples(from: number, to: number): number[] {
    const { rangeStarts, rangeClasses } = this.lexer;
    const byClass = new Map<number, number>();
    for (let index = rangeIndex(rangeStarts, from); rangeStarts[index] <= to; index++) {
      byClass.set(rangeClasses[index], Math.max(from, rangeStarts[index]));
    }
    return [...byClass.values()];
  }

  /** In a margin: what may start at its width, and the indent or dedent that another width would give. */
  private candidatesAfter(fork: Fork): [Fork, number[]][] {
    const all = [...this.tables.terminalNames.keys()];
    const { indentation } = this.tables;
    if (!fork.margin || !indentation) return [[fork, all]];
    const layoutTerminals = [indentation.indent, indentation.dedent];
    const written = all.filter((id) => !layoutTerminals.includes(id));
    const widths = [fork.margin];
    for (let level = fork.level; level.columns > fork.margin.columns; level = level.outer!) {
      widths.push({ ...level, pinned: false });
    }
    const aligned = widths.flatMap((width) => this.layout.align(fork, width));
    const { columns } = fork.margin;
    const possible = columns > fork.level.columns && aligned.length ? [] : layoutTerminals;
    return [
      [fork, possible.filter((id) => id === indentation.indent || columns < fork.level.columns)],
      ...aligned.map((start): [Fork, number[]] => [start, written]),
    ];
  }

  private classOf(point: number): number {
    return point < 128 ? this.asciiClasses[point] : this.lexer.rangeClasses[rangeIndex(this.lexer.rangeStarts, point)];
  }

  /** Null if a rival has now matched. */
  private stepRivals(rivals: readonly number[], kind: number): readonly number[] | null {
    if (rivals.length === 0) return rivals;
    const { next, accepts, classCount } = this.lexer;
    const alive = rivals.map((rival) => next[rival * classCount + kind]).filter((rival) => rival !== 0);
    return alive.some((rival) => accepts[rival].length > 0) ? null : alive;
  }

  private startToken(
    fork: Fork,
    point: number,
    kind: number,
    version: number,
    rivals: readonly number[],
    results: Fork[],
  ): void {
    const wider = fork.margin && widen(fork.margin, point);
    if (wider) {
      addFork(results, makeFork(fork.stack, fork.level, 0, wider, 0, rivals));
      return;
    }
    const token = this.lexer.next[this.tables.lexerStarts[fork.stack.state] * this.lexer.classCount + kind];
    if (token === 0) return;
    if (!fork.margin || !this.significant[token]) this.enter(fork, token, version, rivals, results);
    else
      for (const aligned of this.layout.align(fork, fork.margin)) this.enter(aligned, token, version, rivals, results);
  }

  private enter(fork: Fork, token: number, version: number, rivals: readonly number[], results: Fork[]): void {
    if (this.lexer.since[token] > version) return;
    if (!this.final[token])
      addFork(results, makeFork(fork.stack, fork.level, fork.brackets, fork.margin, token, rivals));
    else for (const terminal of this.lexer.accepts[token]) this.layout.take(fork, terminal, version, rivals, results);
  }

  private endToken(fork: Fork, version: number): Fork[] {
    const results: Fork[] = [];
    for (const terminal of this.lexer.accepts[fork.token])
      this.layout.take(fork, terminal, version, fork.rivals, results);
    return results;
  }

  private mayTake(fork: Fork, terminal: number, version: number): boolean {
    const { indentation, terminalRoles } = this.tables;
    // A comment runs to the end of the line, so the line must be able to end.
    const due = indentation && terminalRoles[terminal] === 'comment' ? indentation.newline : terminal;
    return this.layout.ignores(fork, due) || this.parser.allows(fork.stack, due, version);
  }
}
