/** One request, from a cursor to what may be shown. The editor and the command line both go through here. */
import { setTimeout } from 'node:timers/promises';
import { flatten } from '../automaton/flat';
import { StopGate, type Edit } from '../automaton/gate';
import { siteAt, type Cursor } from '../automaton/site';
import { blockIsDue, indentNear, linesBelow, promptAt } from '../completion/context';
import type { CompletionAnswer, CompletionRequest, Trigger } from '../completion/request';
import { versionNumber } from '../grammar/tables';
import type { OpenDocument } from './open-document';
import { MAX_DOCUMENT_SIZE, MAX_LINE_LENGTH, type Reason } from './reasons';
import { ResultCache } from './result-cache';

export interface CompletionOptions {
  trigger: Trigger;
  /** The project's version of the language, such as `3.10`. */
  version: string;
  /** The indentation for a file that shows none of its own. */
  indent?: string;
  inComments?: boolean;
  /** How long the typing must rest before the model is asked. A cached answer does not wait. */
  pauseMs?: number;
  /** False turns the automaton off, for comparison. */
  constrain?: boolean;
}

/** Edits are best first, and their line ends are `\n`. */
export type Outcome = { edits: Edit[] } | { reason: Reason };

export interface Engine {
  run(name: 'complete', request: CompletionRequest, signal: AbortSignal): Promise<CompletionAnswer>;
}

export class Completer {
  private readonly cache = new ResultCache();

  constructor(private readonly engine: Engine) {}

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
      if ((error as Error).name === 'AbortError') return { reason: 'cancelled' };
      throw error;
    }
  }

  private async answer(
    open: OpenDocument,
    cursor: Cursor,
    options: CompletionOptions,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const { document, language, revision } = open;
    if (document.size > MAX_DOCUMENT_SIZE) return { reason: 'document-too-large' };
    if (cursor.head.length + cursor.rest.length > MAX_LINE_LENGTH) return { reason: 'line-too-long' };
    await open.catchUp(signal);
    if (open.revision !== revision) return { reason: 'cancelled' };

    const { trigger, constrain = true } = options;
    const site = siteAt(document, cursor);
    if (constrain && site.configuration.length === 0) return { reason: 'broken-before-cursor' };
    const inComment = language.reader.automaton.inComment(site.configuration);
    if (inComment && trigger === 'automatic' && !options.inComments) return { reason: 'in-comment' };

    const gate = new StopGate(language.reader, site, versionNumber(options.version));
    const request = requestFor(open, cursor, gate, options);
    const answer = this.cache.find(request) ?? (await this.generate(request, options.pauseMs ?? 0, signal));
    if (open.revision !== revision) return { reason: 'cancelled' };

    // The promise rests on this check alone: the exact edit, against the whole document.
    const edits = answer.suggestions
      .map(({ text, replace }) => ({ text, replace }))
      .filter((edit) => !constrain || gate.judge(edit) !== 'broken');
    if (edits.length) return { edits };
    return { reason: answer.suggestions.length ? 'no-valid-end' : answer.silence };
  }

  private async generate(request: CompletionRequest, pauseMs: number, signal: AbortSignal): Promise<CompletionAnswer> {
    if (pauseMs > 0) await setTimeout(pauseMs, undefined, { signal });
    const answer = await this.engine.run('complete', request, signal);
    this.cache.store(request, answer);
    return answer;
  }
}

function requestFor(
  { document, language }: OpenDocument,
  cursor: Cursor,
  gate: StopGate,
  options: CompletionOptions,
): CompletionRequest {
  const { configuration, quote, head, rest, following } = gate.site;
  const below = linesBelow(gate.site);
  return {
    language: language.id,
    version: gate.writer.version,
    trigger: options.trigger,
    constrain: options.constrain ?? true,
    prompt: promptAt(document, cursor),
    configuration: flatten(configuration),
    quote,
    head,
    rest,
    below,
    complete: below.length >= following.count,
    closeString: following.closeString,
    indent: indentNear(document, cursor.line) ?? (head.startsWith('\t') ? '\t' : (options.indent ?? '    ')),
    block: blockIsDue(document, cursor.line, gate),
  };
}
