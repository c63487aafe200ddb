/** Ghost text: turns the editor's requests into the service's, and its edits into inline items. */
import * as vscode from 'vscode';
import type { Outcome } from '../../completion/pipeline';
import type { Trigger } from '../../completion/request';
import type { Reason } from '../../documents/reasons';
import { cursorAt } from '../../service/helpers';
import type { Service } from '../../service/service';
import { PAUSE_MS } from '../../service/timing';
import { positionOf, type Documents } from './documents';
import { endpointCompletes, originOf } from './endpoint';
import { isForeignCell } from './notebooks';
import { indentOf, isEnabled, isEnvFile, languageVersion, suggestsInComments, usesLearnedHead } from './settings';

export interface RequestObserver {
  /** `place` is the same for two requests at one cursor in one version of a document. */
  answered(outcome: Outcome, trigger: Trigger, ms: number, place: string): void;
  failed(error: Error, trigger: Trigger): void;
}

/** A diff's side and a notebook's cell are editors too. */
function editorOf(document: vscode.TextDocument): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find((editor) => editor?.document === document);
}

/** A suggestion is checked for one cursor, and for an edit that takes no text away. */
function selectionRefusal(editor: vscode.TextEditor | undefined): Reason | null {
  if (editor && editor.selections.length > 1) return 'several-cursors';
  return editor && !editor.selection.isEmpty ? 'text-selected' : null;
}

export class Provider implements vscode.InlineCompletionItemProvider, vscode.Disposable {
  /** The document in which a suggestion of ours may be showing. */
  private offeredIn: vscode.TextDocument | null = null;
  private lastWasOffer = false;
  private registration = this.register();
  private readonly subscriptions = vscode.Disposable.from(
    { dispose: () => void this.registration.dispose() },
    // An answer and a new selection may cross on their ways between the editor and this process.
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor === vscode.window.activeTextEditor && selectionRefusal(textEditor)) this.withdraw();
    }),
  );

  constructor(
    private readonly service: Service,
    private readonly documents: Documents,
    private readonly observer: RequestObserver,
  ) {}

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Hides the suggestion that was last offered. */
  withdraw(): void {
    if (this.offeredIn === vscode.window.activeTextEditor?.document)
      void vscode.commands.executeCommand('editor.action.inlineSuggest.hide');
    this.offeredIn = null;
    this.lastWasOffer = false;
  }

  /**
   * Makes sure that the next request arrives. The editor keeps an empty answer until the text or the cursor changes,
   * though its cause may be gone, such as a selection or a switch. It always asks a newly registered provider.
   */
  renew(): void {
    if (this.lastWasOffer) return;
    this.registration.dispose();
    this.registration = this.register();
  }

  async provideInlineCompletionItems(
    document: vscode.TextDocument,
    position: vscode.Position,
    { triggerKind, selectedCompletionInfo }: vscode.InlineCompletionContext,
    token: vscode.CancellationToken,
  ): Promise<vscode.InlineCompletionItem[]> {
    this.lastWasOffer = false;
    if (!this.documents.supports(document) || !isEnabled(document)) return [];
    const started = performance.now();
    const trigger = triggerKind === vscode.InlineCompletionTriggerKind.Invoke ? 'manual' : 'automatic';
    // An open suggest list hides any ghost text that does not extend its selection, so that counts as typed.
    const typed = selectedCompletionInfo ?? { range: new vscode.Range(position, position), text: '' };
    if (typed.text.includes('\n')) return [];

    const editor = editorOf(document);
    const place = `${document.uri.toString()} ${document.version} ${document.offsetAt(position)}`;
    const controller = new AbortController();
    const watchers = vscode.Disposable.from(
      token.onCancellationRequested(() => controller.abort()),
      vscode.workspace.onDidChangeTextDocument(
        (event) => event.document === document && event.contentChanges.length && controller.abort(),
      ),
      vscode.window.onDidChangeTextEditorSelection(() => selectionRefusal(editor) && controller.abort()),
      vscode.workspace.onDidCloseTextDocument((closed) => closed === document && controller.abort()),
    );
    try {
      const answer = await this.complete(document, editor, typed, trigger, controller.signal);
      const reason = selectionRefusal(editor);
      const outcome = reason ? { reason } : answer;
      this.observer.answered(outcome, trigger, performance.now() - started, place);
      if ('edits' in outcome) [this.offeredIn, this.lastWasOffer] = [document, true];
      return ('edits' in outcome ? outcome.edits : []).map(
        ({ text, replace }) =>
          new vscode.InlineCompletionItem(
            typed.text + text,
            typed.range.with({ end: typed.range.end.translate(0, replace) }),
            { title: '', command: 'pushdown.accepted', arguments: [text.length - replace] },
          ),
      );
    } catch (error) {
      this.observer.failed(error as Error, trigger);
      return [];
    } finally {
      watchers.dispose();
    }
  }

  private register(): vscode.Disposable {
    return vscode.languages.registerInlineCompletionItemProvider('*', this);
  }

  private async complete(
    document: vscode.TextDocument,
    editor: vscode.TextEditor | undefined,
    typed: vscode.SelectedCompletionInfo,
    trigger: Trigger,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const reason = selectionRefusal(editor);
    if (reason) return { reason };
    if (isEnvFile(document)) return { reason: 'secret-file' };
    if (isForeignCell(document)) return { reason: 'foreign-cell' };
    const open = this.documents.get(document);
    if (!open) return { reason: 'document-too-large' };
    const { line, linePrefix } = cursorAt(open.document, positionOf(typed.range.start));
    const { lineSuffix } = cursorAt(open.document, positionOf(typed.range.end));
    const options = {
      trigger,
      version: await languageVersion(this.service, open.language, document),
      indent: indentOf(editor),
      interactive: true,
      inComments: suggestsInComments(document),
      learned: usesLearnedHead(document),
      pauseMs: trigger === 'automatic' ? PAUSE_MS : 0,
    };
    const cursor = { line, linePrefix: linePrefix + typed.text, lineSuffix };
    const origin = endpointCompletes() ? () => originOf(document) : undefined;
    return this.service.complete(open, cursor, options, signal, origin);
  }
}
