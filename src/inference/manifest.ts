/** What is known of a model before it is opened: its source, its checksums and its prompt format. */
import type { SentenceScores } from './measured';

export const DEFAULT_MODEL = 'smollm2-360m-instruct';

/** The marks around the text of a prompt. Control tokens are given by name. */
export interface PromptFormat {
  documentStart: string[];
  /** With these the model ends a document or an answer. */
  stopTokens: string[];
  /** What stands before the first question, between a question and its answer, and between that and the next. */
  chat?: Record<'start' | 'answer' | 'next', string>;
  /** What stands before the text above a gap, before the text under it, and before the gap's own. */
  fillIn?: Record<'prefix' | 'suffix' | 'middle', string>;
}

export interface Manifest {
  id: string;
  name: string;
  /** The folder that holds the checkpoint: a path, or an address on the hub without its host. */
  source: string;
  /** SHA-256 by file, for a pinned revision. */
  checksums?: Record<string, string>;
  /** Without one, it is read from the checkpoint. */
  format?: PromptFormat;
  sentences?: SentenceScores;
}

export interface ListedManifest extends Manifest {
  license: string;
  /** Of the download. */
  megabytes: number;
  note: string;
}

export interface InstallProgress {
  stage: 'downloading' | 'converting';
  fraction: number;
}

export function isHubName(name: string): boolean {
  return /^\w[\w.-]*\/\w[\w.-]*$/.test(name);
}
