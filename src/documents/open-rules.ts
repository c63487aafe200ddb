/** Finishes rules that the text left open, as if their missing parts had been written. */
import { END, type OpenRule } from '../syntax/grammar/tables';
import type { Parser } from '../syntax/parser';
import type { Stack } from '../syntax/parser-state';

/** The stacks that this leads to, nearest first. With `partly`, those on the way through a rule too. */
export function* finishings(
  parser: Parser,
  start: Stack,
  partly: boolean,
  mayFinish: (stack: Stack, rule: OpenRule) => boolean,
): Generator<Stack> {
  // A reduction keeps what is below, so depth and state tell these stacks apart.
  const found = new Map([[`${start.depth}:${start.state}`, start]]);
  for (const stack of found.values()) {
    yield stack;
    for (const open of parser.tables.openRules[stack.state]) {
      const [rule, matched, ...rest] = open;
      if (matched === 0 || rest.includes(END) || !mayFinish(stack, open)) continue;
      if (partly) {
        let passed = stack;
        for (const symbol of rest.slice(0, -1)) yield (passed = parser.pass(passed, symbol));
      }
      const reduced = parser.reduce(stack, rule, matched);
      const key = `${reduced.depth}:${reduced.state}`;
      if (!found.has(key)) found.set(key, reduced);
    }
  }
}
