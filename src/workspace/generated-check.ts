/** The final check of generated code: the exact changes, imports and helpers included, against the whole document. */
import type { Document } from '../automaton/document';
import { StopGate } from '../automaton/gate';
import { cursorAt, siteAt } from '../automaton/site';
import { leadingSpace } from '../automaton/text';
import { resumesStatement } from '../completion/statements';
import { linesOf, whileChanged, type Change } from '../secot/changes';
import { nextCodeLine } from '../secot/comments';
import { startsAtBoundary } from '../secot/outline';
import type { Place } from '../secot/place';
import type { ParsedCode } from '../secot/reindent';
import type { RichDocument } from './open-document';
import { surroundingsOf } from './surroundings';

/** `code` is what they put at the place. Having a tree, it is whole statements, and neither opens nor ends a block. */
export function keepsPromise(open: RichDocument, place: Place, code: ParsedCode, changes: Change[]): boolean {
  const { document, language } = open;
  if (!staysInPlace(document, place, code)) return false;
  const [wasClean, before] = [document.isClean(), open.lines()];

  /** Each insertion is judged as a suggestion is, with all the other changes made. */
  const fits = ({ role, from, text }: Change): boolean => {
    const [cursor, edit] = [cursorAt(document, from), { text, replace: 0 }];
    if (cursor.rest === '' && !startsAtBoundary(document, from.line + 1)) return false;
    const gate = new StopGate(language.reader, siteAt(document, cursor), place.gate.writer.version);
    const joining = gate.judge(edit);
    // An import goes where it must, and the user's own error may be the next thing after it.
    const isExcused = !wasClean && (role === 'code' ? joining === 'unfinished' : gate.writer.write(text) !== null);
    return (joining === 'whole' || isExcused) && !language.addsEarlyError(surroundingsOf(open, cursor, edit));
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
