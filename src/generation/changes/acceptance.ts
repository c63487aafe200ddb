/** A document as it is once a proposal is accepted. */
import type { Target } from '../../analysis/unit';
import { positionAfter, type RichDocument } from '../../documents/open-document';
import type { Place } from '../place/place';
import type { Proposal } from '../proposal/proposal';
import { linesOf, withChanges } from './changes';

export interface Accepted {
  text: string;
  /** The lines of the code at the place, and those of its imports and helpers. They count from 0. */
  first: number;
  last: number;
  added: number[];
  /** What is explained of the code: its function, or the statements themselves. */
  target: Target;
}

export function withProposal(
  open: RichDocument,
  place: Place,
  { changes, code }: Pick<Proposal, 'changes' | 'code'>,
): Accepted {
  const { changed, made } = withChanges(open, changes);
  const { first } = linesOf(made.find(({ role }) => role === 'code')!);
  const last = first + positionAfter(code.trim()).line;
  const added = made
    .filter(({ role }) => role === 'import' || role === 'helper')
    .map(linesOf)
    .flatMap((lines) => Array.from({ length: lines.last - lines.first + 1 }, (_, index) => lines.first + index));
  // Constants and comments may come before a new definition.
  const statements = place.form === 'definition' ? open.language.writing.treeOf(code, place.inClass)?.statements : [];
  const body = statements?.find(({ kind }) => kind === 'function' || kind === 'class')?.blocks[0];
  const line = first + 1 + positionAfter(code.slice(0, body?.from ?? 0)).line;
  const target = { line, endLine: place.form === 'statements' ? last + 1 : undefined };
  return { text: changed.lines().join('\n'), first, last, added, target };
}
