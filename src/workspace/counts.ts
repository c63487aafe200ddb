/** What Pushdown has done on this machine. They are numbers alone, and are sent nowhere. */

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
    offered: sum('offered'),
    accepted: sum('accepted'),
    characters: sum('characters'),
    prevented: sum('prevented'),
    waits: [...counts.waits, ...(more.waits ?? [])].slice(-KEPT_WAITS),
  };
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
