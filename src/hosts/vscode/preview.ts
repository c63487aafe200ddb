/** Shows a file as it would be with generated code in it. It is a document of its own, and cannot be edited. */
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';

export const PREVIEW_SCHEME = 'pushdown-preview';

/** The file that a preview stands for, or any other document's own. */
export function sourceUri(uri: vscode.Uri): vscode.Uri {
  return uri.scheme === PREVIEW_SCHEME ? vscode.Uri.parse(uri.query) : uri;
}

export interface PreviewContent {
  text: string;
  /** The new lines, from 0. */
  first: number;
  last: number;
  /** Those of its imports and helpers. */
  added: number[];
  /** Above the new lines. One without a command is a note. */
  actions: vscode.Command[];
}

export class Preview implements vscode.TextDocumentContentProvider, vscode.CodeLensProvider, vscode.Disposable {
  private content: PreviewContent = { text: '', first: 0, last: 0, added: [], actions: [] };
  private document: vscode.TextDocument | null = null;
  private readonly textChanged = new vscode.EventEmitter<vscode.Uri>();
  private readonly lensesChanged = new vscode.EventEmitter<void>();
  readonly onDidChange = this.textChanged.event;
  readonly onDidChangeCodeLenses = this.lensesChanged.event;
  private readonly added = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('diffEditor.insertedLineBackground'),
    borderColor: new vscode.ThemeColor('editorGutter.addedBackground'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 2px',
  });
  private readonly subscriptions: vscode.Disposable;

  /** `closed` is told when the user closes its tab. */
  constructor(closed: () => void) {
    this.subscriptions = vscode.Disposable.from(
      this.added,
      vscode.workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, this),
      vscode.languages.registerCodeLensProvider({ scheme: PREVIEW_SCHEME }, this),
      vscode.workspace.onDidChangeTextDocument(({ document }) => document === this.document && this.decorate(true)),
      vscode.window.onDidChangeVisibleTextEditors(() => this.decorate(false)),
      vscode.window.tabGroups.onDidChangeTabs(
        (event) => this.document && event.closed.some((tab) => this.isOwn(tab)) && this.tabs().length === 0 && closed(),
      ),
    );
  }

  provideTextDocumentContent(): string {
    return this.content.text;
  }

  provideCodeLenses(): vscode.CodeLens[] {
    const { first, actions } = this.content;
    return actions.map((action) => new vscode.CodeLens(new vscode.Range(first, 0, first, 0), action));
  }

  async open(source: vscode.TextDocument, content: PreviewContent): Promise<void> {
    this.content = content;
    const name = source.uri.path.split('/').at(-1)!;
    const uri = vscode.Uri.from({
      scheme: PREVIEW_SCHEME,
      path: `/Preview of ${name}`,
      query: source.uri.toString(),
      fragment: String(Date.now()),
    });
    this.document = await vscode.languages.setTextDocumentLanguage(
      await vscode.workspace.openTextDocument(uri),
      source.languageId,
    );
    await vscode.window.showTextDocument(this.document, {
      preview: false,
      selection: new vscode.Range(content.first, 0, content.first, 0),
    });
    this.decorate(true);
  }

  /** Brings it to the front, in the group that it is in. */
  async reveal(): Promise<void> {
    const viewColumn = this.tabs().at(0)?.group.viewColumn;
    if (this.document) await vscode.window.showTextDocument(this.document, { viewColumn, preview: false });
  }

  update(content: PreviewContent): void {
    const { text } = this.content;
    this.content = content;
    if (this.document && text !== content.text) this.textChanged.fire(this.document.uri);
    this.decorate(false);
    this.lensesChanged.fire();
  }

  /** Its document, once that holds the latest text. Null if it has been closed. */
  async settled(): Promise<vscode.TextDocument | null> {
    const isBehind = (): boolean =>
      this.document !== null && this.document.getText().replaceAll('\r', '') !== this.content.text;
    for (let waits = 0; isBehind() && waits < 200; waits++) await setTimeout(25);
    return this.document;
  }

  async close(): Promise<void> {
    const tabs = this.tabs();
    this.document = null;
    await vscode.window.tabGroups.close(tabs);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private isOwn({ input }: vscode.Tab): boolean {
    return input instanceof vscode.TabInputText && input.uri.toString() === this.document?.uri.toString();
  }

  private tabs(): vscode.Tab[] {
    return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter((tab) => this.isOwn(tab)));
  }

  private decorate(reveal: boolean): void {
    const { first, last, added } = this.content;
    for (const editor of vscode.window.visibleTextEditors.filter(({ document }) => document === this.document)) {
      editor.setDecorations(this.added, [
        new vscode.Range(first, 0, last, 0),
        ...added.map((line) => new vscode.Range(line, 0, line, 0)),
      ]);
      if (reveal)
        editor.revealRange(
          new vscode.Range(Math.max(0, first - 2), 0, last, 0),
          vscode.TextEditorRevealType.InCenterIfOutsideViewport,
        );
    }
  }
}
