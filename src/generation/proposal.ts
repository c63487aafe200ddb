/** Makes a draft into the exact changes to the document as it is now, checks them, and notes what looks wrong. */
import type { Findings } from '../analysis/findings';
import type { Source } from '../analysis/parsing';
import { sourceOf } from '../documents/analysis-source';
import type { RichDocument } from '../documents/open-document';
import { lineage } from '../documents/outline';
import type { RichLanguage } from '../languages/registry';
import type { SourceFile } from '../languages/writing';
import { UNWANTED, leadingSpace } from '../syntax/text';
import { arrange, type Parts } from './arrangement';
import { inOrder, linesOf, whileChanged, type Change } from './changes';
import { keepsPromise } from './final-check';
import { importInsertions, withImportsLifted } from './imports';
import { codeChanges, helperInsertion, separated } from './insertions';
import type { Place } from './place';
import { isPlaceholder } from './placeholders';
import { notesOn, scoreOf, type Flaws } from './ranking';
import { withMargin } from './reindent';
import type { Candidate } from './request';

export interface FindingsAnalyzer {
  /** Of the lines from `first` to `last`, counted from 1. */
  findings(language: string, source: Source, first: number, last: number): Promise<Findings>;
}

export interface Proposal {
  /** The lines that go at the place, in the file's indentation. */
  code: string;
  /** The imports that it needs, as statements. */
  statements: string[];
  /** All that accepting it does, in the order of the text. */
  changes: Change[];
  /** Why it is not offered as done; null if it is. */
  unfinished:
    | 'it hit its limit, or broke off'
    | 'the reply holds no code'
    | 'it is only a placeholder'
    | 'it does not fit this place'
    | null;
  notes: string[];
  /** Names that it gives a new meaning. */
  shadowed: string[];
  score: number;
}

/** A draft, with the margin of the place that it was written for. */
export interface Try extends Candidate {
  margin: string;
}

export interface ProposalOptions {
  /** The document's file, if it has one. */
  path?: string;
  /** For a caller that shows no preview, in which the user would see them go. */
  keepsPlaceholders?: boolean;
}

/** Rejects if the document changes while the analyst is at work. */
export async function propose(
  open: RichDocument,
  place: Place,
  draft: Try,
  analyzer: FindingsAnalyzer,
  { path, keepsPlaceholders }: ProposalOptions,
): Promise<Proposal> {
  const { language, document } = open;
  const { writing } = language;
  const refused = (unfinished: Proposal['unfinished'], code: string): Proposal => {
    const changes = codeChanges(language, document, place, code || place.margin);
    return { code, statements: [], changes, unfinished, notes: [], shadowed: [], score: draft.likelihood };
  };
  const asWritten = withMargin(draft.code, null, draft.margin, place.margin);
  if (!draft.whole)
    return refused(
      draft.blocks && !draft.code ? 'the reply holds no code' : 'it hit its limit, or broke off',
      asWritten,
    );

  if (UNWANTED.test(draft.code)) return refused('it does not fit this place', '');
  const divided = draft.blocks ? arrange(language, document, place, draft.blocks) : partsOf(language, place, draft);
  const whole = divided && writing.treeOf(divided.code, place.inClass);
  if (!whole) return refused('it does not fit this place', asWritten);
  if (isPlaceholder(language, place.form, { text: divided.code, tree: whole }))
    return refused('it is only a placeholder', divided.code);

  const file = { path, someLine: open.someLine };
  const parts = withImportsLifted(language, place, inFileForm(language, divided, file), file);
  if (!parts) return refused('it does not fit this place', divided.code);
  const code = place.cursor.lineSuffix ? parts.code : separated(language, document, place.cursor.line + 1, parts.code);
  const helpers = parts.helpers.map((helper) => helperInsertion(language, document, place, helper));
  const changesWith = (imports: Change[], keeps: boolean | undefined): Change[] =>
    inOrder([...imports, ...codeChanges(language, document, place, code, keeps), ...helpers]);

  const { statements, ...flaws } = await flawsOf(open, place, parts, changesWith([], false), analyzer);
  // The new code may be what makes the file a module.
  const lines = code.split('\n');
  const changed: SourceFile = {
    path,
    someLine: (word, test) => open.someLine(word, test) || lines.some((line) => line.includes(word) && test(line)),
  };
  const written = statements.map((statement) => writing.asInFile(statement, changed));
  const imports = importInsertions(language, document, place, written);
  const changes = imports && changesWith(imports, keepsPlaceholders);
  const tree = writing.treeOf(code, place.inClass);
  if (!changes || !tree || !keepsPromise(open, place, { text: code, tree }, changes))
    return refused('it does not fit this place', code);
  const score = scoreOf(draft.likelihood, flaws);
  return {
    code,
    statements: written,
    changes,
    unfinished: null,
    notes: notesOn(flaws),
    shadowed: flaws.shadowed,
    score,
  };
}

