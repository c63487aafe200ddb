/** Writing, which is stricter than reading: no syntax that is read-only or newer than the project's. */
import { READ_ONLY } from '../grammar/tables';
import type { Automaton } from './automaton';
import type { Configuration } from './configuration';

/** Enough to see the longest barred text. */
const RECENT_LENGTH = 8;

export class Writer {
  private constructor(
    readonly automaton: Automaton,
    readonly version: number,
    readonly configuration: Configuration,
    private readonly recent: string,
    /** False until the first character: the token that it ends is the user's own. */
    private readonly started: boolean,
  ) {}

  /** `before` is the end of the text that led to `configuration`. With `READ_ONLY` as version, nothing is barred. */
  static at(automaton: Automaton, version: number, configuration: Configuration, before: string): Writer {
    return new Writer(automaton, version, configuration, before.slice(-RECENT_LENGTH), false);
  }

  /** Null if no valid text goes on so. */
  write(text: string): Writer | null {
    const { automaton, version } = this;
    const hasBars = automaton.tables.bars.length > 0;
    let { configuration, recent, started } = this;
    for (const character of text) {
      if (hasBars) recent = (recent + character).slice(-RECENT_LENGTH);
      const broken = hasBars && this.barsBrokenBy(recent);
      configuration = automaton.step(configuration, character.codePointAt(0)!, version, started ? version : READ_ONLY);
      if (broken) configuration = configuration.filter(({ stack }) => !(stack.bars & broken));
      started = true;
    }
    configuration = automaton.viable(configuration, version);
    return configuration.length ? new Writer(automaton, version, configuration, recent, started) : null;
  }

  /** Whether some code point in `[from, to]` may be written. */
  allowsAny(from: number, to: number): boolean {
    return this.automaton.samples(from, to).some((point) => this.write(String.fromCodePoint(point)));
  }

  rule(): string {
    return this.automaton.stateName(this.configuration);
  }

  /** Goes back to reading, with the rest of the cursor's line and its end. The last written token is still judged strictly. */
  leave(rest: string): Configuration {
    const { automaton, version } = this;
    const [first] = (rest += '\n');
    const stepped = automaton.step(
      this.configuration,
      first.codePointAt(0)!,
      first === '\n' ? version : READ_ONLY,
      version,
    );
    return automaton.readOn(stepped, rest.slice(first.length));
  }

  private barsBrokenBy(recent: string): number {
    return this.automaton.tables.bars.reduce(
      (bits, { version, texts }, index) =>
        version > this.version && texts.some((text) => recent.endsWith(text)) ? bits | (1 << index) : bits,
      0,
    );
  }
}
