/** What the host asks of the engine, and what comes back. All of it is plain data of bounded size. */
import type { Edit, Joining } from '../automaton/gate';

export type Trigger = 'automatic' | 'manual';

export interface CompletionRequest {
  language: string;
  /** The newest syntax that may be written. */
  version: number;
  trigger: Trigger;
  constrain: boolean;
  /** The text that the model continues; it ends with `head`. */
  prompt: string;
  /** The automaton at the cursor, flattened. */
  configuration: number[];
  quote: string;
  head: string;
  rest: string;
  /** The first lines under the cursor's, and whether they are all. */
  below: string[];
  complete: boolean;
  closeString: boolean;
  /** One level of indentation: a tab or some spaces. */
  indent: string;
  /** Whether a whole block is due. */
  block: boolean;
}

export interface Suggestion extends Edit {
  joining: Joining;
  /** The model's probability for the text. */
  confidence: number;
}

/** Why the model's output gave nothing to show. */
export type Silence = 'unsure' | 'nothing-to-add' | 'no-valid-end';

export interface CompletionAnswer {
  /** Best first. */
  suggestions: Suggestion[];
  /** The reason if there are none. */
  silence: Silence;
}

/** Unasked, one character is not worth taking Tab away for. */
export function isLoneCharacter(text: string): boolean {
  return Array.from(text.trim()).length < 2;
}
