/** Ghost text: turns the editor's requests into the completer's, and its edits into inline items. */
import * as vscode from 'vscode';
import { cursorAt } from '../automaton/site';
import type { Trigger } from '../completion/request';
import type { Completer, Outcome } from '../workspace/completer';
import type { Engines } from '../workspace/engines';
import { PAUSE_MS } from '../workspace/timing';
import { positionOf, type Documents } from './documents';
import { endpointCompletes, originOf } from './endpoint';
import { isForeignCell } from './notebooks';
import { indentOf, isEnabled, isEnvFile, languageVersion, suggestsInComments, usesLearnedHead } from './settings';

export interface RequestObserver {
  answered(outcome: Outcome, trigger: Trigger, ms: number): void;
  failed(error: Error): void;
}

export class Provider implements vscode.InlineCompletionItemProvider {
  constructor(
    private readonly documents: Documents,
    private readonly completer: Completer,
    private readonly engines: Engines,
    private readonly observer: RequestObserver,
  ) {}

  async provideInlineCompletionItems(
    document: vscode.TextDocument,
    position: vscode.Position,
    { triggerKind, selectedCompletionInfo }: vscode.InlineCompletionContext,
    token: vscode.CancellationToken,
  ): Promise<vscode.InlineCompletionItem[]> {
    if (!this.documents.supports(document) || !isEnabled(document)) return [];
    const started = performance.now();
    const trigger = triggerKind === vscode.InlineCompletionTriggerKind.Invoke ? 'manual' : 'automatic';
    // An open suggest list hides any ghost text that does not extend its selection, so that counts as typed.
    const typed = selectedCompletionInfo ?? { range: new vscode.Range(position, position), text: '' };
    if (typed.text.includes('\n')) return [];

    const controller = new AbortController();
    const watchers = vscode.Disposable.from(
      token.onCancellationRequested(() => controller.abort()),
      vscode.workspace.onDidChangeTextDocument(
        (event) => event.document === document && event.contentChanges.length && controller.abort(),
      ),
      vscode.workspace.onDidCloseTextDocument((closed) => closed === document && controller.abort()),
    );
    try {
      const outcome = await this.complete(document, typed, trigger, controller.signal);
      this.observer.answered(outcome, trigger, performance.now() - started);
      return ('edits' in outcome ? outcome.edits : []).map(
        ({ text, replace }) =>
          new vscode.InlineCompletionItem(
            typed.text + text,
            typed.range.with({ end: typed.range.end.translate(0, replace) }),
            { title: '', command: 'pushdown.accepted', arguments: [text.length - replace] },
          ),
      );
    } catch (error) {
      this.observer.failed(error as Error);
      return [];
    } finally {
      watchers.dispose();
    }
  }

  private async complete(
    document: vscode.TextDocument,
    typed: vscode.SelectedCompletionInfo,
    trigger: Trigger,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const editor = vscode.window.activeTextEditor?.document === document ? vscode.window.activeTextEditor : undefined;
    if (editor && editor.selections.length > 1) return { reason: 'several-cursors' };
    if (isEnvFile(document)) return { reason: 'secret-file' };
    if (isForeignCell(document)) return { reason: 'foreign-cell' };
    const open = this.documents.get(document);
    if (!open) return { reason: 'document-too-large' };
    const { line, head } = cursorAt(open.document, positionOf(typed.range.start));
    const { rest } = cursorAt(open.document, positionOf(typed.range.end));
    const options = {
      trigger,
      version: await languageVersion(open.language, document),
      indent: indentOf(editor),
      engine: endpointCompletes() ? () => this.engines.for('completions', originOf(document)) : undefined,
      interactive: true,
      inComments: suggestsInComments(document),
      learned: usesLearnedHead(document),
      pauseMs: trigger === 'automatic' ? PAUSE_MS : 0,
    };
    return this.completer.complete(open, { line, head: head + typed.text, rest }, options, signal);
  }
}
