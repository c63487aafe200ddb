/** Whether the text above the cursor asks for code, which is then offered however unsure. Only prose does. */
import type { CursorContext } from '../documents/cursor-context';
import { enclosingStatements, followsDocstring } from '../documents/statements';
import { startsClause } from '../syntax/skim';
import { isBlank, leadingSpace } from '../syntax/text';

/** A note to a tool or to a reader. */
const NOTE =
  /^([\w-]+:|\S+[- ](ignore|disable|enable)[- ]|(copyright|licen[cs]e|pragma|(end)?region|no(qa|sec|lint|inspection|sonar))\b)/i;

export function isInvited(context: CursorContext): boolean {
  const { line, linePrefix, lineSuffix } = context;
  return isBlank(linePrefix + lineSuffix) && (followsProse(context, line) || isInDocumentedStub(context));
}

/** Whether the line above is a comment of a few words. */
function followsProse(context: CursorContext, line: number): boolean {
  const {
    language,
    snapshot: { document },
  } = context;
  const { lineComment } = language.automaton.tables.surface;
  const above = line > 0 && !document.checkpoint(line).quote ? document.text(line - 1).trim() : '';
  const words = lineComment && above.startsWith(lineComment) ? above.slice(lineComment.length).trim() : '';
  if (NOTE.test(words) || language.writing?.toolScopeOf(above, line - 1)) return false;
  return /^\p{Lo}{4}/u.test(words) || (/^\p{L}\S*\s+\S/u.test(words) && !isCode(context, words));
}

/** Code that was commented out may be a part of a statement. */
function isCode({ language: { automaton }, parserState }: CursorContext, words: string): boolean {
  const hasMarks = /[=([{]|:$/.test(words);
  if (/[;{([]$/.test(words) || (hasMarks && startsClause(automaton.tables.surface, words))) return true;
  return [automaton.start, parserState].some((from) => {
    const after = automaton.readOn(from, `${words}\n`);
    return after.length > 0 && (hasMarks || automaton.betweenStatements(after));
  });
}

/** Whether the cursor is in the empty body of a function whose documentation says what it should do. */
function isInDocumentedStub(context: CursorContext): boolean {
  const {
    language: { writing, automaton },
    snapshot: { document },
    line,
    inEmptyBody,
  } = context;
  if (!inEmptyBody || !writing) return false;
  const isOutside = (at: number): boolean => leadingSpace(document.text(at)) < document.text(line);
  const header = enclosingStatements(document, line).findLast(isOutside);
  if (header === undefined || writing.symbolIn(document.text(header).trim())?.kind !== 'function') return false;
  if (!writing.documentsAbove) return followsDocstring(document, line);
  const above = header > 0 ? document.text(header - 1).trimEnd() : '';
  return followsProse(context, header) || above.endsWith(automaton.tables.surface.blockComment?.[1] ?? '\n');
}
