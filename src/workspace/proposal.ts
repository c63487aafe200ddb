/** The last word on generated code: the exact edit, with its imports, against the whole document as it is now. */
import type { Analyst } from '../analyst/analysis';
import type { Edit } from '../automaton/gate';
import { isBlank } from '../automaton/text';
import { statementsAround } from '../completion/statements';
import type { Doubts } from '../flow/doubts';
import type { Target } from '../flow/unit';
import { importInsertions, withoutImports, type Insertion } from '../secot/imports';
import { lineage } from '../secot/outline';
import { editAt, type Place } from '../secot/place';
import { isPlaceholder, notesOn, scoreOf, type Flaws } from '../secot/ranking';
import type { Draft } from '../secot/request';
import { positionAfter, type RichDocument } from './open-document';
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
  if (isPlaceholder(language.writing, place.form, code, written))
    return { ...proposal, unfinished: 'it is only a placeholder' };
  const asItIs = place.gate.judge(editAt(place.cursor, place.margin + language.placeholders[0] + place.closing));
  if (
    ![asItIs, 'whole'].includes(place.gate.judge(edit)) ||
    language.addsEarlyError(surroundingsOf(open, place.cursor, edit))
  ) {
    return { ...proposal, unfinished: 'it does not fit this place' };
  }

  const starred = open.someLine('import *', (line) => !line.includes('* as'));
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
    givesNothing: givesNothing(place, doubts),
  };
  const statements = [...new Set([...needed.flatMap((one) => one.statements), ...submodules(lifted)])]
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

/** `import urllib.parse` is needed even where `urllib` is known. */
function submodules(lifted: { statement: string }[]): string[] {
  return lifted.map(({ statement }) => statement).filter((statement) => /^import \w+\.[\w.]+$/.test(statement));
}

/** A definition is set off from what follows it. */
function spacingAfter({ document, language }: RichDocument, { form, cursor, parent }: Place): string {
  const crowded =
    form === 'definition' && cursor.line + 1 < document.lineCount && !isBlank(document.text(cursor.line + 1));
  if (!crowded || document.result(cursor.line + 1).edge?.kind === 'closes') return '';
  return parent || language.writing.documentsAbove ? '\n' : '\n\n';
}

function givesNothing({ form, requirement, parent }: Place, { givesValue }: Doubts): boolean {
  const asked = /\b(returns?|find|get|compute|calculate|check|count|convert)\b/i.test(requirement);
  return (
    form !== 'statements' &&
    !givesValue &&
    (asked || (form === 'body' && /(->|\):)\s*(?!None|void|Promise<void)\w/.test(parent!.text)))
  );
}

/** Fields of the object that the code reads, and that stand nowhere else in the file. */
function unknownFields({ someLine }: RichDocument, { parent }: Place, code: string): string[] {
  if (!lineage(parent).some(({ offer }) => offer?.kind === 'class')) return [];
  const fields = [...code.matchAll(/\b(?:self|this)\.(\w+)/g)].map(([text, name]) => ({
    text,
    word: new RegExp(`\\b${name}\\b`),
    name,
  }));
  return fields
    .filter(({ name }) => !new RegExp(`\\.${name}\\s*=(?!=)|\\s${name}\\(`).test(code))
    .filter(({ name, word }) => !someLine(name, (line) => word.test(line)))
    .map(({ text }) => text);
}

/** The document once a proposal is accepted, and which of its lines are new. They count from 0. */
export function withProposal(
  open: RichDocument,
  { cursor, placeholders }: Place,
  { edit, imports, code }: Pick<Proposal, 'edit' | 'imports' | 'code'>,
): { text: string; first: number; last: number; imported: number[] } {
  const lines = open.lines();
  lines[cursor.line] = cursor.head + edit.text + cursor.rest;
  const imported: number[] = [];
  let added = 0;
  for (const { at, text } of imports) {
    imported.push(...text.split('\n').flatMap((part, index) => (part ? at.line + added + index : [])));
    added += positionAfter(text).line;
  }
  for (const { at, text } of imports.toReversed())
    lines[at.line] = lines[at.line].slice(0, at.column) + text + lines[at.line].slice(at.column);
  for (const { line } of placeholders.toReversed())
    lines.splice(line, 1, ...(line === cursor.line ? [edit.text.slice(1)] : []));
  const removed = placeholders.filter(({ line }) => line <= cursor.line).length;
  const first = cursor.line + added - removed + Number(edit.text.startsWith('\n'));
  return { text: lines.join('\n'), first, last: first + positionAfter(code).line, imported };
}

/** What is explained of new code: its function, or the statements themselves. */
export function targetOf({ form }: Place, { first, last }: { first: number; last: number }): Target {
  return { line: first + 1, endLine: form === 'statements' ? last + 1 : undefined };
}
