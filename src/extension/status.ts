/** The status bar item: loading, ready or off, and why the last request showed nothing. */
import * as vscode from 'vscode';
import type { Trigger } from '../completion/request';
import type { Languages } from '../language/registry';
import type { EngineState } from '../workspace/engine-client';
import { REASONS, type Reason } from '../workspace/reasons';
import { isEnabled } from './settings';
import { remedyFor } from './trouble';

export class Status implements vscode.Disposable {
  readonly item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Right);
  private engine: EngineState = { name: 'stopped' };
  private silence: { reason: Reason; trigger: Trigger } | null = null;
  private readonly subscriptions = vscode.Disposable.from(
    this.item,
    vscode.window.onDidChangeActiveTextEditor(() => this.showRequest(null, 'automatic')),
    vscode.workspace.onDidOpenTextDocument(() => this.render()),
    vscode.workspace.onDidChangeConfiguration(() => this.render()),
  );

  constructor(private readonly languages: Languages) {
    this.item.name = 'Pushdown';
    this.render();
    this.item.show();
  }

  showEngine(state: EngineState): void {
    this.engine = state;
    this.render();
  }

  /** `reason` is null if the request showed something. */
  showRequest(reason: Reason | null, trigger: Trigger): void {
    this.silence = reason && { reason, trigger };
    this.render();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private render(): void {
    const { text, tooltip, command = 'pushdown.toggle' } = this.describe();
    Object.assign(this.item, { text, tooltip, command });
  }

  private describe(): { text: string; tooltip: string; command?: string } {
    const { engine, silence } = this;
    const document = vscode.window.activeTextEditor?.document;
    if (!isEnabled(document))
      return { text: '$(circle-slash) Pushdown: off', tooltip: 'Pushdown is off. Click to turn it on.' };
    if (engine.name === 'failed') {
      const { title, command } = remedyFor(engine.error);
      return { text: '$(warning) Pushdown: stopped', tooltip: `${engine.error.message}\nClick: ${title}`, command };
    }
    if (document && !this.languages.has(document.languageId)) {
      return { text: '$(dash) Pushdown', tooltip: `Pushdown does not support the language "${document.languageId}".` };
    }
    if (engine.name === 'loading')
      return { text: '$(loading~spin) Pushdown: loading', tooltip: 'Pushdown is loading its model.' };
    const state =
      engine.name === 'ready'
        ? `Ready: ${engine.model}, ${engine.runtime} runtime.`
        : 'Resting: the model loads when you type.';
    const why = silence ? `\nThe last request showed nothing, because ${REASONS[silence.reason]}.` : '';
    // Unasked requests are many, and a label that changed with each would draw the eye.
    const label = silence?.trigger === 'manual' ? `: ${silence.reason.replaceAll('-', ' ')}` : '';
    return { text: `$(check) Pushdown${label}`, tooltip: `${state}${why}\nClick to turn Pushdown off.` };
  }
}
