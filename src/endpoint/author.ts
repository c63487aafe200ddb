/** An endpoint as an author. It cannot be masked, so its text is led through the same sink and cut where that refuses. */
import {
  TEMPERATURE,
  TOP_P,
  type Author,
  type Explorer,
  type Path,
  type Prompt,
  type Sample,
  type SearchOptions,
} from '../decoding/author';
import type { Sink } from '../mask/mask';
import { stream, type Endpoint, type Piece } from './client';

/** How likely a text is taken to be if the server does not say. */
const UNKNOWN_LIKELIHOOD = Math.log(0.6);
/** A whole answer repeats the code that it goes on from, and may talk before it. */
const CHAT_ALLOWANCE = 512;

export class EndpointAuthor implements Author {
  readonly steered = false;

  constructor(private readonly endpoint: Endpoint) {}

  unread(): number {
    return 0;
  }

  begin<State extends Sink<State>>(
    prompt: Prompt,
    sink: State,
    options: SearchOptions<State>,
    signal: AbortSignal,
  ): Promise<Explorer<State>> {
    return Promise.resolve(new Replies(this.endpoint, prompt, sink, options, signal));
  }
}

class Replies<State extends Sink<State>> implements Explorer<State> {
  readonly stopped: Path<State>[] = [];

  constructor(
    private readonly endpoint: Endpoint,
    private readonly prompt: Prompt,
    private readonly sink: State,
    private readonly options: SearchOptions<State>,
    private readonly signal: AbortSignal,
  ) {}

  /** One request for each call, whatever the width: each may cost the user money. */
  async explore(): Promise<boolean> {
    this.stopped.push((await this.ask(this.stopped.length || null)).path);
    return true;
  }

  /** Asks again only while no reply has passed whole. */
  async sample(seeds: (number | null)[], watch?: (path: Path<State>) => void): Promise<Sample<State>[]> {
    const samples: Sample<State>[] = [];
    for (const seed of seeds) if (samples.every(({ cut }) => cut)) samples.push(await this.ask(seed, watch));
    return samples;
  }

  propose(): void {
    // A reply cannot be begun for it.
  }

  score(): Promise<null> {
    return Promise.resolve(null);
  }

  private async ask(seed: number | null, watch?: (path: Path<State>) => void): Promise<Sample<State>> {
    const sampling = seed === null ? { temperature: 0 } : { temperature: TEMPERATURE, top_p: TOP_P, seed };
    const pieces: Piece[] = [];
    for await (const piece of this.request(sampling)) {
      pieces.push(piece);
      if (!piece.text.includes('\n')) continue;
      const { path, stops } = this.follow(this.continuation(pieces));
      watch?.(path);
      if (stops) return { path, cut: false };
    }
    const cut = pieces.some((piece) => piece.cut);
    const { path, stops, refused } = this.follow([
      ...this.continuation(pieces),
      { text: cut ? '' : '\n', logProbability: 0 },
    ]);
    watch?.(path);
    return { path, cut: !stops && (cut || refused) };
  }

  private request(sampling: object): AsyncGenerator<Piece> {
    const { endpoint, prompt, signal, options } = this;
    if ('text' in prompt) {
      // A last space belongs to the next word's token.
      const body = { prompt: prompt.text.replace(/ +$/, ''), max_tokens: options.maxTokens, logprobs: 1, ...sampling };
      return stream(endpoint, 'completions', body, signal);
    }
    const turns = [...prompt.examples.flat(), prompt.unopened.question];
    const messages = turns.map((content, index) => ({ role: index % 2 ? 'assistant' : 'user', content }));
    return stream(
      endpoint,
      'chat/completions',
      { messages, max_tokens: options.maxTokens + CHAT_ALLOWANCE, ...sampling },
      signal,
    );
  }

  /** What the reply adds to the prompt. */
  private continuation(pieces: Piece[]): Piece[] {
    const { prompt } = this;
    if (!('text' in prompt))
      return [{ text: prompt.unopened.continuation(pieces.map(({ text }) => text).join('')), logProbability: 0 }];
    let spaces = prompt.text.length - prompt.text.replace(/ +$/, '').length;
    return pieces.map(({ text, logProbability }, index) => {
      const skipped = Math.min(spaces, text.length - text.replace(/^ +/, '').length);
      spaces = skipped < text.length ? 0 : spaces - skipped;
      return {
        text: text.slice(skipped).replaceAll('\r', ''),
        logProbability: logProbability ?? (index ? 0 : UNKNOWN_LIKELIHOOD),
      };
    });
  }

  private follow(pieces: Piece[]): { path: Path<State>; stops: boolean; refused: boolean } {
    let path: Path<State> = { previous: null, state: { sink: this.sink, pending: '' }, logProbability: 0, length: 0 };
    for (const [index, { text, logProbability }] of pieces.entries()) {
      const reached = path.logProbability + logProbability!;
      for (const character of text) {
        const sink = path.state.sink.write(character);
        if (!sink) return { path, stops: false, refused: true };
        path = { previous: path, state: { sink, pending: '' }, logProbability: reached, length: index + 1 };
        if (this.options.guide(path) !== 'go on') return { path, stops: true, refused: false };
      }
    }
    return { path, stops: false, refused: false };
  }
}
