/** What an editor asks about a document around a generation: where one can start, and how the file would look. */
import { withoutMarks } from '../documents/comments';
import type { RichDocument } from '../documents/open-document';
import { outlineOf } from '../documents/outline';
import { withProposal } from '../generation/changes/acceptance';
import { codeChanges } from '../generation/changes/insertions';
import type { Place } from '../generation/place/place';
import { requirementAt } from '../generation/place/requirement';

/** An editor asks for code actions at every move of the cursor, so only this many lines either way are read. */
const NEAR_LINES = 80;

export function hasRequirement({ language, document }: RichDocument, line: number): boolean {
  const outline = outlineOf(
    document,
    language.writing,
    Math.max(0, line - NEAR_LINES),
    Math.min(document.lineCount, line + NEAR_LINES),
  );
  return requirementAt(language, document, outline, { line }) !== null;
}

/** Selected text, without the marks of a comment or a docstring. */
export function requirementIn({ language }: RichDocument, selected: string): string {
  const text = selected.replaceAll('\r', '');
  return withoutMarks(language, language.writing.docstringIn(text) ?? text);
}

/** The file with the code that the model has written so far. */
export function withPartialCode(open: RichDocument, place: Place, code: string): ReturnType<typeof withProposal> {
  return withProposal(open, place, {
    code,
    changes: codeChanges(open.language, open.document, place, code || place.margin),
  });
}
