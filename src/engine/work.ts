/** The jobs that any author can do: our own model in the engine, or an endpoint from the host. */
import { suggest } from '../completion/suggest';
import type { Author } from '../decoding/author';
import type { Languages } from '../language/registry';
import { describe } from '../secot/describe';
import { generate } from '../secot/generate';
import type { Job } from './messages';

export type AuthoredJob = Job & { name: 'complete' | 'generate' | 'describe' };

export function work(
  author: Author,
  languages: Languages,
  job: AuthoredJob,
  signal: AbortSignal,
  watch: (code: string) => void,
): Promise<unknown> {
  switch (job.name) {
    case 'complete':
      return suggest(author, languages.of(job.input), job.input, signal);
    case 'generate':
      return generate(author, languages.rich(job.input.language), job.input, signal, watch);
    case 'describe':
      return describe(author, languages.rich(job.input.language), job.input, signal);
  }
}
