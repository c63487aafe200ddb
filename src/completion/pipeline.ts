/** Completion from top to bottom: cursor, context, request, candidates, ranking, and what is shown. */
import { contextAt, type ContextOptions, type CursorContext } from '../documents/cursor-context';
import { sizeRefusal } from '../documents/limits';
import type { OpenDocument } from '../documents/open-document';
import type { Reason } from '../documents/reasons';
import type { Cursor } from '../documents/site';
import type { Edit } from '../documents/stop-gate';
import { buildRequest, reasonNotToAsk, type RequestOptions } from './build-request';
import { requestAfter } from './prefetch';
import { FULL_WINDOW, promptAt } from './prompt';
import { suggestionsFrom } from './ranking';
import type { Candidate, CompletionAnswer } from './request';
import { ResultCache } from './result-cache';
import { Scheduler, type CompletionRunner } from './scheduler';

export interface CompletionOptions extends ContextOptions, RequestOptions {
  /** How long the typing must rest before the model is asked. A cached answer does not wait. */
  pauseMs?: number;
  /** Chooses who answers, where that may be an endpoint. Nothing is then prefetched. */
  engine?: () => Promise<CompletionRunner>;
}

/** Edits are best first, and their line ends are `\n`. */
export type Outcome = ({ edits: Edit[] } | { reason: Reason }) & {
  /** Whether the answer has not been given before. */
  fresh?: boolean;
  /** Whether it is fresh, and the model's own first line would have broken the file. */
  prevented?: boolean;
};

export class Completer {
  private readonly cache = new ResultCache();
  private readonly given = new WeakSet<CompletionAnswer>();
  private readonly scheduler: Scheduler;

  constructor(engine: CompletionRunner) {
    this.scheduler = new Scheduler(engine, this.cache);
  }

  /** Rejects if the model cannot run. */
  complete(open: OpenDocument, cursor: Cursor, options: CompletionOptions, signal: AbortSignal): Promise<Outcome> {
    return this.run(open, cursor, options, signal).catch((error: Error) => {
      if (signal.aborted || error.name === 'AbortError') return { reason: 'cancelled' };
      throw error;
    });
  }

  /** Drops all cached answers, for when another model, runtime or endpoint answers from now on. */
  forget(): void {
    this.scheduler.forget();
  }

  /** Has the model read the text above a cursor before the first key is typed there. */
  async warm(open: OpenDocument, cursor: Cursor): Promise<void> {
    if (!open.language.onlyWhenAsked && !sizeRefusal(open.document, cursor) && (await open.catchUp()))
      this.scheduler.warm(promptAt(open.document, cursor, FULL_WINDOW, open.preamble()));
  }

  private async run(
    open: OpenDocument,
    cursor: Cursor,
    options: CompletionOptions,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const { revision } = open;
    if (open.language.onlyWhenAsked && options.trigger === 'automatic') return { reason: 'only-when-asked' };
    const tooLarge = sizeRefusal(open.document, cursor);
    if (tooLarge) return { reason: tooLarge };
    if (!(await open.catchUp()) || signal.aborted) return { reason: 'cancelled' };

    const context = contextAt(open, cursor, options);
    if (typeof context === 'string') return { reason: context };
    const reason = reasonNotToAsk(context, options);
    if (reason) return { reason };
    const request = buildRequest(context, options);

    // The backend's side of this step is search.ts.
    const answer = await this.scheduler.answer(request, options.pauseMs ?? 0, signal, options.engine);
    if (open.revision !== revision) return { reason: 'cancelled' };
    const shown = request.constrain ? suggestionsFrom(context, answer) : answer.candidates;

    const isNew = shown.length > 0 && answer.selection !== 'again';
    if (isNew) this.cache.follow(request, shown);
    if (answer.provisional) this.scheduler.warm(request.prompt);
    else if (isNew && options.interactive && !options.engine) {
      // Deferred, so that the answer goes out first.
      setImmediate(
        () => open.revision === revision && this.scheduler.prefetch(requestAfter(context, shown[0], options)),
      );
    }
    return this.outcomeOf(context, answer, shown);
  }

  private outcomeOf({ gate }: CursorContext, answer: CompletionAnswer, shown: Candidate[]): Outcome {
    const fresh = answer.selection !== 'again' && !this.given.has(answer);
    this.given.add(answer);
    const counted = { fresh, prevented: fresh && answer.wouldBreak === true };
    if (shown.length) return { ...counted, edits: shown.map(({ text, replace }) => ({ text, replace })) };
    const allFailed = answer.candidates.length > 0 && answer.selection !== 'most savings';
    return { ...counted, reason: gate.limit ?? (allFailed ? 'no-valid-end' : answer.silence) };
  }
}
