/** Notices a model that only repeats itself. */

export const CYCLE_TOKENS = 24;
const LONGEST_CYCLE = 8;

/** Whether the last tokens only repeat a short run. */
export function isStuck(tokens: number[]): boolean {
  if (tokens.length < CYCLE_TOKENS) return false;
  const last = tokens.slice(-CYCLE_TOKENS);
  for (let period = 1; period <= LONGEST_CYCLE; period++) {
    if (last.every((token, index) => index < period || token === last[index - period])) return true;
  }
  return false;
}
