/** The comments that may hold a requirement. */
import type { Document } from '../automaton/document';
import { holdsCode, skim } from '../automaton/skim';
import { isBlank } from '../automaton/text';
import type { RichLanguage } from '../language/registry';

export interface Comment {
  /** Without its marks. */
  text: string;
  firstLine: number;
  lastLine: number;
  alone: boolean;
}

const FOR_TOOLS = /^#!|coding[:=]|^#\s*(noqa|type:|pragma|pylint:)|^\W+(eslint-|@ts-|prettier-ignore)/;

/** Whether a line holds nothing but a comment, or a part of one. */
export function isCommentLine(document: Document, line: number): boolean {
  if (line < 0 || line >= document.lineCount) return false;
  const { automaton } = document.reader;
  const { quote, configuration } = document.checkpoint(line);
  const text = document.text(line);
  if (!quote) return !isBlank(text) && !holdsCode(automaton.tables.surface, text);
  const { blockComment } = automaton.tables.surface;
  return (
    blockComment !== null &&
    automaton.inComment(configuration) &&
    !holdsCode(automaton.tables.surface, blockComment[0] + text)
  );
}

/** The comment on a line. If it stands alone, with those on the lines next to it. */
export function commentAt(language: RichLanguage, document: Document, line: number): Comment | null {
  const alone = isCommentLine(document, line);
  const commentOn = (at: number): string => {
    const text = document.text(at);
    return alone
      ? text.trim()
      : text.slice(skim(language.reader.automaton.tables.surface, text, document.checkpoint(at).quote).codeEnd);
  };
  let [firstLine, lastLine] = [line, line];
  while (alone && isCommentLine(document, firstLine - 1)) firstLine--;
  while (alone && isCommentLine(document, lastLine + 1)) lastLine++;
  const lines = Array.from({ length: lastLine - firstLine + 1 }, (_, index) => commentOn(firstLine + index));
  const text = withoutMarks(language, lines.filter((one) => !FOR_TOOLS.test(one)).join('\n'));
  return /\p{L}/u.test(text) ? { text, firstLine, lastLine, alone } : null;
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
