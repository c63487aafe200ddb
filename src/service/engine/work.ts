/** The jobs that any backend can do: the local model in the engine, or an endpoint in the host's process. */
import { findCandidates } from '../../completion/search';
import type { Backend } from '../../decoding/backend';
import { finishSentence } from '../../explanation/sentence';
import { generate } from '../../generation/candidates/generate';
import type { Languages } from '../../languages/registry';
import type { Job } from './messages';

export type ModelJob = Job & { name: 'complete' | 'generate' | 'describe' };

export function work(
  backend: Backend,
  languages: Languages,
  job: ModelJob,
  signal: AbortSignal,
  watch: (code: string) => void,
): Promise<unknown> {
  switch (job.name) {
    case 'complete':
      return findCandidates(backend, languages.of(job.input), job.input, signal);
    case 'generate':
      return generate(backend, languages.rich(job.input.language), job.input, signal, watch);
    case 'describe':
      return finishSentence(backend, languages.rich(job.input.language), job.input, signal);
  }
}
