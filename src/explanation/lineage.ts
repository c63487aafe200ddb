/** Where a value comes from, and where it goes. */
import type { Value } from '../analysis/values';

/** Both hold the picked value itself. */
export function lineageOf(values: Value[], picked: number): Record<'origins' | 'results', Set<number>> {
  const [origins, results] = [new Set([picked]), new Set([picked])];
  for (const id of origins) for (const source of values[id].sources) origins.add(source);
  for (const id of results) for (const value of values) if (value.sources.includes(id)) results.add(value.id);
  return { origins, results };
}
