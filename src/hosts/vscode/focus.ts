/** The code that the panel is on: a cursor's line or a selection, which follow the edits, or a pin. */
import * as vscode from 'vscode';
import type { Explanation } from '../../analysis/explanation';
import type { Target } from '../../analysis/unit';
import type { Mark, RichDocument } from '../../documents/open-document';
import type { Pin, SavedPin } from '../../explanation/pin';
import type { Analysed } from '../../explanation/pipeline';
import { REASONS } from '../../service/helpers';
import type { Service } from '../../service/service';
import type { Documents } from './documents';
import { PREVIEW_SCHEME } from './preview';

export interface SavedFocus {
  uri: string;
  pin: SavedPin;
}

export function fileNameOf({ uri }: vscode.TextDocument): string {
  return uri.path.split('/').at(-1)!;
}

export class Focus implements vscode.Disposable {
  private readonly marks: Mark[];
  private pin: Pin | null = null;

  /** `open` is null for a document that is too large. `requirement` is the comment that generated code came from. */
  constructor(
    readonly document: vscode.TextDocument,
    readonly open: RichDocument | null,
    { line, endLine }: Target,
    readonly requirement?: string,
  ) {
    this.marks = (endLine === undefined ? [line] : [line, endLine]).map((one) => ({ line: one - 1 }));
    for (const mark of this.marks) open?.marks.add(mark);
  }

  /** Null if the document is gone. Opening an untitled one or a preview by its name would make a new one. */
  static async reopen(service: Service, saved: SavedFocus, documents: Documents): Promise<Focus | null> {
    const uri = vscode.Uri.parse(saved.uri);
    const document = ['untitled', PREVIEW_SCHEME].includes(uri.scheme)
      ? vscode.workspace.textDocuments.find((one) => one.uri.toString() === saved.uri)
      : await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
    const open = document && documents.isRich(document) && documents.rich(document);
    if (!open) return null;
    const focus = new Focus(document, open, {
      line: Math.min(document.lineCount, (saved.pin.anchors[0]?.line ?? 0) + 1),
    });
    focus.pin = service.pin(open, saved.pin);
    return focus;
  }

  /** Absent unless it is pinned. */
  get saved(): SavedFocus | undefined {
    return this.pin ? { uri: this.document.uri.toString(), pin: this.pin.saved } : undefined;
  }

  /** Whether it is a selection that holds `line`, counted from 1. */
  selects(line: number): boolean {
    const [first, last] = this.marks;
    return last !== undefined && first.line < line && line <= last.line + 1;
  }

  pinTo(service: Service, explanation: Explanation): void {
    this.unpin();
    this.pin = service.pin(this.open!, explanation);
  }

  unpin(): void {
    this.pin?.dispose();
    this.pin = null;
  }

  /** Null if an edit came first. Throws, in words for the user, where there is nothing to explain. */
  async analyse(service: Service): Promise<Analysed | null> {
    const { open, pin, requirement } = this;
    if (!open) throw new Error(`This code is not explained, because ${REASONS['document-too-large']}.`);
    const [line, endLine] = this.marks.map((mark) => mark.line + 1);
    const analysed = await service.analyse(open, pin ?? { line, endLine }, { requirement });
    if (analysed !== 'missing') return analysed;
    throw new Error(
      `"${pin!.saved.title}" is not in ${fileNameOf(this.document)} now. It stays pinned, and shows again if it comes back.`,
    );
  }

  dispose(): void {
    this.unpin();
    for (const mark of this.marks) this.open?.marks.delete(mark);
  }
}
