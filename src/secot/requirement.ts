/** What is asked for at a line: by a comment, a docstring or the user's own sentence. */
import type { Document } from '../automaton/document';
import { isBlank, leadingSpace } from '../automaton/text';
import type { RichLanguage } from '../language/registry';
import { commentAbove, commentAt } from './comments';
import type { Entry } from './outline';

export interface Asking {
  /** The cursor's line, or the last of a selection. */
  line: number;
  /** A selection or a typed sentence, which stands in for a comment. */
  requirement?: string;
}

export interface Asked {
  requirement: string;
  /** Whether the requirement is the function's docstring. */
  documented: boolean;
  /** The lines of that documentation, if it stands above the function. */
  heading: string[];
  inStub: boolean;
  /** The line after which the code goes, and the margin that the user would expect for it. */
  line: number;
  margin: string;
}

export const MAX_REQUIREMENT_LENGTH = 2000;

/** Where examples and lists of parameters begin. The model sees those in the code. */
const DOCSTRING_DETAILS = /\n\s*(>>>|(for )?examples?\b|args:|parameters\b|returns:|:param|@\w)/i;

export function requirementAt(
  language: RichLanguage,
  document: Document,
  outline: Entry[],
  wish: Asking,
): Asked | null {
  let { line } = wish;
  while (line > 0 && isBlank(document.text(line)) && !document.checkpoint(line).quote) line--;
  const comment = commentAt(language, document, line);
  const entry = outline.findLast((one) => one.line <= line);
  const requirement = wish.requirement?.trim() || comment?.text;

  const next = outline.findIndex((one) => one.line === (comment?.lastLine ?? NaN) + 1);
  const below = outline.find(({ text }, index) => next >= 0 && index >= next && !text.startsWith('@'));
  const own = [entry, entry?.parent].find((one) => one?.offer?.kind === 'function');
  const stub = stubOf(language, outline, comment?.alone ? below : own);
  const above = stub && language.writing.documentsAbove ? commentAbove(language, document, stub.header.line) : null;
  if (stub && (requirement || stub.docstring || above)) {
    const isAbove = above !== null && (!requirement || requirement === above.text);
    const asked = isAbove ? '' : requirement;
    const margin = outline.find((one) => one.parent === stub.header)?.margin ?? stub.header.margin;
    // The code is to come after the cursor, but never after a placeholder that raises.
    const passed =
      entry &&
      stub.placeholders.includes(entry) &&
      !stub.placeholders.some(({ text }) => language.writing.leaves(text));
    return {
      requirement:
        asked ||
        (above?.text ?? stub.docstring)
          .split(DOCSTRING_DETAILS)[0]
          .slice(0, MAX_REQUIREMENT_LENGTH)
          .toWellFormed()
          .trim(),
      documented: !asked,
      heading: isAbove
        ? Array.from({ length: above.lastLine - above.firstLine + 1 }, (_, at) => document.text(above.firstLine + at))
        : [],
      inStub: true,
      line: passed ? entry.lastLine : stub.lastLine,
      margin,
    };
  }
  if (!requirement) return null;
  const last = Math.max(comment?.lastLine ?? line, entry?.lastLine ?? 0);
  const model = comment?.alone ? comment.lastLine : wish.line > last ? wish.line : (entry?.line ?? line);
  return {
    requirement,
    documented: false,
    heading: [],
    inStub: false,
    line: last,
    margin: leadingSpace(document.text(model)),
  };
}

/** A function that has no body but a docstring and placeholders. */
export function stubOf(
  { writing }: RichLanguage,
  outline: Entry[],
  header: Entry | null | undefined,
): { header: Entry; docstring: string; lastLine: number; placeholders: Entry[] } | null {
  if (header?.offer?.kind !== 'function' || !writing.endsHeader(header.text)) return null;
  const own = outline.filter(({ parent }) => parent === header);
  // An import may stand above the docstring.
  const body = own.filter(
    ({ offer }, index) => offer?.kind !== 'import' || index > 0 || writing.docstringIn(own[1]?.text ?? '') === null,
  );
  const docstring = body.length ? writing.docstringIn(body[0].text) : null;
  const placeholders = body.slice(Number(docstring !== null));
  if (!placeholders.every(({ text }) => writing.isPlaceholder(text))) return null;
  return {
    header,
    docstring: docstring ?? '',
    lastLine: (docstring === null ? header : body[0]).lastLine,
    placeholders,
  };
}
