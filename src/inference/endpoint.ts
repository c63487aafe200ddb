/** Streams text from an OpenAI-compatible server that the user has set. */
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { BROKE_OFF, NOT_A_STREAM, connectionProblem, statusProblem } from './endpoint-problems';

export interface Endpoint {
  /** Up to and with the version, such as `http://localhost:11434/v1`. */
  url: string;
  model: string;
  key?: string;
  /** The longest silence, before the first word or between two. */
  timeoutMs: number;
  /** The platform's. */
  fetch: typeof fetch;
}

export const DEFAULT_TIMEOUT_SECONDS = 120;

/** Its message is for the user, and holds nothing that the server said, which might be their code. */
export class EndpointError extends Error {}

export interface Piece {
  text: string;
  logProbability: number | null;
  /** On the last piece: whether the server stopped the model, as at the limit of tokens. */
  cut?: boolean;
}

interface Chunk {
  error?: unknown;
  choices?: {
    text?: string;
    delta?: { content?: string | null };
    finish_reason?: string | null;
    logprobs?: { token_logprobs?: (number | null)[]; content?: { logprob: number }[] } | null;
  }[];
}

/** The reasons for which a server ends an answer that the model had not finished. */
const CUT_SHORT = ['length', 'content_filter', 'abort', 'error'];
/** A longer timer would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function chunkIn(data: string): Chunk | null {
  try {
    return JSON.parse(data) as Chunk | null;
  } catch {
    return null;
  }
}

/** In words for the user; null for an address that can be used. */
export function addressProblem(url: string): string | null {
  const wrong = (rule: string): string => `The endpoint's address must ${rule}, as in http://localhost:11434/v1.`;
  if (!/^\s*https?:\/\//i.test(url)) return wrong('start with http:// or https://');
  if (!URL.canParse(url)) return wrong('have a valid host and port');
  const { username, password, search } = new URL(url);
  return username || password || search ? wrong('have no user, password or query') : null;
}

/** The address without a closing slash. A key belongs to exactly this. */
export function addressOf(url: string): string {
  const problem = addressProblem(url);
  if (problem) throw new EndpointError(problem);
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/\/+$/, '');
}

/** Whether a header can hold it. */
export function isKey(text: string): boolean {
  return /^[ -~]*$/.test(text);
}

export async function* stream(
  { url, model, key, timeoutMs, fetch }: Endpoint,
  path: 'completions' | 'chat/completions',
  body: object,
  signal: AbortSignal,
): AsyncGenerator<Piece> {
  const address = addressOf(url);
  const failure = (what: string, cause?: unknown): Error =>
    new EndpointError(`The endpoint ${address} ${what}.`, { cause });
  if (key && !isKey(key.trim()))
    throw failure('cannot be sent this key. A key has only ASCII letters, digits and signs');
  const own = new AbortController();
  const timer = setTimeout(
    () => own.abort(failure(`said nothing for ${timeoutMs / 1000} seconds. Raise the timeout if it is only slow`)),
    Math.min(timeoutMs, LONGEST_TIMER_MS),
  );
  let reached: 'nothing' | 'headers' | 'events' = 'nothing';
  try {
    const response = await fetch(`${address}/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(key ? { authorization: `Bearer ${key}` } : {}) },
      body: JSON.stringify({ ...(model ? { model } : {}), stream: true, ...body }),
      // The code and the key go to the address that the user gave, and to no other.
      redirect: 'manual',
      signal: AbortSignal.any([signal, own.signal]),
    });
    reached = 'headers';
    if (!response.ok) throw failure(statusProblem(response.status, model));
    if (!response.body) throw failure(NOT_A_STREAM);
    for await (const { data } of response.body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())) {
      timer.refresh();
      if (data === '[DONE]') return;
      if (data === '') continue;
      const chunk = chunkIn(data);
      if (!chunk) throw failure(NOT_A_STREAM);
      if (chunk.error) throw failure('reported an error in the middle of its answer. Look at its log');
      const choice = chunk.choices?.[0];
      if (choice) reached = 'events';
      const scores = choice?.logprobs?.token_logprobs ?? choice?.logprobs?.content?.map(({ logprob }) => logprob);
      yield {
        text: choice?.text ?? choice?.delta?.content ?? '',
        logProbability: scores?.reduce<number>((sum, score) => sum + (score ?? 0), 0) ?? null,
        cut: CUT_SHORT.includes(choice?.finish_reason ?? ''),
      };
      if (choice?.finish_reason) return;
    }
    throw failure(reached === 'events' ? BROKE_OFF : NOT_A_STREAM);
  } catch (cause) {
    signal.throwIfAborted();
    own.signal.throwIfAborted();
    if (cause instanceof EndpointError) throw cause;
    throw failure(reached === 'nothing' ? connectionProblem(cause) : BROKE_OFF, cause);
  } finally {
    clearTimeout(timer);
    own.abort();
  }
}
