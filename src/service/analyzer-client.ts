/** Starts the analyzer's thread when it is first needed, and again after it has died. */
import { ErrorCodes, RequestType, type ResponseError } from 'vscode-jsonrpc';
import type { ErrorNodes } from '../completion/error-nodes';
import type { ExplanationAnalyzer } from '../explanation/pipeline';
import type { FindingsAnalyzer } from '../generation/proposal/findings';
import type { Peer, Platform } from './platform';

export type Analyzer = ExplanationAnalyzer & FindingsAnalyzer & ErrorNodes;

/** Calls a method of the thread's analyzer. */
export const ANALYSE = new RequestType<{ name: keyof Analyzer; args: unknown[] }, unknown, void>('analyse');

const IDLE_MS = 600_000;

export class AnalyzerClient implements Analyzer {
  private thread: Peer | null = null;
  private timer: NodeJS.Timeout | undefined;

  readonly explain = this.remote('explain');
  readonly findings = this.remote('findings');
  readonly addsErrorNode = this.remote('addsErrorNode');
  readonly draw = this.remote('draw');

  constructor(private readonly platform: Platform) {}

  stop(): void {
    clearTimeout(this.timer);
    this.thread?.stop();
    this.thread = null;
  }

  private remote<Name extends keyof Analyzer>(name: Name): Analyzer[Name] {
    return ((...args: unknown[]) => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.stop(), IDLE_MS).unref();
      this.thread ??= this.platform.startAnalyzer(() => this.stop());
      return this.thread.connection.sendRequest(ANALYSE, { name, args }).catch(({ code, message }: ResponseError) => {
        throw new Error(code === ErrorCodes.PendingResponseRejected ? 'The analysis was stopped.' : message);
      });
    }) as Analyzer[Name];
  }
}