/** Our own model writes a body's helpers after it, at the margin of its function. Null if the code is not whole. */
function partsOf({ writing }: RichLanguage, { form, margin, parent, inClass }: Place, draft: Try): Parts | null {
  const outdented = [...draft.code.matchAll(/\n([ \t]*)\S/g)].filter(([, own]) => own.length < draft.margin.length);
  for (const end of [draft.code.length, ...(form === 'body' ? outdented.map(({ index }) => index) : [])]) {
    const [code, rest] = [draft.code.slice(0, end).trimEnd(), draft.code.slice(end + 1)];
    const [tree, restTree] = [writing.treeOf(code, inClass), writing.treeOf(rest)];
    if (!tree || !restTree || restTree.statements.some(({ kind }) => kind !== 'function')) continue;
    const helper = rest && withMargin(rest, restTree, leadingSpace(rest), parent!.margin);
    const helpers: Parts['helpers'] = helper ? [{ code: helper, anchor: parent!, side: 'below' }] : [];
    return { code: withMargin(code, tree, draft.margin, margin), helpers, imports: [] };
  }
  return null;
}

/** With the exports that the file can have. */
function inFileForm({ writing }: RichLanguage, parts: Parts, file: SourceFile): Parts {
  const fitted = (code: string): string =>
    (writing.treeOf(code)?.statements ?? []).reduceRight(
      (text, { from, to }) => text.slice(0, from) + writing.asInFile(text.slice(from, to), file) + text.slice(to),
      code,
    );
  return {
    ...parts,
    code: fitted(parts.code),
    helpers: parts.helpers.map((one) => ({ ...one, code: fitted(one.code) })),
  };
}

/** Of the file as it would be after `changes`, with the imports that would mend it. */
async function flawsOf(
  open: RichDocument,
  place: Place,
  parts: Parts,
  changes: Change[],
  analyzer: FindingsAnalyzer,
): Promise<Flaws & { statements: string[] }> {
  const { language, revision } = open;
  const { source, made } = whileChanged(open.document, changes, (ranges) => ({ source: sourceOf(open), made: ranges }));
  const inserted = (['code', 'helper'] as const).flatMap((role) => made.filter((change) => change.role === role));
  const all = await Promise.all(
    inserted.map(linesOf).map(({ first, last }) => analyzer.findings(language.id, source, first + 1, last + 1)),
  );
  if (open.revision !== revision) throw new DOMException('The document has changed.', 'AbortError');

  const starred = language.writing.importsAll(open.someLine) || parts.imports.some(({ name }) => name === '*');
  const known = new Set([
    ...(open
      .preamble()
      .join(' ')
      .match(/[\p{XID_Continue}$]+/gu) ?? []),
    ...parts.imports.map(({ name }) => name),
  ]);
  const missing = all
    .flatMap(({ unknown }) => unknown)
    .filter(({ name }) => !known.has(name))
    .map(({ name, field }) => ({
      name,
      statement: starred && !field ? null : language.writing.importFor(name, field),
    }));
  const unknown = starred ? [] : missing.filter(({ statement }) => !statement).map(({ name }) => name);
  const statements = [...parts.imports, ...missing].flatMap(({ statement }) => statement ?? []);
  return {
    ...all[0],
    unknown: [...unknown, ...unknownFields(open, place, inserted.map(({ text }) => text).join('\n'))],
    shadowed: all.flatMap(({ shadowed }) => shadowed),
    givesNothing: givesNothing(open, place, all[0]),
    statements: [...new Set(statements)].sort(),
  };
}

function givesNothing(
  { language }: RichDocument,
  { form, requirement, parent }: Place,
  { givesValue }: Findings,
): boolean {
  const asked = /\b(returns?|find|get|compute|calculate|check|count|convert)\b/i.test(requirement);
  return (
    form !== 'statements' && !givesValue && (asked || (form === 'body' && language.writing.promisesValue(parent!.text)))
  );
}

/** Fields of the object that the code reads, and that stand nowhere else in the file. */
function unknownFields({ someLine, language }: RichDocument, { parent }: Place, code: string): string[] {
  if (!lineage(parent).some(({ offer }) => offer?.kind === 'class')) return [];
  const fields = [...code.matchAll(new RegExp(`\\b${language.writing.receiver}\\.(\\w+)`, 'g'))].map(
    ([text, name]) => ({
      text,
      word: new RegExp(`\\b${name}\\b`),
      name,
    }),
  );
  return fields
    .filter(({ name }) => !new RegExp(`\\.${name}\\s*=(?!=)|\\s${name}\\s*[(=:]`).test(code))
    .filter(({ name, word }) => !someLine(name, (line) => word.test(line)))
    .map(({ text }) => text);
}
