/** Where the code for a requirement goes, and which form fits there. */
import type { Document } from '../automaton/document';
import { StopGate, type Edit, type Joining } from '../automaton/gate';
import { siteAt, type Cursor } from '../automaton/site';
import { isBlank } from '../automaton/text';
import { indentAt } from '../completion/context';
import type { RichLanguage } from '../language/registry';
import { isDefinition, lineage, outlineOf, parentAt, type Entry } from './outline';
import type { Form } from './request';
import { requirementAt, stubOf, type Asked, type Asking } from './requirement';

export interface Wish extends Asking {
  /** The indentation for a file that shows none of its own. */
  indent?: string;
  version: number;
}

export interface Place extends Pick<Asked, 'requirement' | 'documented' | 'heading'> {
  form: Form;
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

const EMPTY_BLOCK = /(?<=\{)\s*\};?\s*$/;

export type Refusal = 'no-requirement' | 'no-place';

export function placeAt(language: RichLanguage, document: Document, wish: Wish): Place | Refusal {
  const outline = outlineOf(document, language.writing);
  const asked = requirementAt(language, document, outline, wish);
  if (!asked) return 'no-requirement';
  const { requirement, documented, heading } = asked;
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
  const joining = (margin: string, closing = ''): Joining =>
    gate.judge(editAt(cursor, margin + language.placeholders[0] + closing));
  const room = { wanted: asked.margin, deeper, previous, isLast: !next, joining };
  const fitting = automaton.tables.indentation ? indentedFit(room) : bracketedFit(room, gate);
  if (!fitting) return 'no-place';

  const { margin, closing } = fitting;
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

/** `deeper` is the margin of a block under `previous`, and `joining` tries a statement at the place. */
interface Room {
  wanted: string;
  deeper: string;
  previous: Entry | undefined;
  isLast: boolean;
  joining: (margin: string, closing?: string) => Joining;
}

type Fit = Pick<Place, 'margin' | 'closing'>;

function indentedFit({ wanted, deeper, previous, joining }: Room): Fit | null {
  const outer = lineage(previous).map(({ margin }) => margin);
  const margins = [wanted, deeper, ...outer.reverse()];
  const joinings = margins.map((margin) => joining(margin));
  const margin = margins[joinings.indexOf('whole')] ?? margins[joinings.indexOf('unfinished')];
  return margin === undefined ? null : { margin, closing: '' };
}

/** Any margin parses here, so it is chosen by the look of it. */
function bracketedFit({ wanted, deeper, previous, isLast, joining }: Room, { writer, site }: StopGate): Fit | null {
  const { automaton } = writer;
  const atLineEnd = automaton.feed(site.configuration, '\n');
  if (!automaton.betweenStatements(atLineEnd)) return null;
  const opened = previous && automaton.expectsBlock(atLineEnd);
  const margin = opened && wanted.length <= previous.margin.length ? deeper : wanted;
  const closing = site.rest ? `\n${previous!.margin}` : '';
  const plain = joining(margin, closing);
  const closer = `\n${parentAt(previous, margin)?.margin ?? ''}}`;
  if (isLast && plain !== 'whole' && joining(margin, closer) === 'whole') return { margin, closing: closer };
  return plain === 'broken' ? null : { margin, closing };
}

/** The edit at a place's cursor that puts whole lines there. */
export function editAt({ head }: Cursor, code: string): Edit {
  return { text: isBlank(head) && code.startsWith(head) ? code.slice(head.length) : `\n${code}`, replace: 0 };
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
