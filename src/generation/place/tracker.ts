/** Follows a comment through edits, and finds the place for its code in the document as it is now. */
import { isTooLarge, refusalAt } from '../../documents/limits';
import type { Mark, RichDocument } from '../../documents/open-document';
import type { Reason } from '../../documents/reasons';
import { isBlank } from '../../syntax/text';
import { placeAt, type Place, type PlaceOptions } from './place';
import { MAX_REQUIREMENT_LENGTH } from './requirement';

export class PlaceTracker {
  private readonly mark: Mark;
  private readonly markedText: string;
  private first: Place | undefined;

  constructor(
    private readonly open: RichDocument,
    private readonly options: PlaceOptions,
  ) {
    open.marks.add((this.mark = { line: options.line }));
    this.markedText = open.document.text(options.line).trim();
  }

  dispose(): void {
    this.open.marks.delete(this.mark);
  }

  /** Refuses once the requirement or the form of the code is no longer what it was at first. */
  async place(): Promise<Place | Reason> {
    const { open } = this;
    if (isTooLarge(open.document)) return 'document-too-large';
    await open.settle();
    const line = this.markedLine();
    const refused = refusalAt(open.document, { line, linePrefix: open.document.text(line), lineSuffix: '' });
    if (refused) return refused;
    const place = placeAt(open.language, open.document, { ...this.options, line });
    if (typeof place === 'string') return this.first ? 'place-changed' : place;
    if (place.requirement.length > MAX_REQUIREMENT_LENGTH) return 'requirement-too-long';
    const { form, requirement } = (this.first ??= place);
    return place.requirement === requirement && place.form === form ? place : 'place-changed';
  }

  /** An edit that rewrites the whole file, as a formatter's may, loses the mark. Its text then finds the line again. */
  private markedLine(): number {
    const lines = this.open.lines();
    if (isBlank(this.markedText)) return this.mark.line;
    const same = [...lines.keys()].filter((line) => lines[line].trim() === this.markedText);
    return same.includes(this.mark.line) || same.length !== 1 ? this.mark.line : same[0];
  }
}
