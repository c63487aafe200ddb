/** The last word on generated code: the exact edit, with its imports, against the whole document as it is now. */
import type { Analyst } from '../analyst/analysis';
import type { Edit } from '../automaton/gate';
import { isBlank } from '../automaton/text';
import { statementsAround } from '../completion/statements';
import type { Doubts } from '../flow/doubts';
import { importInsertions, withoutImports, type Insertion } from '../secot/imports';
import { lineage } from '../secot/outline';
import { editAt, type Place } from '../secot/place';
import { isPlaceholder } from '../secot/placeholders';
import { notesOn, scoreOf, type Flaws } from '../secot/ranking';
import type { Draft } from '../secot/request';
import type { RichDocument } from './open-document';
import { sourceOf } from './source';
import { surroundingsOf } from './surroundings';

export interface Proposal {
  /** Lines in the file's indentation, and the edit at the place's cursor that puts them there. */
  code: string;
  edit: Edit;
  /** The imports that it needs, and the further insertions that make them, above the place. */
  statements: string[];
  imports: Insertion[];
  /** Why it is not offered as done; null if it is. */
  unfinished: 'it hit its limit, or broke off' | 'it is only a placeholder' | 'it does not fit this place' | null;
  notes: string[];
  /** Names that it gives a new meaning. */
  shadowed: string[];
  score: number;
}

/** Rejects if the document changes while the analyst is at work. */
export async function propose(open: RichDocument, place: Place, draft: Draft, analyst: Analyst): Promise<Proposal> {
  const { language, document } = open;
  const { code, lifted } = withoutImports(language, place, draft.code);
  const edit = editAt(place.cursor, code + (place.closing || spacingAfter(open, place)));
  const proposal: Proposal = {
    code,
    edit,
    statements: [],
    imports: [],
    unfinished: null,
    notes: [],
    shadowed: [],
    score: draft.likelihood,
  };
  if (!draft.whole) return { ...proposal, unfinished: 'it hit its limit, or broke off' };

  const seen = open.preview(place.cursor, edit, (from, to) => ({
    statements: statementsAround(document, from, to),
    source: sourceOf(open),
    lines: [from.line + (edit.text.startsWith('\n') ? 2 : 1), to.line + 1] as const,
  }));
  const written = seen.statements
    .filter(({ text, from, to }) => to > 0 && from < text.length)
    .map(({ text }) => text.trim());
  if (isPlaceholder(language, place.form, code, written))
    return { ...proposal, unfinished: 'it is only a placeholder' };
  const asItIs = place.gate.judge(editAt(place.cursor, place.margin + language.placeholders[0] + place.closing));
  if (
    ![asItIs, 'whole'].includes(place.gate.judge(edit)) ||
    language.addsEarlyError(surroundingsOf(open, place.cursor, edit))
  ) {
    return { ...proposal, unfinished: 'it does not fit this place' };
  }

  const starred = language.writing.importsAll(open.someLine);
  const { revision } = open;
  const doubts = await analyst.doubts(language.id, seen.source, ...seen.lines);
  if (open.revision !== revision) throw new DOMException('The document has changed.', 'AbortError');
  const earlier = new Set(
    open
      .preamble()
      .join(' ')
      .match(/[\p{XID_Continue}$]+/gu),
  );
  const needed = doubts.unknown
    .filter(({ name }) => !earlier.has(name))
    .map(({ name, field }) => {
      const own = lifted.filter((one) => one.name === name).map(({ statement }) => statement);
      const known = starred && !field ? null : language.writing.importFor(name, field);
      return { name, statements: own.length ? own : known ? [known] : [] };
    });
  const unknown = starred ? [] : needed.filter(({ statements }) => statements.length === 0).map(({ name }) => name);
  const flaws: Flaws = {
    ...doubts,
    unknown: [...unknown, ...unknownFields(open, place, code)],
    givesNothing: givesNothing(open, place, doubts),
  };
  const statements = [
    ...new Set([
      ...needed.flatMap((one) => one.statements),
      ...lifted.flatMap((one) => (one.addsToName ? one.statement : [])),
    ]),
  ]
    .sort()
    .map((statement) => language.writing.asInFile(statement, open.someLine));
  return {
    ...proposal,
    statements,
    imports: importInsertions(language, document, place, statements),
    notes: notesOn(flaws),
    shadowed: doubts.shadowed,
    score: scoreOf(draft.likelihood, flaws),
  };
}

/** A definition is set off from what follows it. */
function spacingAfter({ document, language }: RichDocument, { form, cursor, parent }: Place): string {
  const crowded =
    form === 'definition' && cursor.line + 1 < document.lineCount && !isBlank(document.text(cursor.line + 1));
  if (!crowded || document.result(cursor.line + 1).edge?.kind === 'closes') return '';
  return parent || language.writing.documentsAbove ? '\n' : '\n\n';
}

function givesNothing(
  { language }: RichDocument,
  { form, requirement, parent }: Place,
  { givesValue }: Doubts,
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
    .filter(({ name }) => !new RegExp(`\\.${name}\\s*=(?!=)|\\s${name}\\(`).test(code))
    .filter(({ name, word }) => !someLine(name, (line) => word.test(line)))
    .map(({ text }) => text);
}
