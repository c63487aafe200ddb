/** Runs the engine in a process of its own, and starts it again after a crash or a hang. */
import { CancellationTokenSource, type ResponseError } from 'vscode-jsonrpc';
import type { InstallProgress } from '../inference/manifest';
import type { ModelProblem } from '../inference/model';
import { PROGRESS, RUN, type EngineOptions, type Job, type Jobs, type Usage } from './engine/messages';
import type { EngineProcess, Platform } from './platform';

export type EngineProblem = ModelProblem | 'engine-crashed' | 'engine-failed';

export class EngineError extends Error {
  constructor(
    readonly problem: EngineProblem,
    message: string,
  ) {
    super(message);
  }
}

export type EngineState =
  | { name: 'stopped' | 'loading' }
  | ({ name: 'ready' } & Jobs['load']['result'])
  | { name: 'failed'; error: EngineError };

export interface EngineObserver {
  changed?(state: EngineState): void;
  /** A job has ended, with or without a result. */
  worked?(job: keyof Jobs, usage: Usage, cancelled: boolean): void;
}

export interface EngineLimits {
  /** An engine that has work and says nothing for this long is taken to hang. */
  silenceMs: number;
  /** An engine with no work for this long ends, which frees the model's memory. */
  idleMs: number;
  /** The same in a window that has lost the focus, since each window has an engine of its own. */
  unattendedMs: number;
  /** After this many crashes with no completion between them, it stays off. */
  crashes: number;
}

const LIMITS: EngineLimits = { silenceMs: 180_000, idleMs: 600_000, unattendedMs: 30_000, crashes: 3 };

export class EngineClient {
  state: EngineState = { name: 'stopped' };
  private child: EngineProcess | null = null;
  /** For each job that the engine has not answered, the function that rejects it. */
  private readonly pending = new Set<(reason: Error) => void>();
  private lastToken = 0;
  private crashes = 0;
  private attended = true;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly platform: Platform,
    public options: EngineOptions,
    private readonly observer: EngineObserver = {},
    private readonly limits = LIMITS,
  ) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  attend(attended: boolean): void {
    this.attended = attended;
    if (this.child && this.pending.size === 0) this.resetTimer();
  }

  /** Starts loading the model, unless that is under way, done, or has failed. */
  start(): void {
    if (this.state.name !== 'stopped') return;
    this.change({ name: 'loading' });
    this.send({ name: 'load', input: null }).then(
      (result) => this.change({ name: 'ready', ...(result as Jobs['load']['result']) }),
      // `send` and `lost` have already dealt with it.
      () => undefined,
    );
  }

  /** Rejects as soon as `signal` aborts, while the engine stops at its next step. */
  async run<Name extends Exclude<keyof Jobs, 'install' | 'load'>>(
    name: Name,
    input: Jobs[Name]['input'],
    signal: AbortSignal,
    watch?: (code: string) => void,
  ): Promise<Jobs[Name]['result']> {
    signal.throwIfAborted();
    if (this.state.name === 'failed') throw this.state.error;
    this.start();
    return (await this.send({ name, input } as Job, signal, watch)) as Jobs[Name]['result'];
  }

  /** Downloads the model, or repairs it. While it fetches another model, this one goes on working. */
  async install(
    progress: (progress: InstallProgress) => void,
    signal?: AbortSignal,
    model = this.options.model,
  ): Promise<void> {
    if (model === this.options.model) this.stop();
    const installer = new EngineClient(this.platform, { ...this.options, model }, {}, this.limits);
    try {
      await installer.send({ name: 'install', input: null }, signal, progress);
    } finally {
      installer.stop();
    }
    // A request during the download may have failed for want of the model.
    this.stop();
  }

  /** Ends the process and forgets any failure. The next job starts a new one. */
  stop(options = this.options): void {
    this.options = options;
    this.crashes = 0;
    this.release(new DOMException('The engine was stopped.', 'AbortError'));
    this.change({ name: 'stopped' });
  }

  private send(job: Job, signal?: AbortSignal, progress?: (progress: never) => void): Promise<unknown> {
    const { connection } = (this.child ??= this.platform.startEngine(this.options, (cause) => this.lost(cause)));
    const progressToken = ++this.lastToken;
    const cancellation = new CancellationTokenSource();
    const watcher = connection.onProgress(PROGRESS, progressToken, (value) => {
      this.resetTimer();
      progress?.(value as never);
    });
    return new Promise((resolve, reject) => {
      const cancel = (): void => {
        cancellation.cancel();
        reject(signal!.reason as Error);
      };
      /** False if `release` has rejected the job already. */
      const end = (): boolean => {
        signal?.removeEventListener('abort', cancel);
        watcher.dispose();
        if (!this.pending.delete(reject)) return false;
        this.resetTimer();
        return true;
      };
      signal?.addEventListener('abort', cancel);
      if (this.pending.add(reject).size === 1) this.resetTimer();
      connection.sendRequest(RUN, { job, progressToken }, cancellation.token).then(
        ({ result, cancelled, usage }) => {
          if (!end()) return;
          this.observer.worked?.(job.name, usage, cancelled);
          if (cancelled) return;
          if (!['load', 'warm', 'index'].includes(job.name)) this.crashes = 0;
          resolve(result);
        },
        ({ data, message }: ResponseError<ModelProblem>) => {
          if (!end()) return;
          const error = new EngineError(data ?? 'engine-failed', message);
          reject(error);
          if (job.name === 'load') this.fail(error);
        },
      );
    });
  }

  private resetTimer(): void {
    clearTimeout(this.timer);
    const { silenceMs, idleMs, unattendedMs } = this.limits;
    this.timer = this.pending.size
      ? setTimeout(() => this.lost('it hung'), silenceMs)
      : setTimeout(() => this.stop(), this.attended ? idleMs : unattendedMs);
    this.timer.unref();
  }

  private lost(cause: string): void {
    const wasInUse = this.state.name !== 'stopped';
    const error = new EngineError('engine-crashed', `The engine stopped (${cause}).`);
    this.child?.kill();
    if (++this.crashes >= this.limits.crashes) return this.fail(error);
    this.release(error);
    this.change({ name: 'stopped' });
    if (wasInUse) this.start();
  }

  private fail(error: EngineError): void {
    this.release(error);
    this.change({ name: 'failed', error });
  }

  private release(reason: Error): void {
    clearTimeout(this.timer);
    this.child?.stop();
    this.child = null;
    this.pending.forEach((reject) => reject(reason));
    this.pending.clear();
  }

  private change(state: EngineState): void {
    this.state = state;
    this.observer.changed?.(state);
  }
}
