/** The final check of generated code: the exact changes, imports and helpers included, against the whole document. */
import { nextCodeLine } from '../documents/comments';
import type { Document } from '../documents/document';
import { editedView } from '../documents/edited-view';
import type { RichDocument } from '../documents/open-document';
import { startsAtBoundary } from '../documents/outline';
import { readerFor } from '../documents/readers';
import { cursorAt, siteAt } from '../documents/site';
import { resumesStatement } from '../documents/statements';
import { StopGate } from '../documents/stop-gate';
import { leadingSpace } from '../syntax/text';
import { linesOf, whileChanged, type Change } from './changes';
import type { Place } from './place';
import type { ParsedCode } from './reindent';

/** `code` is what they put at the place. Having a tree, it is whole statements, and neither opens nor ends a block. */
export function keepsPromise(open: RichDocument, place: Place, code: ParsedCode, changes: Change[]): boolean {
  const { document, language } = open;
  if (!staysInPlace(document, place, code)) return false;
  const [wasClean, before] = [document.isClean(), open.lines()];

  /** Each insertion is judged as a suggestion is, with all the other changes made. */
  const fits = ({ role, from, text }: Change): boolean => {
    const [cursor, edit] = [cursorAt(document, from), { text, replace: 0 }];
    if (cursor.lineSuffix === '' && !startsAtBoundary(document, from.line + 1)) return false;
    const gate = new StopGate(readerFor(language), siteAt(document, cursor), place.gate.grammarConstraint.version);
    const fit = gate.judge(edit);
    // An import goes where it must, and the user's own error may be the next thing after it.
    const isExcused =
      !wasClean && (role === 'code' ? fit === 'unfinished' : gate.grammarConstraint.write(text) !== null);
    return (fit === 'whole' || isExcused) && !language.addsEarlyError(editedView(open, cursor, edit));
  };
  return whileChanged(document, changes, (made) => {
    const insertions = made.filter(({ role }) => role !== 'removal');
    return (
      (!wasClean || (document.isClean() && !language.writing.breaksScript(before, open.lines()))) &&
      insertions.every(
        (one) =>
          startsAtBoundary(document, linesOf(one).first) &&
          startsAtBoundary(document, one.to.line + Number(one.to.column === document.text(one.to.line).length)),
      ) &&
      insertions.every((one) => whileChanged(document, [{ ...one, text: '' }], () => fits(one)))
    );
  });
}

/** Whether the user's statements keep their block, their `case` and their mode. */
function staysInPlace(document: Document, { form, margin, cursor }: Place, { text, tree }: ParsedCode): boolean {
  const [first] = tree.statements;
  const start = text.slice(text.lastIndexOf('\n', first.from) + 1);
  if (document.reader.automaton.tables.indentation && leadingSpace(start) !== margin) return false;
  if (first.kind === 'prologue' && form !== 'body') return false;
  const next = nextCodeLine(document, cursor.line + 1);
  return next === null || resumesStatement(document, next) || tree.statements.every(({ kind }) => kind !== 'clause');
}
