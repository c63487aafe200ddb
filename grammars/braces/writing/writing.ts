/** Makes the description for generation from what a language with braces tells. */
import type { StatementKind } from '../../../src/languages/code-tree';
import type { OutlineSymbol, Writing } from '../../../src/languages/writing';
import { summaryText } from '../../comments';
import { LONGEST_HEADER, LONGEST_VALUE, NOT_IMPLEMENTED, WRITING_CONVENTIONS } from '../../conventions';
import { examplesOf, type ExampleCode } from './examples';
import { treeOf, type Separation } from './tree';

type Own =
  | 'name'
  | 'functionWord'
  | 'fenceLabels'
  | 'fillers'
  | 'docstringOf'
  | 'importsIn'
  | 'importFor'
  | 'importFromProject'
  | 'promisesValue';

export interface BraceWriting extends Pick<Writing, Own>, Partial<Omit<Writing, Own>>, Omit<Separation, 'classify'> {
  code: ExampleCode;
  /** Each matches the start of a statement on one line, after its attributes, and captures the name. */
  symbols: Record<'class' | 'function' | 'variable', RegExp>;
  /** Matches the attributes or annotations at a statement's start. */
  attributes: RegExp;
  /** Finds the names in a function's header. */
  parameters: RegExp;
  /** A statement that must come before the imports. */
  prologue: RegExp;
  /** The starts of the calls that stand where code is still to come: always, and if their message says so. */
  placeholder: { always?: RegExp; byMessage: RegExp };
  /** A comment that a tool reads: about the file, or about the next line. */
  directives: Record<'file' | 'next-line', RegExp>;
}

const ONE_CALL = /^[^()]*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)\s*;?$/;

export const NAME = String.raw`[\p{ID_Start}_][\p{ID_Continue}]*`;
export const pattern = (source: string, flags = ''): RegExp => new RegExp(source, `u${flags}`);

/** Captures a name that is given a value, an item or a member. */
export const CHANGED_NAME = String.raw`\b(${NAME})\s*[[.=]`;

/** By name, from lists of the names that each package or module has. */
export function libraryOf(packages: Record<string, string>): Map<string, string> {
  return new Map(
    Object.entries(packages).flatMap(([path, names]) => names.split(/\s+/).map((name) => [name, path] as const)),
  );
}

export function writingOf(own: BraceWriting): Writing {
  const withoutAttributes = (statement: string): string =>
    statement
      .replace(/\s+\/\/.*/g, '')
      .replace(/([([]?)\s*\n\s*/g, (_, opener: string) => opener || ' ')
      .trim()
      .replace(own.attributes, '');

  function symbolIn(statement: string): OutlineSymbol | null {
    const imports = own.importsIn(statement);
    const text = withoutAttributes(statement.slice(0, 10 * LONGEST_HEADER));
    if (imports) return { kind: 'import', names: imports.flatMap(({ name }) => name || []), text };
    const start = text.slice(0, LONGEST_HEADER);
    for (const kind of ['class', 'function', 'variable'] as const) {
      const [declared, name] = own.symbols[kind].exec(start) ?? [];
      if (!name) continue;
      if (kind === 'variable')
        return { kind, names: [name], text: text.length > LONGEST_VALUE ? `${declared} ...` : text };
      return { kind, names: [name], text: (kind === 'function' && /^.*?\)[^{]*\{/.exec(start)?.[0]) || start };
    }
    return null;
  }

  const strings = new RegExp(own.string.source, 'gu');
  function isPlaceholder(statement: string): boolean {
    const { always, byMessage } = own.placeholder;
    const saysSo = byMessage.test(statement) && NOT_IMPLEMENTED.test(/"([^"]*)"/.exec(statement)?.[1] ?? '');
    return (
      statement === ';' || ((saysSo || !!always?.test(statement)) && ONE_CALL.test(statement.replace(strings, '')))
    );
  }

  const classify: Separation['classify'] = (text) => {
    const symbol = symbolIn(text);
    const special = own.prologue.test(text) ? 'prologue' : isPlaceholder(text) ? 'placeholder' : null;
    const kind = special ?? (symbol?.kind as StatementKind | undefined) ?? 'other';
    const header =
      kind === 'function' ? withoutAttributes(text.slice(0, 10 * LONGEST_HEADER)).split(/\{(?!\})|=>/)[0] : '';
    const parameters = [...header.slice(header.indexOf('(')).matchAll(own.parameters)].map(([, name]) => name);
    return { kind, names: symbol?.names ?? [], parameters };
  };

  return {
    ...WRITING_CONVENTIONS,
    examples: examplesOf(own.code, own.docstringOf),
    receiver: 'this',
    blockCloser: '}',
    emptyBlock: '\n}',
    blankLinesAtTopLevel: 1,
    // No statements run at the top level, so what stands there never starts a script.
    isConstant: () => true,
    isDecorator: (statement) => own.attributes.test(statement),
    openerFor: () => own.functionWord,
    asMethod: (definition) => definition,
    treeOf: (code) => treeOf(code, { ...own, classify }),
    symbolIn,
    endsHeader: (text) => /\{\s*(\/\/.*|\/\*.*\*\/\s*)?$/.test(text),
    isMethodHeader: () => false,
    mayBeEmpty: (header) => symbolIn(header)?.kind === 'class',
    commentText: summaryText,
    toolScopeOf: (comment) =>
      (['file', 'next-line'] as const).find((scope) => own.directives[scope].test(comment)) ?? null,
    documentsAbove: true,
    docstringDetails: /\n\s*(#+ |```|(for )?examples?\b|<(param|returns|exception|remarks)|@\w)/i,
    startsDocstring: () => false,
    docstringIn: () => null,
    isIdle: (statement) => /^return( null| nil)?;?$|^(if|for|foreach|while|try)\b[^]*\}$/.test(statement),
    leaves: (statement) => /^(return|throw|panic|todo|unimplemented)\b/.test(statement),
    importsAll: () => false,
    sharesNames: true,
    setsOffPrologue: true,
    asInFile: (statement) => statement,
    breaksScript: () => false,
    joinImport: () => null,
    ...own,
  };
}
