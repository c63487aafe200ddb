/** What a folder under grammars/ tells about its language, besides the grammar. */

import type { FlowDescription } from '../flow/lowering';
import type { Writing } from './writing';

/** A statement's first line, with those that continue it. The suggestion wrote `text.slice(from, to)`. */
export interface Statement {
  indent: number;
  text: string;
  from: number;
  to: number;
  /** A header whose first statements are left out, being too far above. */
  cutOff: boolean;
}

/** Whether any line of the whole document that holds `word` passes `test`. */
export type LineSearch = (word: string, test: (line: string) => boolean) => boolean;

export interface LanguageDefinition {
  /** The VS Code language id, and the name of the folder. */
  id: string;
  extensions: string[];
  /** Statements that only fill a place, and are no suggestion. */
  placeholders: string[];
  /** Whether the suggestion takes part in an error that needs scopes to see, such as a stray `break`. */
  addsEarlyError(statements: Statement[]): boolean;
  /** The names that the suggestion reads and nothing defines. */
  unknownNames(statements: Statement[], someLine: LineSearch): string[];
  /** The names that the code after the suggestion reads before anything defines them. */
  missingNames(statements: Statement[], someLine: LineSearch): string[];
  /** The ways in which a line may define a name, each as its start and some valid end. */
  definingLines(name: string, dotted: boolean): [start: string, end: string][];
  flow: FlowDescription;
  writing: Writing;
  defaultVersion: string;
  /** The files in which a project names its version of the language, in the order in which they are asked. */
  projectFiles: Record<string, (text: string) => string | null>;
}
