/** Keeps an automaton in step with each open document of a supported language. */
import * as vscode from 'vscode';
import type { Position } from '../automaton/document';
import type { Languages } from '../language/registry';
import { OpenDocument } from '../workspace/open-document';
import { MAX_DOCUMENT_SIZE } from '../workspace/reasons';

export function positionOf({ line, character }: vscode.Position): Position {
  return { line, column: character };
}

export class Documents implements vscode.Disposable {
  private readonly open = new Map<vscode.TextDocument, OpenDocument>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => this.changed(event)),
    vscode.workspace.onDidCloseTextDocument((document) => this.open.delete(document)),
  );

  constructor(private readonly languages: Languages) {}

  /** The automaton is made when first needed. Null for a document that is too large to get one. */
  get(document: vscode.TextDocument): OpenDocument | null {
    if (!this.open.has(document)) {
      const lineEnds = (document.lineCount - 1) * (document.eol === vscode.EndOfLine.CRLF ? 1 : 0);
      if (document.offsetAt(new vscode.Position(document.lineCount, 0)) - lineEnds > MAX_DOCUMENT_SIZE) return null;
      this.open.set(document, new OpenDocument(this.languages.get(document.languageId), document.getText()));
    }
    return this.open.get(document)!;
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
