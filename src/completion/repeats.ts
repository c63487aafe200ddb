/** Finds suggested lines that only repeat a neighbour: a copy of the code below, or a loop. */
import type { Surface } from '../syntax/grammar/tables';
import { isBlank, leadingSpace } from '../syntax/text';
import { spellingOf } from './terminals';

const LINES_ABOVE = 8;
const LINES_BELOW = 3;

/** `above` and `below` run away from the line. */
export function repeatsNeighbour(surface: Surface, line: string, above: string[], below: string[]): boolean {
  const words = line.match(/[\p{L}\p{N}_]+/gu)?.length ?? 0;
  if (words === 0) return false;
  const spelling = spellingOf(surface, line);
  const same = (other: string): boolean =>
    leadingSpace(other) === leadingSpace(line) && spellingOf(surface, other) === spelling;
  // A line of one word, such as `else:`, rightly comes again and again.
  const near = (lines: string[], count: number): string[] => siblings(line, lines).slice(0, words > 1 ? count : 1);
  return near(above, LINES_ABOVE).some(same) || near(below, LINES_BELOW).some(same);
}

/** The lines up to the end of `line`'s block. */
function siblings(line: string, lines: string[]): string[] {
  const written = lines.filter((other) => !isBlank(other));
  const end = written.findIndex((other) => leadingSpace(other).length < leadingSpace(line).length);
  return end < 0 ? written : written.slice(0, end);
}
