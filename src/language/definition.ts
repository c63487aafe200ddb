/** What a folder under grammars/ tells about its language, besides the grammar. */

export interface LanguageDefinition {
  /** The VS Code language id, and the name of the folder. */
  id: string;
  extensions: string[];
  /** Statements that only fill a place, and are no suggestion. */
  placeholders: string[];
  defaultVersion: string;
  /** The files in which a project names its version of the language, in the order in which they are asked. */
  projectFiles: Record<string, (text: string) => string | null>;
}
