/** Starts the analyst's thread when it is first needed, and again after it has died. */
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Answer, Question } from '../platform/analysis-thread';
import type { Analyzer } from './analyzer';

const IDLE_MS = 600_000;

export class AnalyzerClient implements Analyzer {
  private worker: Worker | null = null;
  private readonly pending = new Map<number, (answer: Answer) => void>();
  private lastId = 0;
  private timer: NodeJS.Timeout | undefined;

  readonly explain = this.asking('explain');
  readonly findings = this.asking('findings');
  readonly draw = this.asking('draw');

  constructor(private readonly root: string) {}

  dispose(): void {
    clearTimeout(this.timer);
    void this.worker?.terminate();
    this.worker = null;
    this.pending.forEach((settle, id) => settle({ id, error: 'The analysis was stopped.' }));
  }

  private asking<Name extends keyof Analyzer>(name: Name): Analyzer[Name] {
    const ask = (...args: unknown[]): Promise<unknown> =>
      new Promise((resolve, reject) => {
        const question: Question = { id: ++this.lastId, name, args };
        this.pending.set(question.id, (answer) => {
          this.pending.delete(answer.id);
          if ('error' in answer) reject(new Error(answer.error));
          else resolve(answer.result);
        });
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.dispose(), IDLE_MS).unref();
        (this.worker ??= this.start()).postMessage(question);
      });
    return ask as Analyzer[Name];
  }

  private start(): Worker {
    const worker = new Worker(join(this.root, 'dist', 'analysis.js'), { workerData: this.root, execArgv: [] });
    worker.on('message', (answer: Answer) => this.pending.get(answer.id)?.(answer));
    worker.on('error', () => worker === this.worker && this.dispose());
    return worker;
  }
}
