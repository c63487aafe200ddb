/** What a language tells about writing whole functions in it, and about the prompts for that. */
import type { LineSearch } from './definition';

/** A worked example for the prompts. `lead` is the code that the answer goes on from. */
export interface Example {
  requirement: string;
  offers: string;
  lead: string;
  code: string;
  steps: string[];
  pseudoCode: string[];
  dataFlow: string[];
  controlFlow: string[];
  summary: string;
}

/** A name that a statement gives to the rest of the file, with the short form in which the model is told of it. */
export interface Offer {
  kind: 'import' | 'function' | 'class' | 'variable' | 'field';
  names: string[];
  text: string;
}

/** An import of one name. */
export interface Import {
  name: string;
  statement: string;
  /** Whether it is needed even where its name is known, as `import urllib.parse` is. */
  addsToName?: boolean;
}

export interface Writing {
  /** The language's name in a sentence. */
  name: string;
  examples: Example[];
  /** The word that begins a function. */
  functionWord: string;
  /** The word by which a method means its object. */
  receiver: string;
  /** The words that begin the definition for which a requirement asks; null if it names none. */
  openerFor(requirement: string): string | null;
  /** Those words for a definition in a class. */
  asMethod(opener: string): string;
  /** A statement's start is enough. */
  offerIn(statement: string): Offer | null;
  /** Whether a definition's header ends here, with no code of its body after it. */
  endsHeader(text: string): boolean;
  /** Whether a function's header has a result's type, other than that of no value. */
  promisesValue(header: string): boolean;
  /** Whether a class's header makes it an exception, which is whole without a body. */
  isException(header: string): boolean;
  commentText(comment: string): string;
  /** Whether a function's documentation is a comment above it, and no docstring in it. */
  documentsAbove: boolean;
  docstringIn(statement: string): string | null;
  docstringOf(lines: string[]): string[];
  /** Whether a statement only stands where code is still to come. */
  isPlaceholder(statement: string): boolean;
  /** Whether a statement is only a header, or returns no value. */
  isIdle(statement: string): boolean;
  /** Whether a statement ends its function. */
  leaves(statement: string): boolean;
  /** What a statement imports; null if it is no import, or not from the standard library. */
  standardImports(statement: string): Import[] | null;
  /** Whether the file imports names that it does not list. */
  importsAll(someLine: LineSearch): boolean;
  /** The import from the standard library that gives a name, of which `field` is read. */
  importFor(name: string, field?: string): string | null;
  /** Such an import, in the form that the file can have. */
  asInFile(statement: string, someLine: LineSearch): string;
  /** The text that, at the end of an existing import, makes it do the work of `wanted` too. */
  joinImport(existing: string, wanted: string): string | null;
}
