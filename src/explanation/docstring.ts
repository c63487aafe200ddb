/** The edit that writes a function's summary into its documentation, and keeps the file valid. */
import wrap from 'word-wrap';
import type { Explanation } from '../analysis/explanation';
import { LICENCE, isCommentLine } from '../documents/comments';
import type { Document, Position } from '../documents/document';
import { indentAt } from '../documents/indentation';
import { positionAfter, type RichDocument } from '../documents/open-document';
import { outlineOf } from '../documents/outline';
import { siteAt } from '../documents/site';
import { startsStatement } from '../documents/statements';
import { StopGate } from '../documents/stop-gate';
import type { Writing } from '../languages/writing';
import { READ_ONLY } from '../syntax/grammar/tables';
import { isBlank, leadingSpace } from '../syntax/text';
import { withSummary } from './docstring-summary';

export interface DocstringEdit {
  from: Position;
  to: Position;
  text: string;
  /** The summary that it replaces, which the user must be shown first. */
  replaced: string | null;
}

/** The lines in which a function's documentation is or would be, from `first` to before `end`. */
interface Region {
  first: number;
  end: number;
  margin: string;
}

const WIDTH = 76;

/** Null if the function has no place for one, as when its body is on the line of its header. */
export function docstringEdit(open: RichDocument, explanation: Explanation, summaries: string[]): DocstringEdit | null {
  const { writing, documenting } = open.language;
  const region = writing.documentsAbove ? regionAbove(open, explanation) : regionWithin(open, explanation);
  if (!region) return null;
  const { first, end, margin } = region;
  const source = open
    .lines(first, end)
    .map((line) => `${line}\n`)
    .join('');
  const positionOf = (offset: number): Position => {
    const { line, column } = positionAfter(source.slice(0, offset));
    return { line: first + line, column };
  };
  const sentences = summaries
    .map((text) => text.replace(/^It (\p{Ll})/u, (_, letter: string) => letter.toUpperCase()))
    .join(' ');
  const summary = documenting.asProse(sentences.replace(/\s+/g, ' '));
  const wrapped = (text: string): string[] =>
    wrap(text, { width: Math.max(30, WIDTH - margin.length), indent: '' }).split(/ *\n/);

  const existing = documenting.docstringIn(source);
  if (existing === null) return null;
  // Line comments right above a function may be the file's licence header.
  const isLicence =
    typeof existing !== 'number' &&
    existing.lineMark?.startsWith('//') &&
    LICENCE.test(source.slice(existing.start, existing.end));
  const found = isLicence ? source.length : existing;
  if (typeof found !== 'number') {
    const { start, end, text, replaced } = withSummary(source, found, margin, summary, wrapped);
    // The old sentence may have held something that the rest depends on, such as a backslash at a line's end.
    const edited = source.slice(0, start) + text + source.slice(end);
    const after = documenting.docstringIn(edited);
    if (typeof after !== 'object' || after?.end !== found.end + edited.length - source.length) return null;
    return { from: positionOf(start), to: positionOf(end), text, replaced };
  }
  const lines = writing.docstringOf(wrapped(summary)).map((line) => margin + line);
  const { line } = positionOf(found);
  // The line may not exist, under a header at the end of the file.
  const at = line ? { line: line - 1, column: open.document.text(line - 1).length } : { line, column: 0 };
  return { from: at, to: at, text: line ? `\n${lines.join('\n')}` : `${lines.join('\n')}\n`, replaced: null };
}

function regionAbove({ document, language }: RichDocument, { line, span }: Explanation): Region | null {
  const end = firstLineOf(document, language.writing, line - 1);
  const [header] = outlineOf(document, language.writing, end, span.endLine);
  const code = [header?.text ?? '', document.text(line - 1).trim()];
  if (!code.some((text) => language.writing.symbolIn(text)?.kind === 'function')) return null;
  let first = end;
  while (first > 0 && (isCommentLine(document, first - 1) || isBlank(document.text(first - 1)))) first--;
  // The end of a comment that began after code.
  while (first < end && document.checkpoint(first).quote) first++;
  return document.checkpoint(end).quote ? null : { first, end, margin: leadingSpace(document.text(end)) };
}

/** That of the first decorator, for a function that has some. */
function firstLineOf(document: Document, writing: Writing, line: number): number {
  let start = line;
  while (start > 0 && !startsStatement(document, start)) start--;
  return writing.isDecorator(document.text(start).trimStart()) ? start : line;
}

function regionWithin({ document, language }: RichDocument, { line, span }: Explanation): Region | null {
  const [header, statement] = outlineOf(document, language.writing, line - 1, span.endLine);
  if (header?.symbol?.kind !== 'function' || header.line >= line) return null;
  const cursor = { line: header.lastLine, linePrefix: document.text(header.lastLine), lineSuffix: '' };
  const margin = statement?.margin ?? header.margin + indentAt(document, cursor);
  const text = `\n${margin}${language.writing.docstringOf(['Text.'])[0]}`;
  if (new StopGate(document.reader, siteAt(document, cursor), READ_ONLY).judge({ text, replace: 0 }) === 'broken')
    return null;
  return { first: header.lastLine + 1, end: Math.max(span.endLine, header.lastLine + 1), margin };
}
