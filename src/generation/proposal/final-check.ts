/** The final check of generated code: the exact changes, imports and helpers included, against the whole document. */
import { nextCodeLine } from '../../documents/comments';
import type { Document } from '../../documents/document';
import { editedView } from '../../documents/edited-view';
import type { RichDocument } from '../../documents/open-document';
import { startsAtBoundary } from '../../documents/outline';
import { cursorAt, siteAt } from '../../documents/site';
import { resumesStatement } from '../../documents/statements';
import { StopGate } from '../../documents/stop-gate';
import { blockStyleOf } from '../block-style';
import { linesOf, withChanges, type Change } from '../changes/changes';
import type { Place } from '../place/place';
import type { ParsedCode } from '../reindent';

/** `code` is what `changes` put at the place. Having a tree, it is whole statements, and neither opens nor ends a block. */
export function passesFinalCheck(open: RichDocument, place: Place, code: ParsedCode, changes: Change[]): boolean {
  if (!staysInPlace(open.document, place, code)) return false;
  const wasClean = open.document.isClean();
  const { changed, made } = withChanges(open, changes);
  const { document, language } = changed;
  if (wasClean && (!document.isClean() || language.writing.breaksScript(open.lines(), changed.lines()))) return false;
  const insertions = made.filter(({ role }) => role !== 'removal');
  const isSeparate = (one: Change): boolean =>
    startsAtBoundary(document, linesOf(one).first) &&
    startsAtBoundary(document, one.to.line + Number(one.to.column === document.text(one.to.line).length));
  return insertions.every(isSeparate) && insertions.every((one) => fits(changed, place, one, wasClean));
}

/** Judges one insertion as a suggestion is judged, in the document that has all the other changes. */
function fits(changed: RichDocument, place: Place, insertion: Change, wasClean: boolean): boolean {
  const { role, from, text } = insertion;
  const without = withChanges(changed, [{ ...insertion, text: '' }]).changed;
  const { document, language } = without;
  const [cursor, edit] = [cursorAt(document, from), { text, replace: 0 }];
  if (cursor.lineSuffix === '' && !startsAtBoundary(document, from.line + 1)) return false;
  const gate = new StopGate(document.reader, siteAt(document, cursor), place.gate.grammarConstraint.version);
  const fit = gate.judge(edit);
  // An import goes where it must, and the user's own error may be the next thing after it.
  const isExcused = !wasClean && (role === 'code' ? fit === 'unfinished' : gate.grammarConstraint.write(text) !== null);
  return (fit === 'whole' || isExcused) && !language.addsEarlyError(editedView(without, cursor, edit));
}

/** Whether the user's statements keep their block, their `case` and their mode. */
function staysInPlace(document: Document, { form, margin, cursor }: Place, { text, tree }: ParsedCode): boolean {
  const [first] = tree.statements;
  const start = text.slice(text.lastIndexOf('\n', first.from) + 1);
  if (!blockStyleOf(document.reader).staysInBlock(start, margin)) return false;
  if (first.kind === 'prologue' && form !== 'body') return false;
  const next = nextCodeLine(document, cursor.line + 1);
  return next === null || resumesStatement(document, next) || tree.statements.every(({ kind }) => kind !== 'clause');
}
