/** Chooses between our own model and the user's endpoint. No request reaches an endpoint but through here. */
import { EndpointAuthor } from '../endpoint/author';
import type { Endpoint } from '../endpoint/client';
import { work, type AuthoredJob } from '../engine/work';
import type { Languages } from '../language/registry';
import { isPrivate } from './privacy';
import type { Engine } from './scheduler';

export interface EndpointChoice extends Endpoint {
  /** Whether it serves completions too. */
  completions: boolean;
}

/** A document, as far as its privacy goes. `path` is null for one that was never saved. */
export interface Origin {
  path: string | null;
  excluded: string[];
}

export class Engines {
  constructor(
    readonly local: Engine,
    private readonly languages: Languages,
    private readonly endpoint: () => Promise<EndpointChoice | null>,
  ) {}

  /** A private file is served by our own model, whatever is set. */
  async for(use: 'completions' | 'writing', { path, excluded }: Origin): Promise<Engine> {
    const endpoint = await this.endpoint();
    if (!endpoint || (use === 'completions' && !endpoint.completions) || (path && (await isPrivate(path, excluded))))
      return this.local;
    const author = new EndpointAuthor(endpoint);
    const run = (name: string, input: unknown, signal: AbortSignal, watch = (): void => undefined): Promise<unknown> =>
      name === 'warm'
        ? Promise.resolve(null)
        : work(author, this.languages, { name, input } as AuthoredJob, signal, watch);
    return { run } as Engine;
  }
}
