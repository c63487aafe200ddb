/** Writing, which is stricter than reading: no syntax that is read-only or newer than the project's. */
import type { Automaton } from './automaton';
import { READ_ONLY } from './grammar/tables';
import type { ParserState } from './parser-state';

/** Enough to see the longest barred text. */
const RECENT_LENGTH = 8;

export class GrammarConstraint {
  private constructor(
    readonly automaton: Automaton,
    readonly version: number,
    readonly parserState: ParserState,
    private readonly recent: string,
    /** False until the first character: the token that it ends is the user's own. */
    private readonly started: boolean,
  ) {}

  /** `before` is the end of the text that led to `parserState`. With `READ_ONLY` as version, nothing is barred. */
  static at(automaton: Automaton, version: number, parserState: ParserState, before: string): GrammarConstraint {
    return new GrammarConstraint(automaton, version, parserState, before.slice(-RECENT_LENGTH), false);
  }

  /** Null if no valid text goes on so. */
  write(text: string): GrammarConstraint | null {
    const { automaton, version } = this;
    const hasBars = automaton.tables.bars.length > 0;
    let { parserState, recent, started } = this;
    for (const character of text) {
      if (hasBars) recent = (recent + character).slice(-RECENT_LENGTH);
      const broken = hasBars && this.barsBrokenBy(recent);
      parserState = automaton.step(parserState, character.codePointAt(0)!, version, started ? version : READ_ONLY);
      if (broken) parserState = parserState.filter(({ stack }) => !(stack.bars & broken));
      started = true;
    }
    parserState = automaton.viable(parserState, version);
    return parserState.length ? new GrammarConstraint(automaton, version, parserState, recent, started) : null;
  }

  /** Whether some code point in `[from, to]` may be written. */
  allowsAny(from: number, to: number): boolean {
    return this.automaton.samples(from, to).some((point) => this.write(String.fromCodePoint(point)));
  }

  rule(): string {
    return this.automaton.stateName(this.parserState);
  }

  /** Goes back to reading, with the rest of the cursor's line and its end. The last written token is still judged strictly. */
  leave(lineSuffix: string): ParserState {
    const { automaton, version } = this;
    const [first] = (lineSuffix += '\n');
    const stepped = automaton.step(
      this.parserState,
      first.codePointAt(0)!,
      first === '\n' ? version : READ_ONLY,
      version,
    );
    return automaton.readOn(stepped, lineSuffix.slice(first.length));
  }

  private barsBrokenBy(recent: string): number {
    return this.automaton.tables.bars.reduce(
      (bits, { version, texts }, index) =>
        version > this.version && texts.some((text) => recent.endsWith(text)) ? bits | (1 << index) : bits,
      0,
    );
  }
}
