/** Looks for texts that a grammar reads in too many ways, by seeded walks through its terminals. */
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { Parser } from '../parser';
import { MAX_FORKS, sameStack, type Stack } from '../parser-state';
import { END, type Tables } from './tables';

const WALKS = 60;
const STEPS = 24;

/** The name of a rule in which the forks pass their limit; null if no walk finds one. */
export function overforkingRule(tables: Tables): string | null {
  const parser = new Parser(tables.parser, tables.terminalNames.length);
  const terminals = [...tables.terminalNames.keys()].filter((id) => id !== END && id !== tables.statement);
  const random = mersenne(1);
  for (let walk = 0; walk < WALKS; walk++) {
    let stacks = [parser.bottom];
    for (let step = 0; step < STEPS; step++) {
      const possible = terminals.filter((id) => parser.allows(stacks[0], id));
      if (possible.length === 0) break;
      const terminal = possible[uniformInt(random, 0, possible.length - 1)];
      const next: Stack[] = [];
      for (const stack of stacks.flatMap((from) => parser.shift(from, terminal))) {
        if (!next.some((other) => sameStack(stack, other))) next.push(stack);
        if (next.length >= MAX_FORKS) return tables.parser.names[stack.state];
      }
      stacks = next;
    }
  }
  return null;
}
