/** A document as it would be after an edit, for a language's own checks. Each view is made when it is asked for. */
import type { EditedView, Excerpt, LineChoice, Statement } from '../languages/definition';
import { isBlank, leadingSpace } from '../syntax/text';
import { skeleton, type Run } from './bracketed/skeleton';
import type { Document, Position } from './document';
import type { OpenDocument } from './open-document';
import type { Cursor } from './site';
import { statementsAround } from './statements';
import type { Edit } from './stop-gate';

const BODY_LINES = 400;

export function editedView(open: OpenDocument, cursor: Cursor, edit: Edit): EditedView {
  const statements = new Map<unknown, Statement[]>();
  let applied: ReturnType<OpenDocument['withEdit']> | undefined;
  let original: EditedView | undefined;
  const apply = (): ReturnType<OpenDocument['withEdit']> => (applied ??= open.withEdit(cursor, edit));
  return {
    written: edit.text,
    line: { number: cursor.line, text: cursor.linePrefix + edit.text + cursor.lineSuffix.slice(edit.replace) },
    statements(opensScope) {
      if (!statements.has(opensScope)) {
        const { edited, from, to } = apply();
        statements.set(opensScope, statementsAround(edited.document, from, to, opensScope));
      }
      return statements.get(opensScope)!;
    },
    excerpt(wants) {
      const { edited, from, to } = apply();
      return excerptOf(edited.document, from, to, edit.text, wants);
    },
    someLine: open.someLine,
    original: () => (original ??= editedView(open, cursor, { text: '', replace: 0 })),
  };
}

/** `document` has the edit in it, so the lines below are read as they will be. */
function excerptOf(document: Document, from: Position, to: Position, written: string, wants?: LineChoice): Excerpt {
  const start = document.checkpoint(from.line);
  const { automaton } = document.reader;
  const linePrefix = document.text(from.line).slice(0, from.column);
  const atCursor = document.reader.readPart(start, linePrefix);
  const lowest = automaton.leastNesting(atCursor.length ? atCursor : start.parserState, written);
  const faults = document.faults();
  const isWanted = ({ first, end, nesting }: Run): boolean => {
    for (let at = first, inner = false; wants && at < end; at++) {
      const { edge } = document.result(at);
      if (edge) inner = edge.kind === 'starts' && edge.nesting > nesting;
      if (wants(document.text(at), lowest - nesting, inner)) return true;
    }
    return false;
  };
  const next = to.line + 1;
  const bodyLimit = Math.min(document.lineCount, to.line + BODY_LINES);
  const margin = leadingSpace(linePrefix + written).length;
  const isUnder = (text: string): boolean => isBlank(text) || leadingSpace(text).length > margin;
  let body = next;
  while (body < bodyLimit && isUnder(document.text(body))) body++;
  // The next statement is kept too, since the suggestion may decorate it.
  while (body < bodyLimit && !document.result(body++).edge);
  const keeps = (run: Run): boolean => {
    const own = faults.filter((at) => run.first <= document.culpritOf(at) && document.culpritOf(at) < run.end);
    const isBelow = run.first >= next;
    // The suggestion may go on with the statement before it, and a stray closer below may be its own.
    if (own.length === 0) return run.end === from.line || (isBelow && run.first < body) || isWanted(run);
    // A definition claims its name, though its body has an error.
    const hasWholeHeader = own.every((at) => document.culpritOf(at) > run.first);
    if (hasWholeHeader && isWanted({ ...run, end: run.first + 1 })) return true;
    return isBelow && own.some((at) => document.fault(at) === 'misplaced');
  };
  const textOf = (lines: number[]): string => lines.map((at) => `${document.text(at)}\n`).join('');
  const before = textOf(skeleton(document, 0, from.line, keeps)) + linePrefix;
  const below = skeleton(document, next, document.lineCount, keeps);
  const gap = below.findIndex((at, index) => at !== next + index);
  const [near, far] = gap < 0 ? [below, []] : [below.slice(0, gap), below.slice(gap)];
  const reached = `${before}${written}${document.text(to.line).slice(to.column)}\n${textOf(near)}`;
  const text = reached + textOf(far);
  let accepted: boolean | undefined;
  return {
    text,
    from: before.length,
    to: before.length + written.length,
    reach: reached.length,
    parses: () => (accepted ??= automaton.accepts(automaton.readOn(automaton.start, text))),
    mayStart: (other) => automaton.readOn(automaton.start, other).length > 0,
  };
}
