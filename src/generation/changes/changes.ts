/** The changes to a document that accepting generated code makes. */
import type { Document, Position } from '../../documents/document';
import type { RichDocument } from '../../documents/open-document';

/** Only a `removal` replaces any text: that around a placeholder, which it gives back without it. */
export interface Change {
  role: 'code' | 'helper' | 'import' | 'removal';
  from: Position;
  to: Position;
  text: string;
}

export function insertion(role: Change['role'], at: Position, text: string): Change {
  return { role, from: at, to: at, text };
}

export function endOf(document: Document, line: number): Position {
  return { line, column: document.text(line).length };
}

/** In the order of the text. Insertions at one position keep theirs. */
export function inOrder(changes: Change[]): Change[] {
  const compare = (a: Position, b: Position): number => a.line - b.line || a.column - b.column;
  return changes.toSorted((a, b) => compare(a.from, b.from) || compare(a.to, b.to));
}

/** A copy of the document with `changes`, which are in order. `made` has each of them with its range in the copy. */
export function withChanges(open: RichDocument, changes: Change[]): { changed: RichDocument; made: Change[] } {
  const changed = open.copy();
  const made: Change[] = [];
  const moved = ({ line, column }: Position): Position => {
    const [old, now] = [changes[made.length - 1]?.to, made.at(-1)?.to];
    if (!now) return { line, column };
    return { line: line + now.line - old.line, column: line === old.line ? column + now.column - old.column : column };
  };
  for (const change of changes) {
    const from = moved(change.from);
    changed.document.edit(from, moved(change.to), change.text);
    const lines = change.text.split('\n');
    const column = lines.at(-1)!.length + (lines.length > 1 ? 0 : from.column);
    made.push({ ...change, from, to: { line: from.line + lines.length - 1, column } });
  }
  return { changed, made };
}

/** The first and the last line on which a change that was made has more than white space. */
export function linesOf({ from, text }: Change): { first: number; last: number } {
  const lineAt = (offset: number): number => from.line + text.slice(0, offset).split('\n').length - 1;
  return { first: lineAt(text.length - text.trimStart().length), last: lineAt(text.trimEnd().length || text.length) };
}
