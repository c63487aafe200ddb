/** Where the code for a requirement goes, and which form fits there. */
import type { Document } from '../documents/document';
import { indentAt } from '../documents/indentation';
import {
  isDefinition,
  lineage,
  opensWithPrologue,
  outlineOf,
  parentAt,
  startsAtBoundary,
  type Entry,
} from '../documents/outline';
import { readerFor } from '../documents/readers';
import { siteAt, type Cursor } from '../documents/site';
import { StopGate, type Fit } from '../documents/stop-gate';
import type { RichLanguage } from '../languages/registry';
import { isBlank, leadingSpace } from '../syntax/text';
import { editAt } from './insertions';
import type { Form } from './request';
import { requirementAt, type Asked, type Asking } from './requirement';
import { stubOf, type Stub } from './stubs';

export interface PlaceOptions extends Asking {
  /** The indentation for a file that shows none of its own. */
  indent?: string;
  version: number;
}

export interface Place extends Pick<Asked, 'requirement' | 'documented' | 'heading'> {
  form: Form;
  /** The end of the line after which the code goes, or of the blank line on which it starts; or the start of a body on its header's line. */
  cursor: Cursor;
  /** What must follow the code, for the rest of the cursor's line or a missing closer to stand on a line of its own. */
  closing: string;
  gate: StopGate;
  margin: string;
  indent: string;
  outline: Entry[];
  /** The header under which the code stands. */
  parent: Entry | null;
  inClass: boolean;
  /** That header's function, if the code is its body. */
  stub: Stub | null;
}

export type Refusal = 'no-requirement' | 'no-place';

export function placeAt(language: RichLanguage, document: Document, options: PlaceOptions): Place | Refusal {
  const outline = outlineOf(document, language.writing);
  const asked = requirementAt(language, document, outline, options);
  if (!asked) return 'no-requirement';
  const { requirement, documented, heading } = asked;
  const inline = asked.stub?.inline ? asked.stub : null;
  const { line, wanted } = inline
    ? { line: inline.inline!.at.line, wanted: asked.margin }
    : lineFor(language, document, outline, asked, options);
  const indent = indentAt(document, { line, linePrefix: wanted, lineSuffix: '' }, options.indent);
  const cursor = inline
    ? inlineCursor(document, inline, indent)
    : { line, linePrefix: document.text(line), lineSuffix: '' };
  const gate = new StopGate(readerFor(language), siteAt(document, cursor), options.version);
  const previous = outline.findLast((entry) => entry.line <= line);

  const next = outline.find((entry) => entry.line > line);
  const deeper = previous && next?.parent === previous ? next.margin : (previous?.margin ?? '') + indent;
  // One semicolon may only end the statement above, as before an `else`. The second is a statement of its own.
  const filler = language.placeholders[0].repeat(language.automaton.tables.indentation ? 1 : 2);
  const fit = (margin: string, closing = ''): Fit => gate.judge(editAt(cursor, margin + filler + closing));
  const room = { wanted, deeper, previous, isLast: !next, fit };
  const fitting = inline
    ? inlineFit(room, gate)
    : language.automaton.tables.indentation
      ? indentedFit(room)
      : startsAtBoundary(document, line + 1) && bracketedFit(room, gate);
  if (!fitting) return 'no-place';

  const parent = parentAt(previous, fitting.margin);
  const own = inline ?? stubOf(language, document, outline, parent);
  // Code under a function of one line is not in it, whatever its margin.
  const stub = own?.inline && !inline ? null : own;
  const form = stub ? 'body' : formAt(language, outline, parent, line, requirement);
  const inClass = parent?.offer?.kind === 'class';
  return { form, requirement, documented, heading, cursor, ...fitting, gate, indent, outline, parent, inClass, stub };
}

/** The line at whose end the code goes, and the margin that the user would expect there. */
function lineFor(
  { writing, automaton }: RichLanguage,
  document: Document,
  outline: Entry[],
  asked: Asked,
  options: PlaceOptions,
): { line: number; wanted: string } {
  let { line, margin: wanted } = asked;
  // A docstring or a directive is one only while no code stands before it.
  let next = outline.findLastIndex((entry) => entry.line <= line) + 1;
  const previous = outline[next - 1];
  const isFirst =
    !previous ||
    automaton.expectsBlock(document.checkpoint(previous.lastLine + 1).parserState) ||
    opensWithPrologue(writing, previous);
  for (; isFirst && outline[next] && opensWithPrologue(writing, outline[next]); next++)
    [line, wanted] = [outline[next].lastLine, outline[next].margin];
  // A blank line under the comment, on which the cursor waits, takes the code's first line.
  const isWaiting =
    options.line > line &&
    isBlank(document.text(options.line)) &&
    !outline.some((entry) => entry.line > line && entry.line < options.line);
  return { line: isWaiting ? options.line : line, wanted };
}

/** The white space before the body becomes part of its margin, or else stays on the header's line. */
function inlineCursor(document: Document, { header, inline }: Stub, indent: string): Cursor {
  const { line, column } = inline!.at;
  const text = document.text(line);
  const gap = leadingSpace(text.slice(column));
  const split = column + ((header.margin + indent).endsWith(gap) ? 0 : gap.length);
  return { line, linePrefix: text.slice(0, split), lineSuffix: text.slice(split) };
}

/** `deeper` is the margin of a block under `previous`, and `fit` tries a statement at the place. */
interface Room {
  wanted: string;
  deeper: string;
  previous: Entry | undefined;
  isLast: boolean;
  fit: (margin: string, closing?: string) => Fit;
}

type Layout = Pick<Place, 'margin' | 'closing'>;

function inlineFit({ deeper, previous, fit }: Room, { grammarConstraint, site }: StopGate): Layout | null {
  const isCloser = grammarConstraint.automaton.tables.surface.closers.includes(site.lineSuffix.trim()[0]);
  const next = isCloser ? previous!.margin : deeper;
  const closing = `\n${next.slice(0, Math.max(0, next.length - leadingSpace(site.lineSuffix).length))}`;
  return fit(deeper, closing) === 'broken' ? null : { margin: deeper, closing };
}

function indentedFit({ wanted, deeper, previous, fit }: Room): Layout | null {
  const outer = lineage(previous).map(({ margin }) => margin);
  const margins = [wanted, deeper, ...outer.reverse()];
  const joinings = margins.map((margin) => fit(margin));
  const margin = margins[joinings.indexOf('whole')] ?? margins[joinings.indexOf('unfinished')];
  return margin === undefined ? null : { margin, closing: '' };
}

/** Any margin parses here, so it is chosen by the look of it. */
function bracketedFit(
  { wanted, deeper, previous, isLast, fit }: Room,
  { grammarConstraint, site }: StopGate,
): Layout | null {
  const { automaton } = grammarConstraint;
  const atLineEnd = automaton.feed(site.parserState, '\n');
  if (!automaton.betweenStatements(atLineEnd)) return null;
  const opened = previous && automaton.expectsBlock(atLineEnd);
  const margin = opened && wanted.length <= previous.margin.length ? deeper : wanted;
  const plain = fit(margin);
  const closer = `\n${parentAt(previous, margin)?.margin ?? ''}}`;
  if (isLast && plain !== 'whole' && fit(margin, closer) === 'whole') return { margin, closing: closer };
  return plain === 'broken' ? null : { margin, closing: '' };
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
    !opensWithPrologue(writing, last) &&
    (!last.offer || (last.offer.kind === 'variable' && !last.offer.names.every(isConstant)));
  return isScript || variables.some((name) => !isConstant(name) && words.has(name)) ? 'statements' : 'definition';
}
