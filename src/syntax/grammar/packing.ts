/** Tables as JSON. The large ones are mostly runs of one number, and are kept as pairs of a number and a count. */
import type { Tables } from './tables';

export function packTables(tables: Tables): string {
  return JSON.stringify(tables, (_, value: unknown) => (value instanceof Uint16Array ? runsOf(value) : value));
}

export function unpackTables(json: string): Tables {
  const tables = JSON.parse(json) as Tables;
  tables.lexer.next = spread(tables.lexer.next);
  tables.parser.next = spread(tables.parser.next);
  tables.parser.reductions = spread(tables.parser.reductions);
  return tables;
}

/** The length comes first. */
function runsOf(table: Uint16Array): number[] {
  const runs = [table.length];
  for (const [index, value] of table.entries()) {
    if (value === table[index - 1]) runs[runs.length - 1]++;
    else runs.push(value, 1);
  }
  return runs;
}

function spread(runs: ArrayLike<number>): Uint16Array {
  const table = new Uint16Array(runs[0]);
  for (let index = 1, start = 0; index < runs.length; start += runs[index + 1], index += 2) {
    if (runs[index] !== 0) for (let at = start + runs[index + 1]; at > start;) table[--at] = runs[index];
  }
  return table;
}
