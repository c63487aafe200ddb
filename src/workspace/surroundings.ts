/** A document as it would be after an edit, for a language's own checks. Each view is made when it is asked for. */
import type { Document } from '../automaton/document';
import { skeleton, type Run } from '../automaton/free/skeleton';
import type { Edit } from '../automaton/gate';
import type { Cursor } from '../automaton/site';
import { isBlank, leadingSpace } from '../automaton/text';
import { check } from '../automaton/verdict';
import { statementsAround } from '../completion/statements';
import type { Excerpt, LineChoice, Statement, Surroundings } from '../language/definition';
import type { OpenDocument } from './open-document';

/** A fault this near below the cursor may only be the document's misreading of the cursor's own statement. */
const MISREAD_LINES = 20;
const BODY_LINES = 400;

export function surroundingsOf(open: OpenDocument, cursor: Cursor, edit: Edit): Surroundings {
  let statements: Statement[] | undefined;
  return {
    statements: () =>
      (statements ??= open.preview(cursor, edit, (from, to) => statementsAround(open.document, from, to))),
    excerpt: (wants) => excerptAt(open.document, cursor, edit, wants),
    someLine: open.someLine,
  };
}

function excerptAt(document: Document, { line, head, rest }: Cursor, edit: Edit, wants?: LineChoice): Excerpt {
  const start = document.checkpoint(line);
  const { stack } = document.reader.readPart(start, head)[0] ?? start.configuration[0];
  const faults = document.faults();
  const isWanted = ({ first, end, nesting }: Run): boolean => {
    for (let at = first, inner = false; wants && at < end; at++) {
      const { edge } = document.result(at);
      if (edge) inner = edge.kind === 'starts' && edge.nesting > nesting;
      if (wants(document.text(at), stack.nesting - nesting, inner)) return true;
    }
    return false;
  };
  let body = line + 1;
  const margin = leadingSpace(head + edit.text).length;
  const isUnder = (text: string): boolean => isBlank(text) || leadingSpace(text).length > margin;
  while (body < Math.min(document.lineCount, line + BODY_LINES) && isUnder(document.text(body))) body++;
  const misread = faults.findLast((at) => at >= line && at <= body + MISREAD_LINES) ?? line;
  const keeps = (run: Run): boolean => {
    if (run.first > line && run.first <= misread) return true;
    const own = faults.filter((at) => run.first <= document.culpritOf(at) && document.culpritOf(at) < run.end);
    // The suggestion may go on with the statement before it, and a stray closer below may be its own.
    if (own.length === 0) return run.end === line || isWanted(run);
    return run.first > line && own.some((at) => document.fault(at) === 'misplaced');
  };
  const textOf = (from: number, to: number, kept = keeps): string =>
    skeleton(document, from, to, kept)
      .map((at) => `${document.readText(at)}\n`)
      .join('');
  const before = textOf(0, line) + head;
  const reached = `${before}${edit.text}${rest.slice(edit.replace)}\n${textOf(line + 1, body, () => true)}`;
  const text = reached + textOf(body, document.lineCount);
  let accepted: boolean | undefined;
  const parses = (): boolean => (accepted ??= check(document.reader.automaton, text).verdict === 'accepted');
  return { text, from: before.length, to: before.length + edit.text.length, reach: reached.length, parses };
}
