/** A document as it is once a proposal is accepted. */
import type { Target } from '../flow/unit';
import type { Place } from '../secot/place';
import { positionAfter, type RichDocument } from './open-document';
import type { Proposal } from './proposal';

/** Its text, and which of its lines are new. They count from 0. */
export function withProposal(
  open: RichDocument,
  { cursor, placeholders }: Place,
  { edit, imports, code }: Pick<Proposal, 'edit' | 'imports' | 'code'>,
): { text: string; first: number; last: number; imported: number[] } {
  const lines = open.lines();
  lines[cursor.line] = cursor.head + edit.text + cursor.rest;
  const imported: number[] = [];
  let added = 0;
  for (const { at, text } of imports) {
    imported.push(...text.split('\n').flatMap((part, index) => (part ? at.line + added + index : [])));
    added += positionAfter(text).line;
  }
  for (const { at, text } of imports.toReversed())
    lines[at.line] = lines[at.line].slice(0, at.column) + text + lines[at.line].slice(at.column);
  for (const { line } of placeholders.toReversed())
    lines.splice(line, 1, ...(line === cursor.line ? [edit.text.slice(1)] : []));
  const removed = placeholders.filter(({ line }) => line <= cursor.line).length;
  const first = cursor.line + added - removed + Number(edit.text.startsWith('\n'));
  return { text: lines.join('\n'), first, last: first + positionAfter(code).line, imported };
}

/** What is explained of new code: its function, or the statements themselves. */
export function targetOf({ form }: Place, { first, last }: { first: number; last: number }): Target {
  return { line: first + 1, endLine: form === 'statements' ? last + 1 : undefined };
}
