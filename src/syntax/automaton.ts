/** The pushdown automaton: from text to parser states. Line ends must be `\n`. */
import { rangeIndex } from './grammar/characters';
import { END, READ_ONLY, type LexerTables, type Tables } from './grammar/tables';
import { Layout, widen } from './layout';
import { Parser } from './parser';
import {
  LINE_START,
  MAX_FORKS,
  TOP_LEVEL,
  addFork,
  makeFork,
  type Fork,
  type ParserState,
  type Stack,
} from './parser-state';

const NEWLINE = 0x0a;

export class Automaton {
  readonly parser: Parser;
  readonly layout: Layout;
  readonly start: ParserState;
  /** How many steps have met the limit of forks, and so may have dropped the right one. */
  overflows = 0;
  private readonly lexer: LexerTables;
  private readonly asciiClasses: number[];
  /** By lexer state: no character can lengthen the token, so it ends at once. */
  readonly final: boolean[];
  /** By lexer state: the token, whichever it becomes, starts a statement if it is first on its line. */
  private readonly significant: boolean[];
  /** The terminals that have no text. */
  private readonly unwritten: (number | null | undefined)[];

  constructor(readonly tables: Tables) {
    const { lexer, indentation, terminalRoles } = tables;
    this.lexer = lexer;
    this.parser = new Parser(tables.parser, tables.terminalNames.length);
    this.layout = new Layout(tables, this.parser);
    this.start = [makeFork(this.parser.bottom, TOP_LEVEL, 0, indentation ? LINE_START : null)];
    this.unwritten = [END, tables.semicolon?.terminal, tables.statement];
    this.asciiClasses = Array.from(
      { length: 128 },
      (_, point) => lexer.rangeClasses[rangeIndex(lexer.rangeStarts, point)],
    );
    this.final = lexer.accepts.map(
      (terminals, state) =>
        // A line join stays open, since the text may not end on it.
        !terminals.includes(indentation?.join ?? END) &&
        lexer.next.subarray(state * lexer.classCount, (state + 1) * lexer.classCount).every((target) => target === 0),
    );
    this.significant = lexer.reaches.map((terminals) =>
      terminals.every(
        (id) => id !== indentation?.newline && terminalRoles[id] !== 'skipped' && terminalRoles[id] !== 'comment',
      ),
    );
  }

  /**
   * Reads one code point, using no syntax newer than `version`; `endedVersion` is for the token that is open before it.
   * A token is judged when it ends, so ask `viable` whether the result can still become valid.
   */
  step(parserState: ParserState, point: number, version = READ_ONLY, endedVersion = version): ParserState {
    const { next, accepts, classCount } = this.lexer;
    const kind = this.classOf(point);
    const results: Fork[] = [];
    for (const fork of parserState) {
      const rivals = this.stepRivals(fork.rivals, kind);
      if (!rivals) continue;
      if (fork.token === 0) {
        this.startToken(fork, point, kind, version, rivals, results);
        continue;
      }
      const longer = next[fork.token * classCount + kind];
      if (longer !== 0) this.enter(fork, longer, Math.min(version, endedVersion), rivals, results);
      if (accepts[longer].length > 0) continue;
      const passedOver = longer === 0 ? rivals : [...rivals, longer];
      for (const ended of this.endToken(fork, endedVersion)) {
        this.startToken(ended, point, kind, version, passedOver, results);
      }
    }
    if (results.length === MAX_FORKS) this.overflows++;
    return results;
  }

