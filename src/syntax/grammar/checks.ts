/** Finds the rules on which the automaton would go wrong, or never stop. */
import type { GrammarSymbol, Production } from './productions';
import { GrammarError } from './syntax';

export function checkRules(productions: Production[]): void {
  // Such a rule would let the automaton call a prefix valid that no text completes.
  const ending = derivable(productions, ({ token }) => token !== null);
  const endless = productions.findLast(({ rule }) => !ending.has(rule))?.rule;
  if (endless) throw new GrammarError(endless.line, `${endless.name} never ends`);

  const empty = derivable(productions, () => false);
  const starts = new Map<GrammarSymbol, Set<GrammarSymbol>>();
  const equals = new Map<GrammarSymbol, Set<GrammarSymbol>>();
  const hidden: [GrammarSymbol, GrammarSymbol][] = [];
  for (const { rule, slots } of productions) {
    for (const [index, { symbol }] of slots.entries()) {
      link(starts, rule, symbol);
      if (index > 0) hidden.push([rule, symbol]);
      if (slots.slice(index + 1).every((slot) => empty.has(slot.symbol))) link(equals, rule, symbol);
      if (!empty.has(symbol)) break;
    }
  }
  const looping =
    [...equals].find(([rule, symbols]) => reachable(equals, symbols).has(rule))?.[0] ??
    hidden.find(([rule, symbol]) => reachable(starts, [symbol]).has(rule))?.[0];
  if (looping) throw new GrammarError(looping.line, `${looping.name} can repeat without matching any text`);
}

/** The rules that can be made of `given` symbols alone. */
function derivable(productions: Production[], given: (symbol: GrammarSymbol) => boolean): Set<GrammarSymbol> {
  const found = new Set<GrammarSymbol>();
  for (let known = -1; known !== found.size;) {
    known = found.size;
    for (const { rule, slots } of productions.toReversed())
      if (slots.every(({ symbol }) => given(symbol) || found.has(symbol))) found.add(rule);
  }
  return found;
}

type Links = Map<GrammarSymbol, Set<GrammarSymbol>>;

function link(links: Links, from: GrammarSymbol, to: GrammarSymbol): void {
  links.set(from, (links.get(from) ?? new Set<GrammarSymbol>()).add(to));
}

function reachable(links: Links, from: Iterable<GrammarSymbol>): Set<GrammarSymbol> {
  const found = new Set(from);
  for (const symbol of found) links.get(symbol)?.forEach((next) => found.add(next));
  return found;
}
