/** All that completion needs to know about a cursor. It is computed once, and no later edit changes it. */
import type { Language } from '../languages/registry';
import { versionNumber } from '../syntax/grammar/tables';
import { isBlank } from '../syntax/text';
import { indentAt } from './indentation';
import { refusalAt } from './limits';
import type { OpenDocument } from './open-document';
import type { Reason } from './reasons';
import { siteAt, type Cursor, type Site } from './site';
import { StopGate } from './stop-gate';

export interface CursorContext extends Readonly<Cursor>, Readonly<Site> {
  readonly language: Language;
  /** A copy of the document as it was, which gives the text above and the names in scope. */
  readonly snapshot: OpenDocument;
  readonly inComment: boolean;
  /** One level of indentation: a tab or some spaces. */
  readonly indent: string;
  /** Whether the cursor is where a block's body belongs and none is written, a docstring aside. */
  readonly inEmptyBody: boolean;
  readonly gate: StopGate;
}

export interface ContextOptions {
  /** The project's version of the language, such as `3.10`. */
  version: string;
  /** The indentation for a file that shows none of its own. */
  indent?: string;
}

/** A reason if the cursor is past one of the limits. */
export function contextAt(open: OpenDocument, cursor: Cursor, options: ContextOptions): CursorContext | Reason {
  const refused = refusalAt(open.document, cursor);
  if (refused) return refused;
  // Read before it is copied, so that the open document keeps what was read.
  open.document.catchUp(Infinity);
  const snapshot = open.copy();
  const { document, language } = snapshot;
  const { automaton } = language;
  const site = siteAt(document, cursor);
  const gate = new StopGate(document.reader, site, versionNumber(options.version));
  const inComment = automaton.inComment(site.parserState);
  const atLineEnd = isBlank(cursor.lineSuffix) && !inComment ? gate.grammarConstraint.leave('') : [];
  return {
    ...cursor,
    ...site,
    language,
    snapshot,
    inComment,
    indent: indentAt(document, cursor, options.indent),
    inEmptyBody:
      automaton.betweenStatements(atLineEnd) &&
      document.reader.structure.isEmptyBody(document, cursor.line, site, atLineEnd),
    gate,
  };
}
