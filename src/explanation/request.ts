/** What is asked of the model to describe code, and what comes back. All of it is plain data. */
import type { Construct } from '../analysis/program';

export interface SentenceRequest {
  language: string;
  requirement: string;
  code: string;
  /** The analysis so far, and the start of the sentence that the model is to finish. */
  analysis: string;
  isSummary: boolean;
  facts: Facts;
}

/** What a sentence is checked against. */
export interface Facts {
  name: string;
  /** The code without its comments and docstring. */
  code: string;
  docstring: string;
  constructs: Construct[];
}

export interface SentenceAnswer {
  /** The rest of the sentence; null if none passed the checks. */
  text: string | null;
}
