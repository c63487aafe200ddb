/** A document as it would be after an edit, for a language's own checks. Each view is made when it is asked for. */
import type { EditedView, Excerpt, LineChoice, Statement } from '../languages/definition';
import { isBlank, leadingSpace } from '../syntax/text';
import { skeleton, type Run } from './bracketed/skeleton';
import type { Document } from './document';
import type { OpenDocument } from './open-document';
import type { Cursor } from './site';
import { statementsAround } from './statements';
import type { Edit } from './stop-gate';

/** A fault this near below the cursor may only be the document's misreading of the cursor's own statement. */
const MISREAD_LINES = 20;
const BODY_LINES = 400;

export function editedView(open: OpenDocument, cursor: Cursor, edit: Edit): EditedView {
  const statements = new Map<unknown, Statement[]>();
  let applied: ReturnType<OpenDocument['withEdit']> | undefined;
  let original: EditedView | undefined;
  return {
    written: edit.text,
    line: { number: cursor.line, text: cursor.linePrefix + edit.text + cursor.lineSuffix.slice(edit.replace) },
    statements(opensScope) {
      if (!statements.has(opensScope)) {
        const { edited, from, to } = (applied ??= open.withEdit(cursor, edit));
        statements.set(opensScope, statementsAround(edited.document, from, to, opensScope));
      }
      return statements.get(opensScope)!;
    },
    excerpt: (wants) => excerptAt(open.document, cursor, edit, wants),
    someLine: open.someLine,
    original: () => (original ??= editedView(open, cursor, { text: '', replace: 0 })),
  };
}

function excerptAt(
  document: Document,
  { line, linePrefix, lineSuffix }: Cursor,
  edit: Edit,
  wants?: LineChoice,
): Excerpt {
  const start = document.checkpoint(line);
  const { automaton } = document.reader;
  const atCursor = document.reader.readPart(start, linePrefix);
  const lowest = automaton.leastNesting(atCursor.length ? atCursor : start.parserState, edit.text);
  const faults = document.faults();
  // A broken line may have moved all that is below it to another nesting.
  const isAstray = faults.includes(line) && faults.at(-1)! > line;
  const isWanted = ({ first, end, nesting }: Run): boolean => {
    for (let at = first, inner = false; wants && at < end; at++) {
      const { edge } = document.result(at);
      if (edge) inner = edge.kind === 'starts' && edge.nesting > nesting;
      if (wants(document.text(at), isAstray ? 0 : lowest - nesting, inner)) return true;
    }
    return false;
  };
  let body = line + 1;
  const margin = leadingSpace(linePrefix + edit.text).length;
  const isUnder = (text: string): boolean => isBlank(text) || leadingSpace(text).length > margin;
  while (body < Math.min(document.lineCount, line + BODY_LINES) && isUnder(document.text(body))) body++;
  // The next statement is kept too, since the suggestion may decorate it.
  while (body < Math.min(document.lineCount, line + BODY_LINES) && !document.result(body++).edge);
  const keeps = (run: Run, misread: number): boolean => {
    if (run.first > line && run.first <= misread) return true;
    const own = faults.filter((at) => run.first <= document.culpritOf(at) && document.culpritOf(at) < run.end);
    // The suggestion may go on with the statement before it, and a stray closer below may be its own.
    if (own.length === 0) return run.end === line || (run.first > line && run.first < body) || isWanted(run);
    // A definition claims its name, though its body has an error.
    const hasWholeHeader = own.every((at) => document.culpritOf(at) > run.first);
    if (hasWholeHeader && isWanted({ ...run, end: run.first + 1 })) return true;
    return run.first > line && own.some((at) => document.fault(at) === 'misplaced');
  };
  const textOf = (lines: number[]): string => lines.map((at) => `${document.text(at)}\n`).join('');
  /** With `joined`, the statement just above is kept, though it has faults. */
  const textBefore = (joined: boolean): string =>
    textOf(skeleton(document, 0, line, (run) => (joined && run.end === line) || keeps(run, -1))) + linePrefix;
  /** The lines down to `misread` are kept, though they have faults. */
  const excerptTo = (before: string, misread: number): Excerpt => {
    const below = skeleton(document, line + 1, document.lineCount, (run) => keeps(run, misread));
    const gap = below.findIndex((at, index) => at !== line + 1 + index);
    const [near, far] = gap < 0 ? [below, []] : [below.slice(0, gap), below.slice(gap)];
    const reached = `${before}${edit.text}${lineSuffix.slice(edit.replace)}\n${textOf(near)}`;
    const text = reached + textOf(far);
    let accepted: boolean | undefined;
    const parses = (): boolean => (accepted ??= automaton.accepts(automaton.readOn(automaton.start, text)));
    const mayStart = (other: string): boolean => automaton.readOn(automaton.start, other).length > 0;
    return { text, from: before.length, to: before.length + edit.text.length, reach: reached.length, parses, mayStart };
  };
  const misread = faults.findLast((at) => at > line && at <= body + MISREAD_LINES);
  // The unfinished line may have been blamed on the statement that it belongs to.
  const whole =
    faults.some((at) => at >= line && document.culpritOf(at) < line) && excerptTo(textBefore(true), misread ?? -1);
  if (whole && whole.parses()) return whole;
  const before = textBefore(false);
  const excerpt = excerptTo(before, misread ?? -1);
  if (misread === undefined || excerpt.parses()) return excerpt;
  // Then those faults are real, and would hide the suggestion's own errors.
  const mended = excerptTo(before, -1);
  return mended.parses() ? mended : excerpt;
}
