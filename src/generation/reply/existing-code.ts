/** The user's code around the place, for telling which parts of a reply only repeat it. */
import { withoutMarks } from '../../documents/comments';
import type { Document } from '../../documents/document';
import { continuesStatement, extentOf, namesIn, parametersOf, type Entry } from '../../documents/outline';
import type { StatementNode, TextRange } from '../../languages/code-tree';
import type { RichLanguage } from '../../languages/registry';
import { skim } from '../../syntax/skim';
import { signaturesAt } from '../candidates/prompt';
import type { Place } from '../place/place';
import type { ParsedCode } from '../reindent';

/** No more statements than this, on either side of the place, are compared. */
const NEAR_STATEMENTS = 60;

export class ExistingCode {
  /** The keys of the statements after the place, in its block. */
  readonly following: string[];
  private readonly preceding: string[];
  /** What the model was told of the file's names. */
  private readonly shown: string;

  constructor(
    private readonly language: RichLanguage,
    private readonly document: Document,
    private readonly place: Place,
  ) {
    const { outline, parent, cursor, form } = place;
    const siblings = outline.filter((entry) => entry.parent === parent && !continuesStatement(document, entry));
    const keys = (entries: Entry[]): string[] =>
      (form === 'statements' ? entries : []).map((entry) => this.wholeKeyOf(entry));
    this.preceding = keys(siblings.filter(({ line }) => line <= cursor.line).slice(-NEAR_STATEMENTS));
    this.following = keys(siblings.filter(({ line }) => line > cursor.line).slice(0, NEAR_STATEMENTS));
    this.shown = signaturesAt(language, place);
  }

  /** The same for two statements that differ only in layout, quotes and comments. */
  keyOf(statement: string): string {
    const { surface } = this.language.automaton.tables;
    const lines = statement.split('\n').map((line) => line.slice(0, skim(surface, line, '').codeEnd));
    return normalized(lines.join(''));
  }

  /** How many of the first statements repeat those above the place. Outside a repeated header, they must reach it. */
  countRepeated(statements: { text: string }[], isInRepeat: boolean): number {
    let [count, at] = [0, -1];
    for (const [index, { text }] of statements.slice(0, -1).entries()) {
      at = this.preceding.indexOf(this.keyOf(text), at + 1);
      if (at < 0) break;
      if (isInRepeat || at === this.preceding.length - 1) count = index + 1;
    }
    return count;
  }

  /** A `clash` is a definition of a name that the block of `parent` has for something else, as far as can be told. */
  statusOfName(
    { kind, names, parameters, text }: StatementNode & { text: string },
    parent: Entry | null,
  ): 'new' | 'repeated' | 'clash' {
    const { writing } = this.language;
    const key = this.keyOf(text);
    const isCopied = (entry: Entry): boolean =>
      entry.parent === parent && key.includes(this.keyOf(entry.text)) && key === this.wholeKeyOf(entry);
    if (this.place.outline.some(isCopied)) return 'repeated';
    // An overload, a method of another type, or a trait for a type, is another thing of the same name.
    const isOther = (entry: Entry): boolean =>
      (kind === 'class' && !!writing.otherNamesOf?.(text).length && !key.startsWith(this.keyOf(entry.text))) ||
      writing.receiverTypeOf?.(text) !== writing.receiverTypeOf?.(entry.text) ||
      (!!writing.hasBareMembers &&
        kind === 'function' &&
        (parametersOf(this.language, entry) ?? parameters).length !== parameters.length);
    const own = namesIn(this.place.outline, parent).filter(
      (entry) => entry.symbol!.names.some((name) => names.includes(name)) && !isOther(entry),
    );
    if (own.length === 0) return 'new';
    const isSame = own.some(
      (entry) => key.startsWith(this.keyOf(entry.text)) && (kind !== 'variable' || key === this.keyOf(entry.text)),
    );
    // The model sees no bodies, and no long values. What it writes in their place stands for the user's own.
    const isAbridged = own.some((entry) => entry.symbol!.text !== entry.text || entry.symbol!.kind !== 'variable');
    return isSame || (isAbridged && names.some((name) => mentions(this.shown, name))) ? 'repeated' : 'clash';
  }

  mentions(name: string): boolean {
    return this.place.outline.some(({ text }) => mentions(text, name));
  }

  private wholeKeyOf(entry: Entry): string {
    const { first, last } = extentOf(this.document, this.place.outline, entry);
    return this.keyOf(
      Array.from({ length: last - first + 1 }, (_, index) => this.document.text(first + index)).join('\n'),
    );
  }

  hasTopLevel(statement: string): boolean {
    const key = this.keyOf(statement.split('\n')[0]);
    return this.place.outline.some(({ parent, text }) => !parent && this.keyOf(text.split('\n')[0]) === key);
  }

  /** The end of the last comment in a range that repeats the requirement; without one, the range's start. */
  requirementEnd({ text, tree }: ParsedCode, { from, to }: TextRange): number {
    const asked = this.place.requirement.split('\n').map(normalized).filter(Boolean);
    const repeatsRequirement = (comment: TextRange): boolean =>
      withoutMarks(this.language, text.slice(comment.from, comment.to))
        .split('\n')
        .every((line) => asked.includes(normalized(line)));
    return tree.comments.findLast((one) => one.from >= from && one.to <= to && repeatsRequirement(one))?.to ?? from;
  }
}

export function normalized(text: string): string {
  return text
    .replace(/[\s;]+/g, '')
    .replace(/["`]/g, "'")
    .replace(/,(?=[)\]}])/g, '');
}

/** Whether `name` is a whole word of `text`, right after `prefix`. */
export function mentions(text: string, name: string, prefix = ''): boolean {
  const word = (prefix + name).replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`${prefix ? '' : '(?<![\\p{XID_Continue}$])'}${word}(?![\\p{XID_Continue}$])`, 'u').test(text);
}
