/** Completion's constraint: the grammar, the file's own indentation, and no control characters. */
import type { DocumentPrompt } from '../decoding/backend';
import type { Constraint } from '../decoding/constraint';
import { GrammarMask } from '../decoding/mask/grammar-mask';
import { readerFor } from '../documents/readers';
import type { Vocabulary } from '../inference/vocabulary';
import type { GrammarConstraint } from '../syntax/grammar-constraint';
import { holdsCode } from '../syntax/skim';
import { TAB_AS_SPACES, UNWANTED, isBlank, withoutTabs } from '../syntax/text';

export function documentPrompt(text: string, below: string[]): DocumentPrompt {
  return { text: withoutTabs(text), below: below.map(withoutTabs) };
}

export interface ConstraintRules {
  indent: string;
  /** Whether the text may begin with a line end, or with a comment. */
  opensWithNewline: boolean;
  opensWithComment: boolean;
  /** The deepest margin for the cursor's own line, in a language whose grammar would allow any. */
  firstMargin?: number;
  /** Whether the cursor's own line may not be indented further. */
  keepsMargin?: boolean;
}

/** A line's white space so far, in the model's columns. `held` of them are not yet in the text. */
interface OpenMargin {
  columns: number;
  held: number;
}

export class CompletionConstraint implements Constraint<CompletionConstraint> {
  private constructor(
    private readonly rules: ConstraintRules,
    /** Null when nothing constrains the text. */
    readonly grammarConstraint: GrammarConstraint | null,
    readonly text: string,
    /** The constraint before the last character. */
    readonly previous: CompletionConstraint | null,
    private readonly margin: OpenMargin | null,
  ) {}

  static at(
    rules: ConstraintRules,
    grammarConstraint: GrammarConstraint | null,
    linePrefix: string,
  ): CompletionConstraint {
    return new CompletionConstraint(
      rules,
      grammarConstraint,
      '',
      null,
      isBlank(linePrefix) ? { columns: withoutTabs(linePrefix).length, held: 0 } : null,
    );
  }

  write(text: string): CompletionConstraint | null {
    return Array.from(text).reduce<CompletionConstraint | null>(
      (written, character) => written && written.writeCharacter(character),
      this,
    );
  }

  allowsAny(from: number, to: number): boolean {
    if (!this.grammarConstraint) return true;
    return this.grammarConstraint.write(this.heldIndentation())?.allowsAny(from, to) ?? false;
  }

  possibleTokens(vocabulary: Vocabulary, pending: string): number[] | null {
    const grammarConstraint = this.grammarConstraint?.write(this.heldIndentation());
    if (!grammarConstraint || !GrammarMask.supports(grammarConstraint.automaton)) return null;
    return GrammarMask.of(grammarConstraint.automaton, vocabulary).tokensAt(grammarConstraint.parserState, pending);
  }

  rule(): string | undefined {
    return this.grammarConstraint?.rule();
  }

  get inComment(): boolean {
    return this.grammarConstraint?.automaton.inComment(this.grammarConstraint.parserState) ?? false;
  }

  private writeCharacter(character: string): CompletionConstraint | null {
    const { rules, margin } = this;
    if (UNWANTED.test(character) || (margin && character === '\t')) return null;
    if (margin && character === ' ') {
      if (margin.columns >= this.deepestColumn()) return null;
      return new CompletionConstraint(rules, this.grammarConstraint, this.text, this.previous, {
        columns: margin.columns + 1,
        held: margin.held + 1,
      });
    }
    const endsLine = character === '\n';
    const opening = isBlank(this.text);
    if (opening && endsLine && !rules.opensWithNewline) return null;
    const added = endsLine ? character : this.heldIndentation() + character;
    const grammarConstraint = this.grammarConstraint && this.grammarConstraint.write(added);
    if (this.grammarConstraint && !grammarConstraint) return null;
    const written = new CompletionConstraint(
      rules,
      grammarConstraint,
      this.text + added,
      this,
      endsLine ? { columns: 0, held: 0 } : null,
    );
    if (rules.opensWithComment || !written.inComment) return written;
    return opening || !holdsCode(grammarConstraint!.automaton.tables.surface, written.text) ? null : written;
  }

  private heldIndentation(): string {
    const spaces = ' '.repeat(this.margin?.held ?? 0);
    return this.rules.indent === '\t' ? spaces.replaceAll(TAB_AS_SPACES, '\t') : spaces;
  }

  /** A blank line may be of any width, so the grammar alone would let the model indent past all use. */
  private deepestColumn(): number {
    if (!this.grammarConstraint) return Infinity;
    if (this.rules.keepsMargin && this.text === '') return 0;
    const { automaton, parserState } = this.grammarConstraint;
    if (readerFor({ automaton }).structure.hasClosers)
      return this.text === '' && !automaton.inString(parserState) ? (this.rules.firstMargin ?? Infinity) : Infinity;
    if (!automaton.betweenStatements(parserState)) return Infinity;
    const { indent } = this.rules;
    const { level } = parserState[0];
    const columns = indent === '\t' ? level.characters * TAB_AS_SPACES.length : level.columns;
    return columns + (automaton.expectsBlock(parserState) ? withoutTabs(indent).length : 0);
  }
}
