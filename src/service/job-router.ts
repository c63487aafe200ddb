/** Chooses between our own model and the user's endpoint. No request reaches an endpoint but through here. */
import type { JobRunner } from '../completion/scheduler';
import { isPrivate } from '../context/privacy';
import { EndpointBackend } from '../decoding/endpoint-backend';
import type { Endpoint } from '../inference/endpoint';
import type { Languages } from '../languages/registry';
import { work, type ModelJob } from './engine/work';

export interface EndpointChoice extends Endpoint {
  /** Whether it serves completions too. */
  completions: boolean;
}

/** A document, as far as its privacy goes. `path` is null for one that was never saved. */
export interface Origin {
  path: string | null;
  excluded: string[];
}

export class JobRouter {
  constructor(
    readonly local: JobRunner,
    private readonly languages: Languages,
    private readonly endpoint: () => Promise<EndpointChoice | null>,
  ) {}

  /** A private file is served by our own model, whatever is set. */
  async for(use: 'completions' | 'writing', { path, excluded }: Origin): Promise<JobRunner> {
    const endpoint = await this.endpoint();
    if (!endpoint || (use === 'completions' && !endpoint.completions) || (path && (await isPrivate(path, excluded))))
      return this.local;
    const backend = new EndpointBackend(endpoint);
    const run = (name: string, input: unknown, signal: AbortSignal, watch = (): void => undefined): Promise<unknown> =>
      name === 'warm'
        ? Promise.resolve(null)
        : work(backend, this.languages, { name, input } as ModelJob, signal, watch);
    return { run } as JobRunner;
  }
}
