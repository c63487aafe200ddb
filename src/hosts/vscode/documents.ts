/** Keeps an automaton in step with each open document of a supported language. */
import * as vscode from 'vscode';
import type { Position } from '../../documents/document';
import type { OpenDocument, RichDocument } from '../../documents/open-document';
import { isTooLarge } from '../../service/helpers';
import type { Service } from '../../service/service';
import { isCell, linesBefore } from './notebooks';

export function positionOf({ line, character }: vscode.Position): Position {
  return { line, column: character };
}

/** A selection that ends at the start of a line does not hold that line. */
export function lastLineOf({ start, end }: vscode.Range): number {
  return end.character === 0 && end.line > start.line ? end.line - 1 : end.line;
}

export class Documents implements vscode.Disposable {
  private readonly open = new Map<vscode.TextDocument, OpenDocument>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => this.changed(event)),
    vscode.workspace.onDidCloseTextDocument((document) => this.open.delete(document)),
  );

  constructor(private readonly service: Service) {}

  /** The automaton is made when first needed. Null for a document that is too large to get one. */
  get(document: vscode.TextDocument): OpenDocument | null {
    const language = this.service.languages.get(document.languageId);
    if (this.open.get(document)?.language !== language) {
      const lineEnds = (document.lineCount - 1) * (document.eol === vscode.EndOfLine.CRLF ? 1 : 0);
      const size = document.offsetAt(new vscode.Position(document.lineCount, 0)) - lineEnds;
      if (isTooLarge({ size, lineCount: document.lineCount })) return null;
      const preamble = isCell(document) ? () => linesBefore(document) : undefined;
      this.open.set(document, this.service.open(document.languageId, document.getText(), preamble));
    }
    return this.open.get(document)!;
  }

  /** Whether code is generated and explained in its language. */
  isRich({ languageId }: vscode.TextDocument): boolean {
    return this.service.isRich(languageId);
  }

  rich(document: vscode.TextDocument): RichDocument | null {
    const open = this.get(document);
    return this.isRich(document) ? (open as RichDocument | null) : null;
  }

  supports({ languageId }: vscode.TextDocument): boolean {
    return this.service.languages.has(languageId);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** The editor orders an event's changes so that each applies to the result of the one before. */
  private changed({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const open = this.open.get(document);
    for (const { range, text } of contentChanges) open?.edit(positionOf(range.start), positionOf(range.end), text);
  }
}
