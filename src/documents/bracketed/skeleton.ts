/** A document without some of its statements. What is left has the same brackets open, and parses as it did. */
import type { Document } from '../document';

/** Whole statements on lines of their own, from `first` up to `end`. */
export interface Run {
  first: number;
  end: number;
  nesting: number;
}

/** The numbers of the lines from `from` up to `to` that stay. A run that is kept may lose those within it. */
export function skeleton(document: Document, from: number, to: number, keeps: (run: Run) => boolean): number[] {
  const lines: number[] = [];
  for (let line = from; line < to;) {
    const run = runAt(document, line, to);
    if (run && !keeps(run)) line = run.end;
    else lines.push(line++);
  }
  return lines;
}

function runAt(document: Document, first: number, to: number): Run | null {
  const { edge } = document.result(first);
  if (edge?.kind !== 'starts') return null;
  for (let end = first + 1; end <= to && end < document.lineCount; end++) {
    const next = document.result(end).edge;
    if (next && next.nesting <= edge.nesting)
      return next.nesting === edge.nesting ? { first, end, nesting: edge.nesting } : null;
  }
  return null;
}
