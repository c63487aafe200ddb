/** The stop gate: whether the text after the cursor runs on from a suggestion. */
import { FreeJoiner } from './free/joiner';
import { IndentedJoiner } from './indented/joiner';
import type { Edit, Joiner, Joining } from './joiner';
import type { LineReader } from './lines';
import type { Site } from './site';
import { holdsCode } from './skim';
import { isBlank } from './text';
import { Writer } from './writer';

export type { Edit, Joining };

export class StopGate {
  readonly writer: Writer;
  /** How much of the line's rest a suggestion may replace: its first closers, quotes and spaces. */
  readonly replaceable: number;
  private readonly joiner: Joiner;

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
    if (this.commentsOut(written, rest)) return 'broken';
    const atLineEnd = written.leave(rest);
    return atLineEnd.length ? this.joiner.join(edit, written.configuration, atLineEnd) : 'broken';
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

  private commentsOut({ automaton, configuration }: Writer, rest: string): boolean {
    if (isBlank(rest) || automaton.inComment(this.site.configuration)) return false;
    // A slash before a slash opens a comment too.
    return (
      automaton.inComment(configuration) ||
      (holdsCode(automaton.tables.surface, rest) && automaton.inComment(automaton.readOn(configuration, rest[0])))
    );
  }
}
