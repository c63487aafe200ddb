/** What Pushdown has done on this machine. They are numbers alone, and are sent nowhere. */
import type { Outcome } from '../completion/pipeline';

export interface Counts {
  offered: number;
  accepted: number;
  characters: number;
  /** Requests in which the model's own first line would have broken the file. */
  prevented: number;
  /** In milliseconds, for the latest suggestions that were offered. */
  waits: number[];
}

export const NO_COUNTS: Counts = { offered: 0, accepted: 0, characters: 0, prevented: 0, waits: [] };
const KEPT_WAITS = 200;

export function added(counts: Counts, more: Partial<Counts>): Counts {
  const sum = (name: Exclude<keyof Counts, 'waits'>): number => counts[name] + (more[name] ?? 0);
  return {
    // Windows share the counts, and one may write over an offer that another has just counted.
    offered: Math.max(sum('offered'), sum('accepted')),
    accepted: sum('accepted'),
    characters: sum('characters'),
    prevented: sum('prevented'),
    waits: [...counts.waits, ...(more.waits ?? [])].slice(-KEPT_WAITS),
  };
}

/**
 * Decides what counts as an offer. The editor asks many times for one suggestion: when the user types through it, accepts
 * a word of it or cycles. An offer lasts until it is accepted, or until a new answer shows at another place.
 */
export class Offers {
  private place: string | null = null;

  /** `place` names the document's version and the cursor. */
  answered(outcome: Outcome, place: string, ms: number): Partial<Counts> | null {
    const offered = 'edits' in outcome && (this.place === null || (outcome.fresh === true && place !== this.place));
    if ('edits' in outcome) this.place = place;
    if (!offered && !outcome.prevented) return null;
    const waits = offered && outcome.fresh ? [Math.round(ms)] : [];
    return { offered: Number(offered), prevented: Number(outcome.prevented === true), waits };
  }

  accepted(characters: number): Partial<Counts> {
    const offered = Number(this.place === null);
    this.place = null;
    return { offered, accepted: 1, characters };
  }
}

export function countLines({ offered, accepted, characters, prevented, waits }: Counts): string[] {
  const median = waits.toSorted((a, b) => a - b).at(waits.length >> 1);
  return [
    `Offered: ${offered}`,
    `Accepted: ${accepted}`,
    `Characters saved: ${characters}`,
    `Syntax errors prevented: ${prevented}`,
    `Median wait: ${median === undefined ? 'none yet' : `${median} ms`}`,
  ];
}
