/** What a folder under grammars/ tells about its language, besides the grammar. */

import type { FlowDescription } from '../analysis/lowering';
import type { Lexicon } from './bracket-grammar';
import type { Documenting } from './documenting';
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

/** A file without most of its statements. The suggestion wrote `text.slice(from, to)`. */
export interface Excerpt {
  text: string;
  from: number;
  to: number;
  /** Where the first statement after the suggestion is left out, or the text's end. */
  reach: number;
  /** Whether the automaton takes all of the text. */
  parses: () => boolean;
  /** Whether a file may start with another text. */
  mayStart: (other: string) => boolean;
}

/**
 * Whether a line is wanted, and with it the statement that it is in. `outward` says how many brackets further out
 * than the suggestion that statement stands, and `nested` whether the line is in one of its blocks.
 */
export type LineChoice = (line: string, outward: number, nested: boolean) => boolean;

/** Whether any line of the whole document that holds `word` passes `test`. */
export type LineSearch = (word: string, test: (line: string) => boolean) => boolean;

/** The document as it would be with a suggestion, in the views that its checks need. */
export interface EditedView {
  /** The suggestion's text. */
  written: string;
  /** The cursor's line, from 0, and its text with the suggestion in it. */
  line: { number: number; text: string };
  /** Those near the suggestion, after their headers; with `opensScope`, those of the scopes around it too. */
  statements: (opensScope?: (header: string) => boolean) => Statement[];
  /** In a language without indentation: the statements that hold the suggestion, and those that are wanted. */
  excerpt: (wants?: LineChoice) => Excerpt;
  /** Searches the document without the suggestion. */
  someLine: LineSearch;
  /** The same views without the suggestion, to tell its errors from the user's. */
  original: () => EditedView;
}

/** How much of a language's syntax is known: all of it, or its brackets, strings and comments. */
export type Level = 'grammar' | 'brackets';

/** Code inside a file of another language. */
export interface Region {
  /** Its language, as the file names it. */
  label: string;
  from: number;
  to: number;
  /** What stands before each of its lines, and is no part of the code. */
  margin: string;
  /** Matches a text that would end it. */
  ends: RegExp;
}

export interface LanguageDefinition {
  /** The VS Code language id. */
  id: string;
  /** The folder of its grammar, and the flags that choose a dialect. */
  grammar: [folder: string, ...flags: string[]];
  level: Level;
  /** At the second level: what its grammar is made from, and a tree-sitter grammar that checks suggestions too. */
  lexicon?: Lexicon;
  treeSitter?: string;
  /** For a file that only holds code of other languages. */
  regionsIn?: (text: string) => Region[];
  /** The text as the grammar reads it, of the same length. `offset` is the cursor's, if there is one. */
  preprocess?: (text: string, offset?: number) => string;
  /** Globs for its files whose extension does not show their language. */
  files?: string[];
  /** Whether it is completed only when the user asks. */
  onlyWhenAsked: boolean;
  /** Statements that only fill a place, and are no suggestion. The first fits wherever a statement does. */
  placeholders: string[];
  /** Whether the suggestion takes part in an error that needs scopes to see, such as a stray `break`. */
  addsEarlyError(view: EditedView): boolean;
  /** The names that the suggestion reads and nothing defines. */
  unknownNames(view: EditedView): string[];
  /** The names that the code after the suggestion reads before anything defines them. */
  missingNames(view: EditedView): string[];
  /** The ways in which a line may define a name, each as its start and some valid end. */
  definingLines(name: string, dotted: boolean): [start: string, end: string][];
  /** Whether the statement that starts with the line `jump` keeps the next of its block from ever running. */
  cutsOff(jump: string, next: string): boolean;
  /** Whether a class has no members but those that its own lines name. */
  hasOnlyOwnMembers(header: string, body: string[]): boolean;
  /** Why a file that has a syntax error is not read at all, where its text shows that. */
  unreadDialect?(someLine: LineSearch): 'flow-types' | null;
  defaultVersion: string;
  /** The files in which a project names its version of the language, in the order in which they are asked. */
  projectFiles: Record<string, (text: string) => string | null>;
  flow?: FlowDescription;
  writing?: Writing;
  documenting?: Documenting;
}

/** A language in which code is generated and explained too. */
export type RichDefinition = LanguageDefinition &
  Required<Pick<LanguageDefinition, 'flow' | 'writing' | 'documenting'>>;

/** What a folder says; the rest is as for a grammar alone. */
export type Declaration = Pick<LanguageDefinition, 'id' | 'grammar'> & Partial<LanguageDefinition>;
