/** The log channel. It takes states, reasons and numbers, and has no way to be given the user's code. */
import * as vscode from 'vscode';
import type { Outcome } from '../../completion/pipeline';
import type { Trigger } from '../../completion/request';
import type { Usage } from '../../service/engine/messages';
import type { EngineState } from '../../service/engine-client';

export class Log implements vscode.Disposable {
  private readonly channel = vscode.window.createOutputChannel('Pushdown', { log: true });

  engine(state: EngineState): void {
    if (state.name === 'failed') this.failure(state.error);
    else
      this.channel.info(
        state.name === 'ready' ? `engine ready: ${state.model}, ${state.runtime} runtime` : `engine ${state.name}`,
      );
  }

  work(job: string, { passes, tokens, ms }: Usage, cancelled: boolean): void {
    this.channel.debug(
      `${job}${cancelled ? ' (cancelled)' : ''}: ${tokens} tokens in ${passes} passes, ${Math.round(ms)} ms`,
    );
  }

  request(outcome: Outcome, trigger: Trigger, ms: number): void {
    const result = 'edits' in outcome ? `${outcome.edits.length} offered` : outcome.reason;
    this.channel[result === 'cancelled' ? 'debug' : 'info'](`${trigger} request: ${result}, ${Math.round(ms)} ms`);
  }

  failure(error: Error): void {
    this.channel.error(error.message);
  }

  show(): void {
    this.channel.show(true);
  }

  dispose(): void {
    this.channel.dispose();
  }
}
