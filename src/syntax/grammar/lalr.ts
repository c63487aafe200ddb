/** Builds LALR(1) tables. Conflicts are kept: the automaton forks on them. */
import type { GrammarSymbol, Production } from './productions';
import { GrammarError } from './syntax';
import type { OpenRule, ParserTables } from './tables';

/** A production with a dot in it. Sets of terminals are bit sets. */
interface Item {
  id: number;
  production: Production;
  dot: number;
  /** The symbol after the dot and the item past it; null at the end. */
  step: { symbol: number; item: Item } | null;
  /** The terminals that can start what follows the dot, and whether that can be empty. */
  first: bigint;
  nullable: boolean;
}

/** The terminals that may follow an item, and the items that they may then follow too. */
interface Lookahead {
  terminals: bigint;
  heirs: Lookahead[];
}

interface State {
  kernel: Item[];
  items: Map<Item, Lookahead>;
  /** The items that start one rule share a lookahead. */
  rules: Map<number, Lookahead>;
  next: Map<number, State>;
  index: number;
}

const MAX_STATES = 10_000;
const MAX_CELLS = 20_000_000;

/** `symbols` lists the terminals first. `nesting` tells by terminal what it adds to the count of open brackets. */
export function buildParser(productions: Production[], symbols: GrammarSymbol[], nesting: number[]): ParserTables {
  const ids = new Map(symbols.map((symbol, id) => [symbol, id]));
  const idOf = (symbol: GrammarSymbol): number => ids.get(symbol)!;
  const terminalCount = nesting.length;

  const items: Item[] = [];
  const startsByRule = symbols.map((): Item[] => []);
  for (const production of productions) {
    let step: Item['step'] = null;
    for (let dot = production.slots.length; dot >= 0; dot--) {
      const item: Item = { id: items.length, production, dot, step, first: 0n, nullable: !step };
      items.push(item);
      if (dot === 0) startsByRule[idOf(production.rule)].push(item);
      else step = { symbol: idOf(production.slots[dot - 1].symbol), item };
    }
  }
  findFirstSets(items, startsByRule, terminalCount);
  const states = buildStates(startsByRule[idOf(productions[0].rule)][0], startsByRule);
  if (states.length * symbols.length > MAX_CELLS)
    throw new GrammarError(productions[0].rule.line, 'the tables need more than 20 million cells');
  spreadLookaheads(states);
  return tabulate(states, symbols.length, nesting, idOf);
}

function findFirstSets(items: Item[], startsByRule: Item[][], terminalCount: number): void {
  for (let changed = true; changed;) {
    changed = false;
    for (const item of items) {
      if (!item.step) continue;
      const { symbol, item: rest } = item.step;
      const starts = startsByRule[symbol];
      const skippable = starts.some((start) => start.nullable);
      const own = symbol < terminalCount ? 1n << BigInt(symbol) : starts.reduce((all, { first }) => all | first, 0n);
      const first = skippable ? own | rest.first : own;
      const nullable = skippable && rest.nullable;
      changed ||= first !== item.first || nullable !== item.nullable;
      item.first = first;
      item.nullable = nullable;
    }
  }
}

function buildStates(start: Item, startsByRule: Item[][]): State[] {
  const states = new Map<string, State>();
  const stateFor = (kernel: Item[]): State => {
    const key = kernel
      .sort((a, b) => a.id - b.id)
      .map(({ id }) => id)
      .join();
    if (!states.has(key)) {
      const { rule } = kernel[0].production;
      if (states.size === MAX_STATES)
        throw new GrammarError(rule.line, `the rules need more than ${MAX_STATES} states`);
      const items = new Map(kernel.map((item) => [item, newLookahead()]));
      states.set(key, { kernel, items, rules: new Map(), next: new Map(), index: states.size });
    }
    return states.get(key)!;
  };
  stateFor([start]);
  for (const state of states.values()) {
    const kernels = new Map<number, Item[]>();
    for (const { step } of state.items.keys()) {
      if (!step) continue;
      if (kernels.get(step.symbol)?.push(step.item)) continue;
      kernels.set(step.symbol, [step.item]);
      if (startsByRule[step.symbol].length) state.rules.set(step.symbol, newLookahead());
      for (const item of startsByRule[step.symbol]) state.items.set(item, state.rules.get(step.symbol)!);
    }
    for (const [symbol, kernel] of kernels) state.next.set(symbol, stateFor(kernel));
  }
  return [...states.values()];
}

