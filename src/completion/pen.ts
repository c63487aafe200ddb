/** Turns the model's text into the file's: its indentation, and none of the characters that no one means to type. */
import { holdsCode } from '../automaton/skim';
import { isBlank } from '../automaton/text';
import type { Writer } from '../automaton/writer';
import type { DocumentPrompt } from '../decoding/author';
import { GrammarMask } from '../mask/grammar-mask';
import type { Sink } from '../mask/mask';
import type { Vocabulary } from '../mask/vocabulary';

/** The model has seen far more spaces than tabs, so it is shown a tab of indentation as this. */
export const TAB_AS_SPACES = '    ';
export const UNWANTED = /[^\P{Cc}\t\n]|[\p{Zl}\p{Zp}\uFFFD\uFEFF\u202A-\u202E\u2066-\u2069]/u;

export function withoutTabs(text: string): string {
  return text.replace(/^\t+/gm, (tabs) => TAB_AS_SPACES.repeat(tabs.length));
}

export function documentPrompt(text: string, below: string[]): DocumentPrompt {
  return { text: withoutTabs(text), below: below.map(withoutTabs) };
}

export interface PenRules {
  indent: string;
  /** Whether the text may begin with a line end, or with a comment. */
  opensWithNewline: boolean;
  opensWithComment: boolean;
  /** The deepest margin for the cursor's own line, in a language whose grammar would allow any. */
  firstMargin?: number;
}

/** A line's white space so far, in the model's columns. `held` of them are not yet in the text. */
interface OpenMargin {
  columns: number;
  held: number;
}

export class Pen implements Sink<Pen> {
  private constructor(
    private readonly rules: PenRules,
    /** Null when nothing constrains the text. */
    readonly writer: Writer | null,
    readonly text: string,
    /** The pen before the last character. */
    readonly previous: Pen | null,
    private readonly margin: OpenMargin | null,
  ) {}

  static at(rules: PenRules, writer: Writer | null, head: string): Pen {
    return new Pen(rules, writer, '', null, isBlank(head) ? { columns: withoutTabs(head).length, held: 0 } : null);
  }

  write(text: string): Pen | null {
    return Array.from(text).reduce<Pen | null>((pen, character) => pen && pen.writeCharacter(character), this);
  }

  allowsAny(from: number, to: number): boolean {
    if (!this.writer) return true;
    return this.writer.write(this.heldIndentation())?.allowsAny(from, to) ?? false;
  }

  candidates(vocabulary: Vocabulary, pending: string): number[] | null {
    const writer = this.writer?.write(this.heldIndentation());
    if (!writer || writer.automaton.tables.indentation) return null;
    return GrammarMask.of(writer.automaton, vocabulary).tokensAt(writer.configuration, pending);
  }

  rule(): string | undefined {
    return this.writer?.rule();
  }

  get inComment(): boolean {
    return this.writer?.automaton.inComment(this.writer.configuration) ?? false;
  }

  private writeCharacter(character: string): Pen | null {
    const { rules, margin } = this;
    if (UNWANTED.test(character) || (margin && character === '\t')) return null;
    if (margin && character === ' ') {
      if (margin.columns >= this.deepestColumn()) return null;
      return new Pen(rules, this.writer, this.text, this.previous, {
        columns: margin.columns + 1,
        held: margin.held + 1,
      });
    }
    const endsLine = character === '\n';
    const opening = isBlank(this.text);
    if (opening && endsLine && !rules.opensWithNewline) return null;
    const added = endsLine ? character : this.heldIndentation() + character;
    const writer = this.writer && this.writer.write(added);
    if (this.writer && !writer) return null;
    const pen = new Pen(rules, writer, this.text + added, this, endsLine ? { columns: 0, held: 0 } : null);
    if (rules.opensWithComment || !pen.inComment) return pen;
    return opening || !holdsCode(writer!.automaton.tables.surface, pen.text) ? null : pen;
  }

  private heldIndentation(): string {
    const spaces = ' '.repeat(this.margin?.held ?? 0);
    return this.rules.indent === '\t' ? spaces.replaceAll(TAB_AS_SPACES, '\t') : spaces;
  }

  /** A blank line may be of any width, so the grammar alone would let the model indent past all use. */
  private deepestColumn(): number {
    if (!this.writer) return Infinity;
    const { automaton, configuration } = this.writer;
    const { indentation } = automaton.tables;
    if (!indentation)
      return this.text === '' && !automaton.inString(configuration) ? (this.rules.firstMargin ?? Infinity) : Infinity;
    if (!automaton.betweenStatements(configuration)) return Infinity;
    const { indent } = this.rules;
    const { level } = configuration[0];
    const columns = indent === '\t' ? level.characters * TAB_AS_SPACES.length : level.columns;
    return columns + (automaton.expectsBlock(configuration) ? withoutTabs(indent).length : 0);
  }
}
