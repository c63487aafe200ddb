/** The stop gate: whether the text after the cursor runs on from a suggestion. */
import { GrammarConstraint } from '../syntax/grammar-constraint';
import type { ParserState } from '../syntax/parser-state';
import { holdsCode } from '../syntax/skim';
import { isBlank } from '../syntax/text';
import type { LineReader } from './line-reader';
import type { Site } from './site';
import type { Edit, Fit, SuffixChecker } from './suffix-checker';

export type { Edit, Fit };

/** An edit that hides code does so from the cursor on, which shows within this many characters. */
const REST_COMPARED = 200;

export class StopGate {
  readonly grammarConstraint: GrammarConstraint;
  /** How much of the line's rest a suggestion may replace: its first closers, quotes and spaces. */
  readonly replaceable: number;
  private readonly suffixChecker: SuffixChecker;
  /** By word of the line's rest, as it reads without an edit; null once that has failed. */
  private restInText: (boolean | null)[] | undefined;

  constructor(
    readonly reader: LineReader,
    readonly site: Site,
    version: number,
  ) {
    const { surface } = reader.automaton.tables;
    this.grammarConstraint = GrammarConstraint.at(reader.automaton, version, site.parserState, site.linePrefix);
    this.suffixChecker = reader.structure.suffixChecker(site);
    const { closers, quotes } = surface;
    const end = site.lineSuffix
      .split('')
      .findIndex((character) => !`${closers}${quotes.join('')} `.includes(character));
    this.replaceable = end < 0 ? site.lineSuffix.length : end;
  }

  /** `written` spares writing the edit's text again. */
  judge(edit: Edit, written = this.grammarConstraint.write(edit.text)): Fit {
    if (!written || !this.givesBack(edit) || this.suffixChecker.hidesCode(edit, written.parserState)) return 'broken';
    const lineSuffix = this.site.lineSuffix.slice(edit.replace);
    if (this.changesComment(written, lineSuffix) || this.quotesCode(written, edit.replace)) return 'broken';
    // A word that the suggestion begins is its own to the end, so it may use no syntax that is read-only.
    if (/\w/.test(edit.text.at(-1) ?? '') && !written.write(/^\w*/.exec(lineSuffix)![0])) return 'broken';
    const atLineEnd = written.leave(lineSuffix);
    return atLineEnd.length ? this.suffixChecker.join(edit, written.parserState, atLineEnd) : 'broken';
  }

  /** The limit that kept an edit from being checked, if one did. */
  get limit(): SuffixChecker['limit'] {
    return this.suffixChecker.limit;
  }

  /** The quote of the string that is open after `text` at the cursor, or ''. */
  quoteAt(text: string): string {
    return this.suffixChecker.quoteAt(text);
  }

  /** Whether the edit replaces only what it may, and writes that again in order. */
  givesBack({ text, replace }: Edit): boolean {
    if (replace > this.replaceable) return false;
    let from = 0;
    for (const character of this.site.lineSuffix.slice(0, replace)) {
      from = text.indexOf(character, from) + 1;
      if (from === 0) return false;
    }
    return true;
  }

  /** Whether a word of the line's rest that was code is now in a string, as after an escape put before `${`. */
  private quotesCode({ automaton, parserState }: GrammarConstraint, replace: number): boolean {
    const { lineSuffix } = this.site;
    const inText = (from: ParserState, text: string): (boolean | null)[] =>
      (text.slice(0, REST_COMPARED).match(/\W*\w+/g) ?? []).map((piece) =>
        (from = automaton.readOn(from, piece)).length ? automaton.inString(from) || automaton.inComment(from) : null,
      );
    this.restInText ??= inText(this.site.parserState, lineSuffix);
    if (!this.restInText.includes(false)) return false;
    return inText(parserState, lineSuffix.slice(replace)).some((now, word) => now && this.restInText![word] === false);
  }

  /** Whether the line's rest was code and is now a comment, or the other way round. */
  private changesComment({ automaton, parserState }: GrammarConstraint, lineSuffix: string): boolean {
    if (isBlank(lineSuffix)) return false;
    const { surface } = automaton.tables;
    // A slash before a slash opens a comment too.
    const isComment = (from: ParserState, rest: string): boolean =>
      automaton.inComment(from) || (holdsCode(surface, rest) && automaton.inComment(automaton.readOn(from, rest[0])));
    // Two slashes around the cursor may be a regular expression that is still empty, unless a sentence follows.
    const sentence = /^\S\s+\w/.test(this.site.lineSuffix) ? this.site.lineSuffix : '';
    return isComment(this.site.parserState, sentence) !== isComment(parserState, lineSuffix);
  }
}