function newLookahead(): Lookahead {
  return { terminals: 0n, heirs: [] };
}

function spreadLookaheads(states: State[]): void {
  const unsettled = new Set<Lookahead>();
  for (const { items, rules, next } of states) {
    for (const [{ step }, lookahead] of items) {
      if (!step) continue;
      lookahead.heirs.push(next.get(step.symbol)!.items.get(step.item)!);
      const rule = rules.get(step.symbol);
      if (!rule) continue;
      rule.terminals |= step.item.first;
      unsettled.add(rule);
      if (step.item.nullable) lookahead.heirs.push(rule);
    }
  }
  for (const lookahead of unsettled) {
    unsettled.delete(lookahead);
    for (const heir of lookahead.heirs) {
      const wider = heir.terminals | lookahead.terminals;
      if (wider !== heir.terminals) unsettled.add(heir);
      heir.terminals = wider;
    }
  }
}

function tabulate(
  states: State[],
  symbolCount: number,
  nesting: number[],
  idOf: (symbol: GrammarSymbol) => number,
): ParserTables {
  const next = new Uint16Array(states.length * symbolCount);
  const reductions = new Uint16Array(states.length * nesting.length);
  const lists = new Map<string, number>([['', 0]]);
  for (const state of states) {
    for (const [symbol, target] of state.next) next[state.index * symbolCount + symbol] = target.index;
    const due = new Map<number, string>();
    for (const [{ step, production, dot }, { terminals }] of state.items) {
      if (step) continue;
      const barred = production.rule.notBefore?.map(idOf) ?? [];
      const pair = `,${idOf(production.rule)},${dot}`;
      for (const [terminal, bit] of [...terminals.toString(2)].reverse().entries())
        if (bit === '1' && !barred.includes(terminal)) due.set(terminal, (due.get(terminal) ?? '') + pair);
    }
    for (const [terminal, pairs] of due) {
      if (!lists.has(pairs)) lists.set(pairs, lists.size);
      reductions[state.index * nesting.length + terminal] = lists.get(pairs)!;
    }
  }
  const entered = states.map(({ kernel }) => kernel.flatMap(({ production, dot }) => production.slots[dot - 1] ?? []));
  return {
    symbolCount,
    next,
    reductions,
    reductionLists: [...lists.keys()].map((pairs) => pairs.split(',').slice(1).map(Number)),
    openRules: states.map(({ kernel }) =>
      kernel.map(({ production, dot }): OpenRule => [
        idOf(production.rule),
        dot,
        ...production.slots.slice(dot).map(({ symbol }) => idOf(symbol)),
      ]),
    ),
    names: states.map(({ kernel }) => innermost(kernel).production.rule.name),
    since: entered.map((slots) => (slots.length ? Math.min(...slots.map(({ since }) => since)) : 0)),
    bars: entered.map((slots) => slots.reduce((all, { bars }) => all | bars, 0)),
    nesting: entered.map(([slot]) => (slot && nesting[idOf(slot.symbol)]) ?? 0),
  };
}

/** Unfinished rules come first, then the one that began last, then the one defined last. */
function innermost(kernel: Item[]): Item {
  return kernel.toSorted(
    (a, b) => Number(!a.step) - Number(!b.step) || a.dot - b.dot || b.production.rule.line - a.production.rule.line,
  )[0];
}
