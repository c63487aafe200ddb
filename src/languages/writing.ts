/** What a language tells about writing whole functions in it, and about the prompts for that. */
import type { CodeTree } from './code-tree';
import type { LineSearch } from './definition';
import type { Interpreter } from './interpreter';

/** A worked example for the prompts. `prefix` is the code before the answer, and `signatures` what the file has. */
export interface Example {
  requirement: string;
  signatures: string;
  prefix: string;
  code: string;
  steps: string[];
  pseudoCode: string[];
  dataFlow: string[];
  controlFlow: string[];
  summary: string;
}

/** A name that a statement gives to the rest of the file, with the short form in which the prompt shows it. */
export interface OutlineSymbol {
  kind: 'import' | 'function' | 'class' | 'variable' | 'field';
  names: string[];
  text: string;
}

/** An import of one name. */
export interface Import {
  name: string;
  statement: string;
  /** What the name then means: a module, or a member of one. Two ways to write one import have the same. */
  origin: string;
  /** Whether it comes from the standard library. */
  isStandard: boolean;
  /** Whether it does more than give its name, as `import urllib.parse` does. */
  addsToName?: boolean;
}

/** What tells a module from a script. `path` is absent for a text that was never saved. */
export interface SourceFile {
  someLine: LineSearch;
  path?: string;
}

/** `path` starts from the workspace's folder, and has slashes. */
export interface ProjectFile {
  path: string;
  text: string;
}

export interface Writing {
  /** The language's name in a sentence. */
  name: string;
  examples: Example[];
  /** The word that begins a function. */
  functionWord: string;
  /** Whether a function's type stands between that word and its name. */
  writesTypeFirst?: boolean;
  /** The word by which a method means its object. */
  receiver: string;
  /** Where a body's last expression is its result: what keeps it so when a statement follows. */
  resultWord?: string;
  /** One level of indentation, if the language has a rule for it. */
  indent?: string;
  /** What ends a block, and what makes a header into a whole statement. */
  blockCloser: string;
  emptyBlock: string;
  /** One of these whole statements fits at any place for code. The language's first placeholder, if there are none. */
  fillers?: string[];
  /** How many blank lines set off a definition at the top level. */
  blankLinesAtTopLevel: number;
  /** Whether a blank line stands between a file's prologue and its imports. */
  setsOffPrologue?: boolean;
  /** Words, in lower case and without a last `s`, that say nothing of what code is about. */
  stopWords: Set<string>;
  /** Whether a variable's name shows that it is never set again. */
  isConstant: (name: string) => boolean;
  isDecorator(statement: string): boolean;
  /** The words that begin the definition for which a requirement asks; null if it names none. */
  openerFor(requirement: string): string | null;
  /** Those words, or a whole function, as they are written in a class. */
  asMethod(definition: string): string;
  /** Matches the header of a block that sees none of the file's imports and definitions, as Rust's `mod` does. */
  moduleHeader?: RegExp;
  /** Matches a line that makes those below it conditional, as `#if` does. */
  conditionalStart?: RegExp;
  /** The signs that may stand before the name of a member where that is used. */
  memberSigns: string[];
  /** Whether a class's code may use its members by their bare names, and methods may share a name. */
  hasBareMembers?: boolean;
  /** The names, beside its own, that a declaration defines, as a list of variables or a trait does. */
  otherNamesOf?(declaration: string): string[];
  /** The fields or variables that a constructor or an initializer sets. */
  initializedBy?(declaration: string): string[];
  /** The type of a method that is defined outside it. */
  receiverTypeOf?(definition: string): string | undefined;
  /** Null unless `code` is whole statements, or whole members of a class. `inClass` decides where it could be either. */
  treeOf(code: string, inClass?: boolean): CodeTree | null;
  /** The labels that a Markdown code block in the language may have. */
  fenceLabels: RegExp;
  /** A statement's start is enough. */
  symbolIn(statement: string): OutlineSymbol | null;
  /** Whether a definition's header ends here, with no code of its body after it. */
  endsHeader(text: string): boolean;
  /** Whether a line is the whole header of a method that may stand within an expression. */
  isMethodHeader(line: string): boolean;
  /** Whether a function's header has a result's type, other than that of no value. */
  promisesValue(header: string): boolean;
  /** Whether a definition is whole with an empty body, as an exception or an abstract method is. */
  mayBeEmpty(header: string): boolean;
  commentText(comment: string): string;
  /** What a line of a comment tells a tool about, if it is for one. `line` counts from 0. */
  toolScopeOf(comment: string, line: number): 'file' | 'next-line' | 'own-line' | null;
  /** Whether a function's documentation is a comment above it, and no docstring in it. */
  documentsAbove: boolean;
  /** Where the examples and the lists of parameters begin in documentation. */
  docstringDetails: RegExp;
  /** Whether a statement that is still being written starts as a docstring does. */
  startsDocstring(statement: string): boolean;
  docstringIn(statement: string): string | null;
  docstringOf(lines: string[]): string[];
  /** Whether a statement does nothing apart from its blocks: it only steers them, or returns no value. */
  isIdle(statement: string): boolean;
  /** Whether a statement ends its function. */
  leaves(statement: string): boolean;
  /** What a statement imports; null if it is no import. */
  importsIn(statement: string): Import[] | null;
  /** Whether the file imports names that it does not list. */
  importsAll(someLine: LineSearch): boolean;
  /** The import from the standard library that gives a name, of which `field` is read. */
  importFor(name: string, field: string | undefined, someLine: LineSearch): string | null;
  /** The import that gives `file` a name which `source` defines. Empty if it needs none, and null if none can. */
  importFromProject(
    name: string,
    source: ProjectFile,
    file: ProjectFile,
    exists: (path: string) => boolean,
  ): string | null;
  /** Without one, a requirement's examples are not run. */
  interpreter?: Interpreter;
  /** Whether a file sees the names of its package's other files, so that no name is known to be undefined. */
  sharesNames?: boolean;
  /** A top-level statement with its import or export in the form that the file can have. */
  asInFile(statement: string, file: SourceFile): string;
  /** Whether new lines make a script a module, which its own lines are not valid as. */
  breaksScript(before: string[], after: string[]): boolean;
  /** The text that, at the end of an existing import, makes it do the work of `wanted` too. */
  joinImport(existing: string, wanted: string): string | null;
}
