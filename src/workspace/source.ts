/** A document as the analyst takes it: its text, and the statements that the automaton rejects. */
import type { Document } from '../automaton/document';
import { marginOf } from '../automaton/layout';
import { startsStatement, statementLines } from '../completion/statements';
import type { BrokenStatement, Source } from '../flow/source-file';
import type { OpenDocument } from './open-document';

export function sourceOf(open: OpenDocument): Source {
  return { text: open.lines().join('\n'), broken: open.document.isCleanFrom(0) ? [] : brokenStatements(open.document) };
}

function brokenStatements(document: Document): BrokenStatement[] {
  const { reader } = document;
  const starts = Array.from({ length: document.lineCount }, (_, line) => line).filter((line) =>
    startsStatement(document, line),
  );
  return starts.flatMap((line, index) => {
    const next = starts.at(index + 1);
    const end = Math.min(line + statementLines(document, line).length, next ?? Infinity);
    const { configuration, skipping } = document.checkpoint(end);
    const isBroken = (at: number): boolean =>
      document.fault(at) === 'syntax' &&
      reader.readPart(document.checkpoint(at), `${document.text(at)}\n`).length === 0;
    const lines = Array.from({ length: end - line }, (_, offset) => line + offset);
    if (!skipping && reader.automaton.betweenStatements(configuration) && !lines.some(isBroken)) return [];
    const opensBlock =
      next !== undefined && marginOf(document.text(next)).columns > marginOf(document.text(line)).columns;
    return { line: line + 1, endLine: end, opensBlock };
  });
}