  /** The same as a `step` for each character, reading loosely. */
  feed(parserState: ParserState, text: string): ParserState {
    for (let index = 0; index < text.length && parserState.length > 0;) {
      const [fork] = parserState;
      if (parserState.length === 1 && fork.token !== 0 && fork.rivals.length === 0) {
        // Most characters only lengthen the one open token.
        const { next, accepts, classCount } = this.lexer;
        let { token } = fork;
        for (let unit; index < text.length - 1 && (unit = text.charCodeAt(index)) < 128; index++) {
          const longer = next[token * classCount + this.asciiClasses[unit]];
          if (this.final[longer] || (accepts[token].length > 0 && accepts[longer].length === 0)) break;
          token = longer;
        }
        parserState = [makeFork(fork.stack, fork.level, fork.gap, fork.margin, token)];
      }
      const point = text.codePointAt(index)!;
      parserState = this.step(parserState, point);
      index += point > 0xffff ? 2 : 1;
    }
    return parserState;
  }

  /** The viable forks after `text`; none if no valid text goes on so. */
  readOn(parserState: ParserState, text: string): ParserState {
    return this.viable(this.feed(parserState, text));
  }

  /** The forks that some further text makes valid. */
  viable(parserState: ParserState, version = READ_ONLY): ParserState {
    return parserState.filter((fork) => fork.token === 0 || this.mayFinish(fork, fork.token, version));
  }

  /** Whether a token in this lexer state can become one that the fork may take. */
  mayFinish(fork: Fork, token: number, version: number): boolean {
    return this.lexer.reaches[token].some((id) => this.mayTake(fork, id, version));
  }

  /** How far `text` can be read: the length of its longest viable start, and the parser state there. */
  longestViable(parserState: ParserState, text: string): { length: number; parserState: ParserState } {
    let length = 0;
    for (const character of text) {
      const further = this.viable(this.step(parserState, character.codePointAt(0)!));
      if (further.length === 0) break;
      parserState = further;
      length += character.length;
    }
    return { length, parserState };
  }

  /** How many brackets are open. A token counts if it could end here. */
  nestingOf(parserState: ParserState): number {
    return this.settled(parserState)[0].stack.nesting;
  }

  /** The fewest brackets that are open at any point of `text`, as far as that can be read. */
  leastNesting(parserState: ParserState, text: string): number {
    let least = parserState[0].stack.nesting;
    for (const character of text) {
      parserState = this.feed(parserState, character);
      least = Math.min(least, this.settled(parserState)[0]?.stack.nesting ?? least);
    }
    return least;
  }

  /** The forks with their open token ended here. */
  betweenTokens(parserState: ParserState, version = READ_ONLY): ParserState {
    return parserState.flatMap((fork) => (fork.token === 0 ? fork : this.endToken(fork, version)));
  }

  /** The same, but as it is where no token can end. */
  settled(parserState: ParserState): ParserState {
    const ended = this.betweenTokens(parserState);
    return ended.length ? ended : parserState;
  }

  /** Whether the text may end here. */
  accepts(parserState: ParserState): boolean {
    const { indentation } = this.tables;
    const unjoined = parserState.filter(({ token }) => !this.lexer.accepts[token].includes(indentation?.join ?? END));
    const ended = this.betweenTokens(indentation ? this.step(unjoined, NEWLINE) : unjoined);
    return ended.some((fork) => this.layout.mayEnd(fork));
  }

  /** The names of the terminals that may come next. Inside an unfinished token, those that it can become. */
  nextTerminals(parserState: ParserState): string[] {
    const { terminalNames } = this.tables;
    const ended = this.betweenTokens(parserState);
    const candidates: [Fork, number[]][] = ended.length
      ? ended.flatMap((fork) => this.candidatesAfter(fork))
      : parserState.map((fork) => [fork, this.lexer.reaches[fork.token]]);
    const names = candidates.flatMap(([fork, terminals]) =>
      terminals
        .filter((id) => !this.unwritten.includes(id) && this.layout.shift(fork, id).length)
        .map((id) => terminalNames[id]),
    );
    return [...new Set(this.accepts(parserState) ? [...names, terminalNames[END]] : names)].sort();
  }

