/** Ghost text: turns the editor's requests into the service's, and its edits into inline items. */
import * as vscode from 'vscode';
import type { Outcome } from '../../completion/pipeline';
import type { Suggestion, Trigger } from '../../completion/request';
import type { Reason } from '../../documents/reasons';
import { cursorAt, isEnvFile, lastWord } from '../../service/helpers';
import type { Service } from '../../service/service';
import { MEMBERS_MS } from '../../service/timing';
import { positionOf, type Documents } from './documents';
import { endpointCompletes, originOf } from './endpoint';
import { workspaceFileOf } from './indexing';
import { Members } from './members';
import { isForeignCell } from './notebooks';
import { chosenEagerness, indentOf, isEnabled, languageVersion, suggestsInComments, usesLearnedHead } from './settings';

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

/** The editor rewrites the indentation of a snippet's lines. */
const fitsSnippet = (text: string): boolean => !/^(\t| \s)|\n/.test(text);

/** A snippet moves the cursor in the same step as it puts the text in. */
function insertionOf(typed: string, { text, cursor }: Suggestion): string | vscode.SnippetString {
  if (cursor === undefined || !fitsSnippet(text)) return typed + text;
  return new vscode.SnippetString()
    .appendText(typed + text.slice(0, cursor))
    .appendTabstop(0)
    .appendText(text.slice(cursor));
}

/** These commands pass through the extension host, so they run a moment after the text is in. */
function onAccepting({ text, replace, cursor }: Suggestion): vscode.Command {
  const count = { command: 'pushdown.accepted', args: [(cursor ?? text.length) - replace] };
  if (cursor === undefined) return { title: '', command: count.command, arguments: count.args };
  const [closers, ...lines] = (fitsSnippet(text) ? '' : text.slice(cursor)).split('\n');
  const moves = [...lines.flatMap(() => ['cursorLineStart', 'cursorLeft']), ...Array.from(closers, () => 'cursorLeft')];
  return { title: '', command: 'runCommands', arguments: [{ commands: [...moves, count, 'pushdown.suggestNext'] }] };
}

export class Provider implements vscode.InlineCompletionItemProvider, vscode.Disposable {
  /** The document in which a suggestion of ours may be showing. */
  private offeredIn: vscode.TextDocument | null = null;
  private lastWasOffer = false;
  /** Set while the editor's command for asking is run on our own account. */
  private asksItself = false;
  /** The editor's last request, unless the model has been started on a later key. */
  private lastAsked: { document: vscode.TextDocument; version: number; hadList: boolean } | null = null;
  private readonly members = new Members();
  private registration = this.register();
  private readonly subscriptions = vscode.Disposable.from(
    { dispose: () => void this.registration.dispose() },
    // An answer and a new selection may cross on their ways between the editor and this process.
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor !== vscode.window.activeTextEditor) return;
      if (selectionRefusal(textEditor)) this.withdraw();
      else this.startAhead(textEditor);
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

  /** The editor does not ask again after a command has moved the cursor. */
  async askUnasked(): Promise<void> {
    this.asksItself = true;
    await vscode.commands.executeCommand('editor.action.inlineSuggest.trigger', { explicit: false });
    this.asksItself = false;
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
    const trigger =
      triggerKind === vscode.InlineCompletionTriggerKind.Invoke && !this.asksItself ? 'manual' : 'automatic';
    this.asksItself = false;
    // An open suggest list hides any ghost text that does not extend its selection, so that counts as typed.
    const typed = selectedCompletionInfo ?? { range: new vscode.Range(position, position), text: '' };
    if (typed.text.includes('\n')) return [];

    this.lastAsked = { document, version: document.version, hadList: selectedCompletionInfo !== undefined };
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
        (suggestion) =>
          new vscode.InlineCompletionItem(
            insertionOf(typed.text, suggestion),
            typed.range.with({ end: typed.range.end.translate(0, suggestion.replace) }),
            onAccepting(suggestion),
          ),
      );
    } catch (error) {
      this.observer.failed(error as Error, trigger);
      return [];
    } finally {
      watchers.dispose();
    }
  }

  /**
   * The editor waits 50 ms after a key before it asks, which is time for a pass of the model. This needs a request since
   * the last key, so nothing runs while the editor's suggestions are off or snoozed.
   */
  private startAhead(editor: vscode.TextEditor): void {
    const { document, selection } = editor;
    const { lastAsked } = this;
    if (lastAsked?.document !== document || lastAsked.version === document.version) return;
    this.lastAsked = null;
    const linePrefix = document.lineAt(selection.active).text.slice(0, selection.active.character);
    // An open suggest list stays open within a word, and the editor then asks what follows its selection.
    if ((lastAsked.hadList && lastWord(linePrefix)) || endpointCompletes() || !isEnabled(document)) return;
    // The request that follows reports any failure.
    this.complete(document, editor, { range: selection, text: '' }, 'ahead', new AbortController().signal).catch(
      () => undefined,
    );
  }

  private register(): vscode.Disposable {
    return vscode.languages.registerInlineCompletionItemProvider('*', this);
  }

  private async complete(
    document: vscode.TextDocument,
    editor: vscode.TextEditor | undefined,
    typed: vscode.SelectedCompletionInfo,
    cause: Trigger | 'ahead',
    signal: AbortSignal,
  ): Promise<Outcome> {
    const trigger = cause === 'ahead' ? 'automatic' : cause;
    const reason = selectionRefusal(editor);
    if (reason) return { reason };
    if (isEnvFile(document.uri.path)) return { reason: 'secret-file' };
    if (isForeignCell(document)) return { reason: 'foreign-cell' };
    const open = this.documents.get(document);
    if (!open) return { reason: 'document-too-large' };
    const { line, linePrefix } = cursorAt(open.document, positionOf(typed.range.start));
    const { lineSuffix } = cursorAt(open.document, positionOf(typed.range.end));
    const options = {
      trigger,
      ahead: cause === 'ahead',
      members: await this.members.at(document, line, linePrefix + typed.text, MEMBERS_MS),
      file: workspaceFileOf(document),
      eagerness: chosenEagerness(document),
      version: await languageVersion(this.service, open.language, document),
      indent: indentOf(editor),
      interactive: true,
      inComments: suggestsInComments(document),
      learned: usesLearnedHead(document),
    } as const;
    const cursor = { line, linePrefix: linePrefix + typed.text, lineSuffix };
    const origin = endpointCompletes() ? () => originOf(document) : undefined;
    return this.service.complete(open, cursor, options, signal, origin);
  }
}
