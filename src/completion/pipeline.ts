/** One request, from a cursor to what may be shown. The editor and the command line both go through here. */
import { reasonForError, refusalAt, sizeRefusal } from '../documents/limits';
import type { OpenDocument } from '../documents/open-document';
import { readerFor } from '../documents/readers';
import type { Reason } from '../documents/reasons';
import { cursorAt, siteAt, type Cursor } from '../documents/site';
import { StopGate, type Edit } from '../documents/stop-gate';
import { versionNumber } from '../syntax/grammar/tables';
import { leadingSpace } from '../syntax/text';
import { requestAt, type RequestOptions } from './context';
import { definitionPrefixesAt } from './definition-prefixes';
import { FinalCheck } from './final-check';
import { FULL_WINDOW, promptAt } from './prompt';
import type { Candidate, CompletionAnswer, CompletionRequest } from './request';
import { ResultCache } from './result-cache';
import { Scheduler, type JobRunner } from './scheduler';

export interface CompletionOptions extends RequestOptions {
  /** The project's version of the language, such as `3.10`. */
  version: string;
  inComments?: boolean;
  /** How long the typing must rest before the model is asked. A cached answer does not wait. */
  pauseMs?: number;
  /** Chooses who answers, where that may be an endpoint. Nothing is then asked ahead. */
  engine?: () => Promise<JobRunner>;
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

  constructor(engine: JobRunner) {
    this.scheduler = new Scheduler(engine, this.cache);
  }

  /** Throws an `EngineError` if the model cannot run. */
  async complete(
    open: OpenDocument,
    cursor: Cursor,
    options: CompletionOptions,
    signal: AbortSignal,
  ): Promise<Outcome> {
    try {
      return await this.answer(open, cursor, options, signal);
    } catch (error) {
      if (signal.aborted || (error as Error).name === 'AbortError') return { reason: 'cancelled' };
      throw error;
    }
  }

  /** For when another model, runtime or endpoint answers from now on. */
  forget(): void {
    this.scheduler.forget();
  }

  /** The cursor has settled, so the text above it is read before the first key. */
  async warm(open: OpenDocument, cursor: Cursor): Promise<void> {
    if (open.language.onlyWhenAsked) return;
    if (!sizeRefusal(open.document, cursor) && (await open.catchUp()))
      this.scheduler.warm(promptAt(open.document, cursor, FULL_WINDOW, open.preamble()));
  }

  private async answer(
    open: OpenDocument,
    cursor: Cursor,
    options: CompletionOptions,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const { revision } = open;
    if (open.language.onlyWhenAsked && options.trigger === 'automatic') return { reason: 'only-when-asked' };
    const refused = sizeRefusal(open.document, cursor);
    if (refused) return { reason: refused };
    if (!(await open.catchUp()) || signal.aborted) return { reason: 'cancelled' };
    const prepared = prepare(open, cursor, options);
    if ('reason' in prepared) return prepared;

    const { gate, request } = prepared;
    const answer = await this.scheduler.answer(request, options.pauseMs ?? 0, signal, options.engine);
    if (open.revision !== revision) return { reason: 'cancelled' };
    const shown = request.constrain ? new FinalCheck(open, cursor, gate).shown(answer) : answer.candidates;

    const isNew = shown.length > 0 && answer.showing !== 'again';
    if (isNew) this.cache.follow(request, shown);
    if (answer.provisional) this.scheduler.warm(request.prompt);
    else if (isNew && options.interactive && !options.engine) {
      // The answer goes out first.
      setImmediate(() => open.revision === revision && this.lookAhead(open, cursor, shown[0], request, options));
    }
    const fresh = answer.showing !== 'again' && !this.given.has(answer);
    this.given.add(answer);
    const news = { fresh, prevented: fresh && answer.wouldBreak === true };
    if (shown.length) return { ...news, edits: shown.map(({ text, replace }) => ({ text, replace })) };
    const silence = answer.candidates.length && answer.showing !== 'if worthwhile' ? 'no-valid-end' : answer.silence;
    return { ...news, reason: gate.limit ?? silence };
  }

  /** Asks for what comes once `shown` is accepted: the rest of its line, or the next line after Enter. */
  private lookAhead(
    open: OpenDocument,
    cursor: Cursor,
    shown: Candidate,
    { indent }: CompletionRequest,
    options: CompletionOptions,
  ): void {
    const { document, language } = open;
    let { text } = shown;
    if (shown.endsLine) {
      if (shown.replace < cursor.lineSuffix.length) return;
      const deeper = open.preview(cursor, shown, (_, { line }) =>
        language.automaton.expectsBlock(document.checkpoint(line + 1).parserState),
      );
      text += `\n${leadingSpace((cursor.linePrefix + text).split('\n').at(-1)!)}${deeper ? indent : ''}`;
    }
    const next = open.preview(cursor, { ...shown, text }, (_, end) =>
      prepare(open, cursorAt(document, end), { ...options, trigger: 'automatic' }),
    );
    if ('request' in next) this.scheduler.anticipate(next.request);
  }
}

function prepare(
  open: OpenDocument,
  cursor: Cursor,
  options: CompletionOptions,
): { gate: StopGate; request: CompletionRequest } | { reason: Reason } {
  const { document, language } = open;
  const refused = refusalAt(document, cursor);
  if (refused) return { reason: refused };
  const site = siteAt(document, cursor);
  if (options.constrain !== false && site.parserState.length === 0) return { reason: reasonForError(open) };
  const inComment = language.automaton.inComment(site.parserState);
  if (inComment && options.trigger === 'automatic' && !options.inComments) return { reason: 'in-comment' };
  const gate = new StopGate(readerFor(language), site, versionNumber(options.version));
  const request = requestAt(language, document, cursor, gate, { ...options, preamble: open.preamble() });
  if (request.trigger === 'manual')
    request.definitionPrefixes = definitionPrefixesAt(open, cursor, gate, request.indent);
  return { gate, request };
}