  /** The innermost rule that is open. A token counts if it could end here; among forks, the first decides. */
  stateName(parserState: ParserState): string {
    return this.tables.parser.names[this.settled(parserState)[0].stack.state];
  }

  inComment(parserState: ParserState): boolean {
    const { terminalRoles } = this.tables;
    const isComment = (id: number): boolean => terminalRoles[id] === 'comment';
    const { accepts, reaches } = this.lexer;
    // In Go, a comment may also turn out to be the token for a line's end.
    const onlyComments = (ids: number[]): boolean =>
      ids.some(isComment) && ids.every((id) => isComment(id) || terminalRoles[id] === 'contextual');
    return parserState.some(({ token }) => accepts[token].some(isComment) || (token && onlyComments(reaches[token])));
  }

  /** Whether a space here would be part of a token, as in a string. */
  inString(parserState: ParserState): boolean {
    const spaced = this.viable(this.step(parserState, 0x20));
    const isText = (fork: Fork): boolean => this.lexer.reaches[fork.token].some((id) => !this.layout.ignores(fork, id));
    return spaced.length > 0 && spaced.every(isText);
  }

  /** Whether a statement may start here, since the last one is over and only white space has followed. */
  betweenStatements(parserState: ParserState): boolean {
    if (!this.tables.indentation) return this.blocksAt(parserState).length > 0;
    return parserState.some(({ margin, token }) => margin && token === 0);
  }

  /** In a language without indentation: the stacks on which a statement would start here. */
  blocksAt(parserState: ParserState): Stack[] {
    const { statement } = this.tables;
    if (statement === null) return [];
    const forks = this.betweenTokens(parserState);
    return forks.flatMap((fork) => this.layout.shift(fork, statement)).map(({ below }) => below!);
  }

  /** Whether a statement would go right on top of this stack. */
  holdsStatements({ state }: Stack): boolean {
    const { statement, parser } = this.tables;
    return statement !== null && parser.next[state * parser.symbolCount + statement] !== 0;
  }

  /** How many blocks are open; without indentation, how many brackets. */
  depthOf(parserState: ParserState): number {
    const [{ level, stack }] = parserState;
    return this.tables.indentation ? level.count : (this.blocksAt(parserState)[0] ?? stack).nesting;
  }

  /** Whether a header has just ended, so that a block's first statement may follow. */
  expectsBlock(parserState: ParserState): boolean {
    const { indentation } = this.tables;
    if (!indentation) {
      // Only after a block's opening does a statement need no rule to end first.
      const opened = ({ stack }: Fork): boolean => stack.depth > 0 && this.holdsStatements(stack);
      return this.betweenTokens(parserState).some(opened);
    }
    return parserState.some(({ stack }) => this.parser.allows(stack, indentation.indent));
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

  classOf(point: number): number {
    return point < 128 ? this.asciiClasses[point] : this.lexer.rangeClasses[rangeIndex(this.lexer.rangeStarts, point)];
  }

  /** Null if a rival has now matched. */
  stepRivals(rivals: readonly number[], kind: number): readonly number[] | null {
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
    if (!this.final[token]) addFork(results, makeFork(fork.stack, fork.level, fork.gap, fork.margin, token, rivals));
    else this.layout.take(fork, this.lexer.accepts[token], version, rivals, results);
  }

  private endToken(fork: Fork, version: number): Fork[] {
    if (this.lexer.endsSince[fork.token] > version) return [];
    const results: Fork[] = [];
    this.layout.take(fork, this.lexer.accepts[fork.token], version, fork.rivals, results);
    return results;
  }

  private mayTake(fork: Fork, terminal: number, version: number): boolean {
    const { indentation, terminalRoles } = this.tables;
    // A comment runs to the end of the line, so the line must be able to end.
    const due = indentation && terminalRoles[terminal] === 'comment' ? indentation.newline : terminal;
    return this.layout.ignores(fork, due) || this.layout.shift(fork, due, version).length > 0;
  }
}
