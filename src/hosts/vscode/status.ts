/** The status bar item: loading, ready or off, whether an endpoint is in use, and why the last request showed nothing. */
import * as vscode from 'vscode';
import type { Trigger } from '../../completion/request';
import type { Reason } from '../../documents/reasons';
import type { EngineState } from '../../service/engine-client';
import { REASONS } from '../../service/helpers';
import type { Service } from '../../service/service';
import { endpointCompletes, endpointUrl, originOf } from './endpoint';
import { isEnabled } from './settings';
import { remedyFor } from './trouble';

export class Status implements vscode.Disposable {
  readonly item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Right);
  private engine: EngineState = { name: 'stopped' };
  private silence: { reason: Reason; trigger: Trigger } | null = null;
  private endpointFailure: Error | null = null;
  private privateDocument: vscode.TextDocument | null = null;
  private readonly subscriptions = vscode.Disposable.from(
    this.item,
    vscode.window.onDidChangeActiveTextEditor(() => void this.reset()),
    vscode.workspace.onDidOpenTextDocument(() => this.render()),
    vscode.workspace.onDidChangeConfiguration(() => {
      this.endpointFailure = null;
      void this.reset();
    }),
  );

  constructor(private readonly service: Service) {
    this.item.name = 'Pushdown';
    void this.reset();
    this.item.show();
  }

  showEngine(state: EngineState): void {
    this.engine = state;
    this.render();
  }

  /** `reason` is null if the request showed something. */
  showRequest(reason: Reason | null, trigger: Trigger): void {
    this.silence = reason && { reason, trigger };
    if (!reason && !this.privateDocument) this.endpointFailure = null;
    this.render();
  }

  /** False if it is the failure that is shown already. */
  showEndpointFailure(error: Error): boolean {
    const isNew = error.message !== this.endpointFailure?.message;
    this.endpointFailure = error;
    this.render();
    return isNew;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  async reset(): Promise<void> {
    this.silence = null;
    this.render();
    const document = vscode.window.activeTextEditor?.document;
    this.privateDocument =
      document && endpointUrl() && (await this.service.isPrivate(originOf(document))) ? document : null;
    this.render();
  }

  private render(): void {
    const { text, tooltip, command = 'pushdown.showMenu' } = this.describe();
    const endpoint = this.describeEndpoint();
    Object.assign(this.item, { text: text + endpoint.label, tooltip: endpoint.note + tooltip, command });
  }

  private describeEndpoint(): { label: string; note: string } {
    if (!endpointUrl()) return { label: '', note: '' };
    if (this.privateDocument === vscode.window.activeTextEditor?.document) {
      return {
        label: ' $(lock) local',
        note: 'This file is secret, ignored by git or excluded, and is not sent to the endpoint.\n',
      };
    }
    const uses = endpointCompletes() ? 'Completions, generation and explanations' : 'Generation and explanations';
    return { label: ' $(cloud) endpoint', note: `${uses} send code to ${endpointUrl()}.\n` };
  }

  private describeLevel(): { label: string; note: string } {
    const id = vscode.window.activeTextEditor?.document.languageId;
    const language = id === undefined ? null : this.service.languages.get(id);
    if (language?.regionsIn)
      return { label: '', note: '\nOnly the code inside this file is completed, at the level of its own language.' };
    if (language?.level === 'brackets')
      return {
        label: ' (brackets)',
        note: '\nLevel: brackets. Only brackets, quotes and comments are checked in this language.',
      };
    return { label: '', note: language ? '\nLevel: grammar. All of the syntax is checked.' : '' };
  }

  private describe(): { text: string; tooltip: string; command?: string } {
    const { engine, silence } = this;
    const document = vscode.window.activeTextEditor?.document;
    if (!isEnabled(document))
      return { text: '$(circle-slash) Pushdown: off', tooltip: 'Pushdown is off. Click for the menu.' };
    const failure = this.endpointFailure ?? (engine.name === 'failed' && engine.error);
    if (failure) {
      const { title, command } = remedyFor(failure);
      return { text: '$(warning) Pushdown: stopped', tooltip: `${failure.message}\nClick: ${title}`, command };
    }
    if (document && !this.service.languages.has(document.languageId)) {
      return {
        text: `$(dash) Pushdown: no ${document.languageId}`,
        tooltip: `Pushdown does not support the language "${document.languageId}".`,
      };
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
    const level = this.describeLevel();
    return {
      text: `$(check) Pushdown${level.label}${label}`,
      tooltip: `${state}${level.note}${why}\nClick for the menu.`,
    };
  }
}
