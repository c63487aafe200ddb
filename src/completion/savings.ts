/** Chooses where an unasked suggestion ends, and whether it shows, by the keys that it is expected to save. */
import type { Suggestion } from './request';

export const EAGERNESS = ['quiet', 'balanced', 'eager'] as const;
export type Eagerness = (typeof EAGERNESS)[number];

export interface Costs {
  /** In keys: what a wrong suggestion costs, and what accepting a right one does. Tab counts half, since short ones are right more often. */
  wrong: number;
  tab: number;
  /** No suggestion shows whose chance of being right is below this. */
  least: number;
}

export const COSTS: Record<Eagerness, Costs> = {
  quiet: { wrong: 20, tab: 0.5, least: 0.75 },
  balanced: { wrong: 10, tab: 0.5, least: 0.42 },
  eager: { wrong: 2, tab: 0.5, least: 0.25 },
};

/** Unasked, one character is not worth taking Tab away for. */
export function isLoneCharacter(suggestion: Suggestion): boolean {
  return keysIn(suggestion) < 2;
}

/** Those that the user would type to come to its cursor. The editor indents. */
export function keysIn({ text, cursor }: Suggestion): number {
  return Array.from(text.slice(0, cursor).replace(/\n[ \t]*/g, '\n')).length;
}

/**
 * `ends` are starts of one text, shortest first. What one leaves out can be suggested after it, for one more Tab, so
 * the best end is the first of the best series.
 */
export function bestEnd<End extends { keys: number; chance: number }>(
  ends: End[],
  { wrong, tab, least }: Costs,
): End | null {
  /** By end: what is still to be saved after it. */
  const later = ends.map(() => 0);
  let best: End | null = null;
  for (let from = ends.length - 1; from >= -1; from--) {
    const { keys, chance } = ends[from] ?? { keys: 0, chance: 1 };
    for (let to = from + 1, most = 0; to < ends.length; to++) {
      const right = Math.min(1, ends[to].chance / chance);
      const savings = right * (ends[to].keys - keys - tab) - (1 - right) * wrong;
      if (ends[to].keys - keys < 2 || right < least || savings <= 0 || savings + right * later[to] <= most) continue;
      most = savings + right * later[to];
      if (from < 0) best = ends[to];
      else later[from] = most;
    }
  }
  return best;
}
