/** Streams text from an OpenAI-compatible server that the user has set. */
import { EventSourceParserStream } from 'eventsource-parser/stream';

export interface Endpoint {
  /** Up to and with the version, such as `http://localhost:11434/v1`. */
  url: string;
  model: string;
  key?: string;
  /** The longest silence, before the first word or between two. */
  timeoutMs: number;
}

export const DEFAULT_TIMEOUT_SECONDS = 120;

/** Its message is for the user, and holds nothing that the server said, which might be their code. */
export class EndpointError extends Error {}

export interface Piece {
  text: string;
  logProbability: number | null;
  /** On the last piece: whether the server stopped at the limit of tokens. */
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

const STATUSES: Record<number, string> = {
  401: 'refused the key (401). Set the right one',
  403: 'refused access (403). Check the key',
  404: 'has no such path or model (404). Check the address and the name of the model',
  429: 'is getting too many requests (429). Try again later',
};

/** The address without a closing slash. A key belongs to exactly this. */
export function addressOf(url: string): string {
  const parsed = URL.canParse(url.trim()) ? new URL(url.trim()) : null;
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password || parsed.search) {
    throw new EndpointError(
      'The endpoint must be an http or https address with no user or query, such as http://localhost:11434/v1.',
    );
  }
  return parsed.origin + parsed.pathname.replace(/\/+$/, '');
}

export async function* stream(
  { url, model, key, timeoutMs }: Endpoint,
  path: 'completions' | 'chat/completions',
  body: object,
  signal: AbortSignal,
): AsyncGenerator<Piece> {
  const address = addressOf(url);
  const failure = (what: string, cause?: unknown): Error =>
    new EndpointError(`The endpoint ${address} ${what}.`, { cause });
  const own = new AbortController();
  const timer = setTimeout(() => own.abort(failure(`said nothing for ${timeoutMs / 1000} seconds`)), timeoutMs);
  let answered = false;
  try {
    const response = await fetch(`${address}/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(key ? { authorization: `Bearer ${key}` } : {}) },
      body: JSON.stringify({ ...(model ? { model } : {}), stream: true, ...body }),
      // The code and the key go to the address that the user gave, and to no other.
      redirect: 'manual',
      signal: AbortSignal.any([signal, own.signal]),
    });
    answered = true;
    if (!response.ok || !response.body)
      throw failure(STATUSES[response.status] ?? `answered with the status ${response.status}`);
    for await (const { data } of response.body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())) {
      timer.refresh();
      if (data === '[DONE]') return;
      const { choices: [choice] = [], error } = JSON.parse(data) as Chunk;
      if (error) throw failure('reported an error in the middle of its answer');
      const scores = choice?.logprobs?.token_logprobs ?? choice?.logprobs?.content?.map(({ logprob }) => logprob);
      yield {
        text: choice?.text ?? choice?.delta?.content ?? '',
        logProbability: scores?.reduce<number>((sum, score) => sum + (score ?? 0), 0) ?? null,
        cut: choice?.finish_reason === 'length',
      };
      if (choice?.finish_reason) return;
    }
    throw failure('broke off its answer. Try again');
  } catch (cause) {
    signal.throwIfAborted();
    own.signal.throwIfAborted();
    if (cause instanceof EndpointError) throw cause;
    throw failure(
      answered ? 'broke off its answer. Try again' : 'cannot be reached. Check that its server is running',
      cause,
    );
  } finally {
    clearTimeout(timer);
    own.abort();
  }
}
