/** Shares the engine between requests that someone waits for and work done ahead, which always gives way. */
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { EngineClient } from '../service/engine-client';
import type { CompletionAnswer, CompletionRequest } from './request';
import { sameRequest, type ResultCache } from './result-cache';

export type JobRunner = Pick<EngineClient, 'run'>;

interface Ahead {
  controller: AbortController;
  /** The request that is being answered ahead, if any. */
  request: CompletionRequest | null;
  done: Promise<unknown>;
}

export class Scheduler {
  private ahead: Ahead | null = null;
  private waiting = 0;
  /** Rises with each `forget`. */
  private epoch = 0;

  constructor(
    private readonly engine: JobRunner,
    private readonly cache: ResultCache,
  ) {}

  /** The engine is asked only after `pauseMs`, and only if no earlier answer serves. */
  async answer(
    request: CompletionRequest,
    pauseMs: number,
    signal: AbortSignal,
    choose?: () => Promise<JobRunner>,
  ): Promise<CompletionAnswer> {
    if (this.ahead?.request && sameRequest(this.ahead.request, request))
      await Promise.race([this.ahead.done, once(signal, 'abort')]);
    signal.throwIfAborted();
    const known = this.cache.find(request);
    if (known) return known;
    this.waiting++;
    try {
      if (pauseMs > 0) await setTimeout(pauseMs, undefined, { signal });
      this.rest();
      return await this.generate(request, signal, choose ? await choose() : this.engine);
    } finally {
      this.waiting--;
    }
  }

  /** Reads `prompt` into the model's cache. */
  warm(prompt: string): void {
    this.startAhead(null, (signal) => this.engine.run('warm', prompt, signal));
  }

  /** Answers a request that is likely to come. */
  anticipate(request: CompletionRequest): void {
    if (!this.cache.find(request)) this.startAhead(request, (signal) => this.generate(request, signal));
  }

  /** Drops all answers, and those that are on their way. */
  forget(): void {
    this.epoch++;
    this.rest();
    this.cache.clear();
  }

  /** Drops the work that is being done ahead. */
  private rest(): void {
    this.ahead?.controller.abort();
    this.ahead = null;
  }

  private startAhead(request: CompletionRequest | null, work: (signal: AbortSignal) => Promise<unknown>): void {
    // Warming is part of answering ahead, so it never displaces that.
    if (this.waiting > 0 || (this.ahead?.request && (!request || sameRequest(request, this.ahead.request)))) return;
    this.rest();
    const controller = new AbortController();
    const forget = (): void => {
      if (this.ahead?.controller === controller) this.ahead = null;
    };
    // No one waits for this; an engine that has failed tells its observer.
    this.ahead = { controller, request, done: work(controller.signal).then(forget, forget) };
  }

  private async generate(
    request: CompletionRequest,
    signal: AbortSignal,
    engine = this.engine,
  ): Promise<CompletionAnswer> {
    const { epoch } = this;
    const answer = await engine.run('complete', request, signal);
    if (epoch !== this.epoch) throw new DOMException('Another model answers now.', 'AbortError');
    this.cache.store(request, answer);
    return answer;
  }
}
