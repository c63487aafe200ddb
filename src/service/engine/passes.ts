/**
 * Shares the model between two jobs that run side by side, one pass at a time. While a completion is under way, the
 * background job is paused between two passes, and keeps all that it has computed.
 */
import { setImmediate } from 'node:timers/promises';
import type { InferenceSession } from 'onnxruntime-common';
import { OnnxNetwork } from '../../inference/network';

/** A paused job still gets one pass after this many, so that steady typing cannot starve it. */
const PASSES_PER_PAUSE = 8;

export type Lane = 'foreground' | 'background';

export class PassScheduler {
  private last: Promise<unknown> = Promise.resolve();
  private completions = 0;
  private paused: { passes: number; resume: () => void } | null = null;

  /** Pauses the background for as long as `completion` runs. */
  async preempt<Result>(completion: () => Promise<Result>): Promise<Result> {
    this.completions++;
    try {
      return await completion();
    } finally {
      if (--this.completions === 0) this.resume();
    }
  }

  /** Each lane has at most one pass waiting. */
  async run<Result>(lane: Lane, pass: () => Promise<Result>): Promise<Result> {
    if (lane === 'background' && this.completions > 0)
      await new Promise<void>((resume) => (this.paused = { passes: 0, resume }));
    const result = this.last.then(pass);
    this.last = result.catch(() => undefined);
    if (lane === 'foreground' && this.paused && ++this.paused.passes >= PASSES_PER_PAUSE) this.resume();
    return result;
  }

  /** A network on the weights of another, with a key-value cache of its own. */
  networkFor(lane: Lane, { runtime, shape }: OnnxNetwork): OnnxNetwork {
    const run = async (feeds: InferenceSession.FeedsType): Promise<InferenceSession.ReturnType> => {
      // The connection hands on a request one turn of the event loop after it arrives, and it may be a completion.
      if (lane === 'background') await setImmediate();
      return this.run(lane, () => runtime.session.run(feeds));
    };
    return new OnnxNetwork({ ...runtime, session: { run } as InferenceSession }, shape);
  }

  private resume(): void {
    this.paused?.resume();
    this.paused = null;
  }
}
