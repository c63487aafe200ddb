/** Sends requests to the engine. One that someone waits for cancels any warming or prefetching. */
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { CompletionAnswer, CompletionRequest, PromptRequest } from './request';
import { ResultCache, sameRequest } from './result-cache';

/** The jobs that completion gives to the engine or an endpoint. */
export interface CompletionRunner {
  run(name: 'complete', request: CompletionRequest, signal: AbortSignal): Promise<CompletionAnswer>;
  run(name: 'warm', request: PromptRequest, signal: AbortSignal): Promise<unknown>;
}

interface Ahead {
  controller: AbortController;
  /** The request that is being answered ahead, if any. */
  request: CompletionRequest | null;
  done: Promise<unknown>;
}

export class Scheduler {
  readonly cache = new ResultCache();
  private ahead: Ahead | null = null;
  private waiting = 0;
  /** Rises with each `forget`. */
  private epoch = 0;

  constructor(private readonly engine: CompletionRunner) {}

  /** The engine is asked only after `pauseMs`, and only if no earlier answer serves. */
  async answer(
    request: CompletionRequest,
    pauseMs: number,
    signal: AbortSignal,
    choose?: () => Promise<CompletionRunner>,
  ): Promise<CompletionAnswer> {
    if (this.ahead?.request && sameRequest(this.ahead.request, request))
      await Promise.race([this.ahead.done, once(signal, 'abort')]);
    signal.throwIfAborted();
    const known = this.cache.find(request);
    if (known) return known;
    this.waiting++;
    try {
      if (pauseMs > 0) await setTimeout(pauseMs, undefined, { signal });
      this.cancelAhead();
      return await this.generate(request, signal, choose ? await choose() : this.engine);
    } finally {
      this.waiting--;
    }
  }

  /** Reads a request's prompt into the model's cache. */
  warm(request: PromptRequest): void {
    this.startAhead(null, (signal) => this.engine.run('warm', request, signal));
  }

  /** Answers a request that is likely to come. */
  prefetch(request: CompletionRequest | null): void {
    if (request && !this.cache.find(request)) this.startAhead(request, (signal) => this.generate(request, signal));
  }

  /** Drops all answers, and those that are on their way. */
  forget(): void {
    this.epoch++;
    this.cancelAhead();
    this.cache.clear();
  }

  private cancelAhead(): void {
    this.ahead?.controller.abort();
    this.ahead = null;
  }

  private startAhead(request: CompletionRequest | null, work: (signal: AbortSignal) => Promise<unknown>): void {
    // Warming is part of answering ahead, so it never displaces that.
    if (this.waiting > 0 || (this.ahead?.request && (!request || sameRequest(request, this.ahead.request)))) return;
    this.cancelAhead();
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
