/** What is asked for at a cursor, where its code goes, and which form fits there. */
import type { Document } from '../automaton/document';
import { StopGate, type Edit, type Joining } from '../automaton/gate';
import { siteAt, type Cursor } from '../automaton/site';
import { isBlank, leadingSpace } from '../automaton/text';
import { indentAt } from '../completion/context';
import type { RichLanguage } from '../language/registry';
import { commentAbove, commentAt } from './comments';
import { isDefinition, lineage, outlineOf, parentAt, type Entry } from './outline';
import type { Form } from './request';

export interface Wish {
  /** The cursor's line, or the last of a selection. */
  line: number;
  /** A selection or a typed sentence, which stands in for a comment. */
  requirement?: string;
  /** The indentation for a file that shows none of its own. */
  indent?: string;
  version: number;
}

export interface Place {
  form: Form;
  requirement: string;
  /** Whether the requirement is the function's docstring. */
  documented: boolean;
  /** The lines of that documentation, if it stands above the function. */
  heading: string[];
  /** The end of the line after which the code goes, or of the blank line on which it starts; or the inside of a `{}`. */
  cursor: Cursor;
  /** What must follow the code for its block to be closed on a line of its own. */
  closing: string;
  gate: StopGate;
  margin: string;
  indent: string;
  outline: Entry[];
  /** The header under which the code stands. */
  parent: Entry | null;
  /** The lines that only stand in for the body, and hold no comment. */
  placeholders: Entry[];
}

export const MAX_REQUIREMENT_LENGTH = 2000;

const EMPTY_BLOCK = /(?<=\{)\s*\};?\s*$/;

export type Refusal = 'no-requirement' | 'no-place';

/** Where examples and lists of parameters begin. The model sees those in the code. */
const DOCSTRING_DETAILS = /\n\s*(>>>|(for )?examples?\b|args:|parameters\b|returns:|:param|@\w)/i;

export function placeAt(language: RichLanguage, document: Document, wish: Wish): Place | Refusal {
  const outline = outlineOf(document, language.writing);
  const asked = requirementAt(language, document, outline, wish);
  if (!asked) return 'no-requirement';
  const { requirement, documented, heading = [] } = asked;
  let { line } = asked;
  // A blank line under the comment, on which the cursor waits, takes the code's first line.
  if (
    wish.line > line &&
    isBlank(document.text(wish.line)) &&
    !EMPTY_BLOCK.test(document.text(line)) &&
    !outline.some((entry) => entry.line > line && entry.line < wish.line)
  )
    line = wish.line;
  const { automaton } = language.reader;
  const rest = (asked.inStub && !automaton.tables.indentation && EMPTY_BLOCK.exec(document.text(line))?.[0]) || '';
  const cursor = { line, head: document.text(line).slice(0, rest ? -rest.length : undefined), rest };
  const gate = new StopGate(language.reader, siteAt(document, cursor), wish.version);
  const previous = outline.findLast((entry) => entry.line <= line);
  const indent = indentAt(document, { ...cursor, head: asked.margin }, wish.indent);

  const next = outline.find((entry) => entry.line > line);
  const deeper = previous && next?.parent === previous ? next.margin : (previous?.margin ?? '') + indent;
  const margins = [
    asked.margin,
    deeper,
    ...lineage(previous)
      .reverse()
      .map(({ margin }) => margin),
  ];
  const joining = (margin: string, closing = ''): Joining =>
    gate.judge(editAt(cursor, margin + language.placeholders[0] + closing));
  let closing = rest ? `\n${previous!.margin}` : '';
  if (!automaton.tables.indentation) {
    // Any margin parses here, so it is chosen by the look of it.
    const atLineEnd = automaton.feed(gate.site.configuration, '\n');
    if (!automaton.betweenStatements(atLineEnd)) return 'no-place';
    const opened = previous && automaton.expectsBlock(atLineEnd);
    margins.splice(0, margins.length, opened && asked.margin.length <= previous.margin.length ? deeper : asked.margin);
    const closer = `\n${parentAt(previous, margins[0])?.margin ?? ''}}`;
    if (!next && joining(margins[0], closing) !== 'whole' && joining(margins[0], closer) === 'whole') closing = closer;
  }
  const joinings = margins.map((margin) => joining(margin, closing));
  const margin = margins[joinings.indexOf('whole')] ?? margins[joinings.indexOf('unfinished')];
  if (margin === undefined) return 'no-place';

  const parent = parentAt(previous, margin);
  const placeholders = stubOf(language, outline, parent)?.placeholders;
  const form = placeholders ? 'body' : formAt(language, outline, parent, line, requirement);
  const { lineComment } = automaton.tables.surface;
  const bare = placeholders?.filter(({ text }) => !text.includes(lineComment)) ?? [];
  return {
    form,
    requirement,
    documented,
    heading,
    cursor,
    closing,
    gate,
    margin,
    indent,
    outline,
    parent,
    placeholders: bare,
  };
}

/** The edit at a place's cursor that puts whole lines there. */
export function editAt({ head }: Cursor, code: string): Edit {
  return { text: isBlank(head) && code.startsWith(head) ? code.slice(head.length) : `\n${code}`, replace: 0 };
}

/** With the line after which its code goes, and the margin that the user would expect for it. */
export function requirementAt(
  language: RichLanguage,
  document: Document,
  outline: Entry[],
  wish: Pick<Wish, 'line' | 'requirement'>,
): {
  requirement: string;
  documented: boolean;
  heading?: string[];
  inStub?: boolean;
  line: number;
  margin: string;
} | null {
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
  return { requirement, documented: false, line: last, margin: leadingSpace(document.text(model)) };
}

/** A function that has no body but a docstring and placeholders. */
function stubOf(
  { writing }: RichLanguage,
  outline: Entry[],
  header: Entry | null | undefined,
): { header: Entry; docstring: string; lastLine: number; placeholders: Entry[] } | null {
  if (header?.offer?.kind !== 'function' || !/(:|\{(\s*\};?)?)\s*((#|\/\/).*)?$/.test(header.text)) return null;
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

/** At the top level, a comment that goes on with a script asks for statements, and any other for a function. */
function formAt(
  { writing }: RichLanguage,
  outline: Entry[],
  parent: Entry | null,
  line: number,
  requirement: string,
): Form {
  if (parent) return parent.offer?.kind === 'class' ? 'definition' : 'statements';
  if (writing.openerFor(requirement)) return 'definition';
  if (/^import\b/i.test(requirement)) return 'statements';
  const above = outline.filter((entry) => entry.parent === null && entry.line <= line && !entry.goesOn);
  const isConstant = (name: string): boolean => name === name.toUpperCase() || name.startsWith('__');
  const variables = above.flatMap(({ offer }) => (offer?.kind === 'variable' ? offer.names : []));
  const words = new Set(requirement.toLowerCase().match(/\p{XID_Continue}+/gu));
  const last = above.at(-1);
  const isScript =
    last &&
    !isDefinition(last) &&
    writing.docstringIn(last.text) === null &&
    (!last.offer || (last.offer.kind === 'variable' && !last.offer.names.every(isConstant)));
  return isScript || variables.some((name) => !isConstant(name) && words.has(name)) ? 'statements' : 'definition';
}
