/** Builds LALR(1) tables. Conflicts are kept: the automaton forks on them. */
import type { GrammarSymbol, Production } from './productions';
import type { ParserTables } from './tables';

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

interface State {
  kernel: Item[];
  lookaheads: Map<Item, bigint>;
  next: Map<number, State>;
  index: number;
}

/** `symbols` lists the terminals first. */
export function buildParser(productions: Production[], symbols: GrammarSymbol[]): ParserTables {
  const ids = new Map(symbols.map((symbol, id) => [symbol, id]));
  const idOf = (symbol: GrammarSymbol): number => ids.get(symbol)!;
  const terminalCount = symbols.filter((symbol) => symbol.token).length;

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
  spreadLookaheads(states, startsByRule);
  return tabulate(states, symbols.length, terminalCount, idOf);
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
    const lookaheads = new Map(kernel.map((item) => [item, 0n]));
    if (!states.has(key)) states.set(key, { kernel, lookaheads, next: new Map(), index: states.size });
    return states.get(key)!;
  };
  stateFor([start]);
  for (const state of states.values()) {
    const kernels = new Map<number, Item[]>();
    for (const { step } of state.lookaheads.keys()) {
      if (!step) continue;
      kernels.set(step.symbol, [...(kernels.get(step.symbol) ?? []), step.item]);
      for (const item of startsByRule[step.symbol]) state.lookaheads.set(item, 0n);
    }
    for (const [symbol, kernel] of kernels) state.next.set(symbol, stateFor(kernel));
  }
  return [...states.values()];
}

function spreadLookaheads(states: State[], startsByRule: Item[][]): void {
  const unsettled = new Set(states);
  const widen = (state: State, item: Item, terminals: bigint): void => {
    const known = state.lookaheads.get(item)!;
    if ((known | terminals) === known) return;
    state.lookaheads.set(item, known | terminals);
    unsettled.add(state);
  };
  for (const state of unsettled) {
    unsettled.delete(state);
    for (const [{ step }, lookahead] of state.lookaheads) {
      if (!step) continue;
      const following = step.item.nullable ? step.item.first | lookahead : step.item.first;
      for (const start of startsByRule[step.symbol]) widen(state, start, following);
      widen(state.next.get(step.symbol)!, step.item, lookahead);
    }
  }
}

function tabulate(
  states: State[],
  symbolCount: number,
  terminalCount: number,
  idOf: (symbol: GrammarSymbol) => number,
): ParserTables {
  const next = new Array<number>(states.length * symbolCount).fill(0);
  const reductions: number[] = [];
  const lists = new Map<string, number>([['[]', 0]]);
  for (const state of states) {
    for (const [symbol, target] of state.next) next[state.index * symbolCount + symbol] = target.index;
    const finished = [...state.lookaheads].filter(([item]) => !item.step);
    for (let terminal = 0n; terminal < terminalCount; terminal++) {
      const due = finished.filter(([, lookahead]) => (lookahead >> terminal) & 1n);
      const list = JSON.stringify(due.flatMap(([{ production, dot }]) => [idOf(production.rule), dot]));
      if (!lists.has(list)) lists.set(list, lists.size);
      reductions.push(lists.get(list)!);
    }
  }
  const entered = states.map(({ kernel }) => kernel.flatMap(({ production, dot }) => production.slots[dot - 1] ?? []));
  return {
    symbolCount,
    next,
    reductions,
    reductionLists: [...lists.keys()].map((list) => JSON.parse(list) as number[]),
    openRules: states.map(({ kernel }) =>
      kernel.map(({ production, dot }) => ({
        rule: idOf(production.rule),
        matched: dot,
        rest: production.slots.slice(dot).map(({ symbol }) => idOf(symbol)),
      })),
    ),
    names: states.map(({ kernel }) => innermost(kernel).production.rule.name),
    since: entered.map((slots) => (slots.length ? Math.min(...slots.map(({ since }) => since)) : 0)),
    bars: entered.map((slots) => slots.reduce((all, { bars }) => all | bars, 0)),
  };
}

/** Unfinished rules come first, then the one that began last, then the one defined last. */
function innermost(kernel: Item[]): Item {
  return kernel.toSorted(
    (a, b) => Number(!a.step) - Number(!b.step) || a.dot - b.dot || b.production.rule.line - a.production.rule.line,
  )[0];
}
