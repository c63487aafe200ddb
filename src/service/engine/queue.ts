/** Runs one job at a time. An urgent job pre-empts one that can wait, which starts again afterwards. */

export type Urgency = 'urgent' | 'normal' | 'can wait';

export class JobQueue {
  private last: Promise<unknown> = Promise.resolve();
  private urgent = 0;
  private interrupt: AbortController | null = null;

  async add<Result>(
    urgency: Urgency,
    signal: AbortSignal,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    if (urgency === 'urgent') {
      this.urgent++;
      this.interrupt?.abort();
      return this.inTurn(() => work(signal)).finally(() => this.urgent--);
    }
    if (urgency === 'normal') return this.inTurn(() => work(signal));
    for (;;) {
      const interrupt = new AbortController();
      try {
        return await this.inTurn(() => {
          this.interrupt = interrupt;
          if (this.urgent > 0) interrupt.abort();
          return work(AbortSignal.any([signal, interrupt.signal]));
        });
      } catch (error) {
        if (signal.aborted || !interrupt.signal.aborted) throw error;
      }
    }
  }

  /** Once every job has ended. */
  idle(): Promise<unknown> {
    return this.last;
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(work);
    this.last = result.catch(() => undefined);
    return result;
  }
}
