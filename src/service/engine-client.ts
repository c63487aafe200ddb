/** Runs the engine in a process of its own, and starts it again after a crash or a hang. */
import { fork, type ChildProcess } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { join } from 'node:path';
import type { InstallProgress } from '../inference/manifest';
import type { ModelProblem } from '../inference/model';
import type { EngineMessage, EngineOptions, HostMessage, Job, Jobs, Usage } from './engine/messages';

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
  /** An engine with no work for this long lets go of the model. */
  idleMs: number;
  /** The same in a window that has lost the focus, since each window has an engine of its own. */
  unattendedMs: number;
  /** After this many crashes with no completion between them, it stays off. */
  crashes: number;
}

const LIMITS: EngineLimits = { silenceMs: 180_000, idleMs: 600_000, unattendedMs: 30_000, crashes: 3 };

interface Pending {
  name: keyof Jobs;
  resolve(result: unknown): void;
  reject(error: unknown): void;
  progress?(progress: unknown): void;
}

export class EngineClient {
  state: EngineState = { name: 'stopped' };
  private child: ChildProcess | null = null;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;
  private crashes = 0;
  private attended = true;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private options: EngineOptions,
    private readonly observer: EngineObserver = {},
    private readonly limits = LIMITS,
  ) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  attend(attended: boolean): void {
    this.attended = attended;
    if (this.child && this.pending.size === 0) this.watch();
  }

  /** Starts loading the model, unless that is under way, done, or has failed. */
  start(): void {
    if (this.state.name !== 'stopped') return;
    this.change({ name: 'loading' });
    this.send({ name: 'load', input: null }).then(
      (result) => this.change({ name: 'ready', ...(result as Jobs['load']['result']) }),
      // `receive` and `lost` have already dealt with it.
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
    const installer = new EngineClient({ ...this.options, model }, {}, this.limits);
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

  private send(job: Job, signal?: AbortSignal, progress?: Pending['progress']): Promise<unknown> {
    const child = (this.child ??= this.spawn());
    const id = ++this.lastId;
    const tell = (message: HostMessage): void => void child.send(message, () => undefined);
    let cancel = (): void => undefined;
    return new Promise((resolve, reject) => {
      cancel = () => {
        tell({ type: 'cancel', id });
        reject(signal!.reason as Error);
      };
      signal?.addEventListener('abort', cancel);
      this.pending.set(id, { name: job.name, resolve, reject, progress });
      if (this.pending.size === 1) this.watch();
      tell({ type: 'run', id, job });
    }).finally(() => signal?.removeEventListener('abort', cancel));
  }

  private spawn(): ChildProcess {
    // A process, not a worker: ending a worker in the middle of a native call aborts the whole host.
    const child = fork(join(this.options.root, 'dist', 'engine.js'), [JSON.stringify(this.options)], {
      execArgv: [],
      env: { ...process.env, ORT_DISABLE_TELEMETRY: '1' },
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.on('spawn', () => lowerPriority(child.pid!));
    child.on('message', (message: EngineMessage) => child === this.child && this.receive(message));
    child.on('error', (error) => child === this.child && this.lost(error.message));
    child.on('exit', (code, signal) => child === this.child && this.lost(signal ?? `exit code ${code}`));
    return child;
  }

  private receive(message: EngineMessage): void {
    const job = this.pending.get(message.id)!;
    if (message.type !== 'progress') this.pending.delete(message.id);
    this.watch();
    if (message.type === 'progress') {
      job.progress?.(message.progress);
    } else if (message.type === 'failed') {
      const error = new EngineError(message.problem ?? 'engine-failed', message.message);
      job.reject(error);
      if (job.name === 'load') this.fail(error);
    } else {
      this.observer.worked?.(job.name, message.usage, message.type === 'cancelled');
      if (message.type === 'done') job.resolve(message.result);
      if (message.type === 'done' && job.name !== 'load' && job.name !== 'warm') this.crashes = 0;
    }
  }

  private watch(): void {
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
    this.child?.kill('SIGKILL');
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
    if (this.child?.connected) this.child.disconnect();
    this.child = null;
    this.pending.forEach((job) => job.reject(reason));
    this.pending.clear();
  }

  private change(state: EngineState): void {
    this.state = state;
    this.observer.changed?.(state);
  }
}

/** The editor and the user's own programs come first. */
function lowerPriority(pid: number): void {
  try {
    setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It is already lower, or the process has gone.
  }
}
