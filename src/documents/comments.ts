/** The comments that may hold a requirement. */
import type { RichLanguage } from '../languages/registry';
import { holdsCode, skim } from '../syntax/skim';
import { isBlank } from '../syntax/text';
import type { Document } from './document';

export interface Comment {
  /** Without its marks. */
  text: string;
  firstLine: number;
  lastLine: number;
  alone: boolean;
}

/** The words by which a licence header is known. */
export const LICENCE =
  /copyright\s+(\(c\)|\d|\p{Lu})|©|SPDX-|@licen[sc]e|licen[sc]ed under|under the .*licen[sc]e|rights reserved/iu;

/** Whether a line holds nothing but a comment, or a part of one. */
export function isCommentLine(document: Document, line: number): boolean {
  if (!(line >= 0 && line < document.lineCount)) return false;
  const { automaton } = document.reader;
  const { quote, parserState } = document.checkpoint(line);
  const text = document.text(line);
  if (line === 0 && text.startsWith('#!')) return true;
  if (!quote) return !isBlank(text) && !holdsCode(automaton.tables.surface, text);
  const { blockComment } = automaton.tables.surface;
  return (
    blockComment !== null &&
    automaton.inComment(parserState) &&
    !holdsCode(automaton.tables.surface, blockComment[0] + text)
  );
}

/** The comment on a line. If it stands alone, with those on the lines next to it. */
export function commentAt(language: RichLanguage, document: Document, line: number): Comment | null {
  const alone = isCommentLine(document, line);
  const commentOn = (at: number): string => {
    const text = document.text(at);
    if (alone) return text.trim();
    const { surface } = language.automaton.tables;
    const comment = text.slice(skim(surface, text, document.checkpoint(at).quote).codeEnd);
    const [start, end] = surface.blockComment ?? ['\n', ''];
    return comment.startsWith(start) ? comment.split(end)[0] : comment;
  };
  let [firstLine, lastLine] = [line, line];
  while (alone && isCommentLine(document, firstLine - 1)) firstLine--;
  while (alone && isCommentLine(document, lastLine + 1) && !isForNextStatement(language, document, lastLine + 1))
    lastLine++;
  const lines = Array.from({ length: lastLine - firstLine + 1 }, (_, index) => commentOn(firstLine + index));
  const text = withoutMarks(
    language,
    lines.filter((one, index) => !language.writing.toolScopeOf(one, firstLine + index)).join('\n'),
  );
  return /\p{L}/u.test(text) ? { text, firstLine, lastLine, alone } : null;
}

/** Whether a line of a comment begins what belongs to the statement below: a tool's directive, or its documentation. */
function isForNextStatement({ writing }: RichLanguage, document: Document, line: number): boolean {
  if (document.checkpoint(line).quote) return false;
  const text = document.text(line).trim();
  const [docMark] = writing.docstringOf(['', ''])[0].split(' ');
  const begins = docMark !== document.reader.automaton.tables.surface.lineComment && text.startsWith(docMark);
  const goesOn =
    docMark.startsWith('//') &&
    document
      .text(line - 1)
      .trim()
      .startsWith(docMark);
  return writing.toolScopeOf(text, line) === 'next-line' || (writing.documentsAbove && begins && !goesOn);
}

/** The first line, from `line` on, that is more than white space and a comment. */
export function nextCodeLine(document: Document, line: number): number | null {
  while (line < document.lineCount && (isBlank(document.text(line)) || isCommentLine(document, line))) line++;
  return line < document.lineCount ? line : null;
}

/**
 * The line before which something new can go above `line`, and leave it its comments. A shebang, a licence header and
 * what tells a tool about the whole file stay first.
 */
export function lineAboveComments({ writing }: RichLanguage, document: Document, line: number): number {
  const isAtTop = (nextCodeLine(document, 0) ?? Infinity) >= line;
  for (let end = line; ;) {
    let start = end - 1;
    if (!isCommentLine(document, start)) return end;
    while (document.checkpoint(start).quote) start--;
    if (!isCommentLine(document, start)) return end;
    for (let at = start; isAtTop && at < end; at++) {
      const text = document.text(at).trim();
      if (LICENCE.test(text) || writing.toolScopeOf(text, at) === 'file') return end;
    }
    end = start;
  }
}

/** The comment that stands right above a line. */
export function commentAbove(language: RichLanguage, document: Document, line: number): Comment | null {
  return isCommentLine(document, line - 1) ? commentAt(language, document, line - 1) : null;
}

export function withoutMarks({ writing }: RichLanguage, text: string): string {
  return writing
    .commentText(text)
    .replace(/^TODO\b:?/, '')
    .trim();
}
