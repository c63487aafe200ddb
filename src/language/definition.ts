/** What a folder under grammars/ tells about its language, besides the grammar. */

/** A statement's first line, with those that continue it. The suggestion wrote `text.slice(from, to)`. */
export interface Statement {
  indent: number;
  text: string;
  from: number;
  to: number;
}

export interface LanguageDefinition {
  /** The VS Code language id, and the name of the folder. */
  id: string;
  extensions: string[];
  /** Statements that only fill a place, and are no suggestion. */
  placeholders: string[];
  /** Whether the suggestion takes part in an error that needs scopes to see, such as a stray `break`. */
  addsEarlyError(statements: Statement[]): boolean;
  /** The names that the suggestion reads and nothing defines. `someLine` searches the whole document. */
  unknownNames(statements: Statement[], someLine: (test: (line: string) => boolean) => boolean): string[];
  defaultVersion: string;
  /** The files in which a project names its version of the language, in the order in which they are asked. */
  projectFiles: Record<string, (text: string) => string | null>;
}
