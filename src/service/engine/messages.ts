/** What passes between the host and the engine process. */
import type { CompletionAnswer, CompletionRequest } from '../../completion/request';
import type { SentenceAnswer, SentenceRequest } from '../../explanation/request';
import type { Candidate, GenerationRequest } from '../../generation/request';
import type { ModelProblem, Runtime, RuntimeChoice } from '../../inference/model';

export interface EngineOptions {
  /** The folder that holds dist/ and models/. */
  root: string;
  /** The folders in which a converted model is looked for. A download goes to the first. */
  stores: string[];
  runtime: RuntimeChoice;
  /** A manifest's id, a hub name or a folder. The default model if absent. */
  model?: string;
}

/** Each job's input and result. */
export interface Jobs {
  install: { input: null; result: null };
  load: { input: null; result: { runtime: Runtime['name']; model: string } };
  /** Reads a prompt into the cache. */
  warm: { input: string; result: null };
  complete: { input: CompletionRequest; result: CompletionAnswer };
  /** Its progress is the first draft's code so far. */
  generate: { input: GenerationRequest; result: Candidate[] };
  describe: { input: SentenceRequest; result: SentenceAnswer };
}

export type Job = { [Name in keyof Jobs]: { name: Name; input: Jobs[Name]['input'] } }[keyof Jobs];

export type HostMessage = { type: 'run'; id: number; job: Job } | { type: 'cancel'; id: number };

/** The model's work for one job. `ms` includes the passes' waits for their turn. */
export interface Usage {
  passes: number;
  tokens: number;
  ms: number;
}

export type EngineMessage = { id: number } & (
  | { type: 'progress'; progress: unknown }
  | { type: 'done'; result: unknown; usage: Usage }
  | { type: 'cancelled'; usage: Usage }
  | { type: 'failed'; message: string; problem: ModelProblem | null }
);
