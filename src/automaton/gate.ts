/** The stop gate: whether the text after the cursor runs on from a suggestion. */
import type { Configuration } from './configuration';
import { FreeJoiner } from './free/joiner';
import { IndentedJoiner } from './indented/joiner';
import type { Edit, Joiner, Joining } from './joiner';
import type { LineReader } from './lines';
import type { Site } from './site';
import { holdsCode } from './skim';
import { isBlank } from './text';
import { Writer } from './writer';

export type { Edit, Joining };

/** An edit that hides code does so from the cursor on, which shows within this many characters. */
const REST_COMPARED = 200;

export class StopGate {
  readonly writer: Writer;
  /** How much of the line's rest a suggestion may replace: its first closers, quotes and spaces. */
  readonly replaceable: number;
  private readonly joiner: Joiner;
  /** By word of the line's rest, as it reads without an edit; null once that has failed. */
  private restInText: (boolean | null)[] | undefined;

  constructor(
    reader: LineReader,
    readonly site: Site,
    version: number,
  ) {
    const { surface, indentation } = reader.automaton.tables;
    this.writer = Writer.at(reader.automaton, version, site.configuration, site.head);
    this.joiner = new (indentation ? IndentedJoiner : FreeJoiner)(reader, site);
    const { closers, quotes } = surface;
    const end = site.rest.split('').findIndex((character) => !`${closers}${quotes.join('')} `.includes(character));
    this.replaceable = end < 0 ? site.rest.length : end;
  }

  /** `written` spares writing the edit's text again. */
  judge(edit: Edit, written = this.writer.write(edit.text)): Joining {
    if (!written || !this.givesBack(edit) || this.joiner.hidesCode(edit, written.configuration)) return 'broken';
    const rest = this.site.rest.slice(edit.replace);
    if (this.commentsOut(written, rest) || this.quotesCode(written, edit.replace)) return 'broken';
    const atLineEnd = written.leave(rest);
    return atLineEnd.length ? this.joiner.join(edit, written.configuration, atLineEnd) : 'broken';
  }

  /** The limit that kept an edit from being checked, if one did. */
  get limit(): Joiner['limit'] {
    return this.joiner.limit;
  }

  /** The quote of the string that is open after `text` at the cursor, or ''. */
  quoteAt(text: string): string {
    return this.joiner.quoteAt(text);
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

  /** Whether a word of the line's rest that was code is now in a string, as after an escape put before `${`. */
  private quotesCode({ automaton, configuration }: Writer, replace: number): boolean {
    const { rest } = this.site;
    const inText = (from: Configuration, text: string): (boolean | null)[] =>
      (text.slice(0, REST_COMPARED).match(/\W*\w+/g) ?? []).map((piece) =>
        (from = automaton.readOn(from, piece)).length ? automaton.inString(from) || automaton.inComment(from) : null,
      );
    this.restInText ??= inText(this.site.configuration, rest);
    if (!this.restInText.includes(false)) return false;
    return inText(configuration, rest.slice(replace)).some((now, word) => now && this.restInText![word] === false);
  }

  private commentsOut({ automaton, configuration }: Writer, rest: string): boolean {
    if (isBlank(rest) || automaton.inComment(this.site.configuration)) return false;
    // A slash before a slash opens a comment too.
    return (
      automaton.inComment(configuration) ||
      (holdsCode(automaton.tables.surface, rest) && automaton.inComment(automaton.readOn(configuration, rest[0])))
    );
  }
}
