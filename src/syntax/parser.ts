/** The LR tables at work on immutable stacks. It knows terminals, not text. */
import { READ_ONLY, type ParserTables } from './grammar/tables';
import { MAX_FORKS, sameStack, type Stack } from './parser-state';

export class Parser {
  readonly bottom: Stack = { state: 0, below: null, depth: 0, bars: 0, nesting: 0, hash: 0 };
  /** The least depth at which a stack has been looked at, since this was last set. */
  lowest = 0;
  /** What is left of the forks that one terminal may try, so that no grammar can make it take long. */
  private branches = 0;

  constructor(
    readonly tables: ParserTables,
    private readonly terminalCount: number,
  ) {}

  push(below: Stack, state: number): Stack {
    const { bars, nesting } = this.tables;
    return {
      state,
      below,
      depth: below.depth + 1,
      bars: below.bars | bars[state],
      nesting: below.nesting + nesting[state],
      hash: (Math.imul(below.hash, 8191) + state) & 0x3fffffff,
    };
  }

  /** Every stack that taking `terminal` leads to, using no syntax newer than `version`. */
  shift(stack: Stack, terminal: number, version = READ_ONLY): Stack[] {
    const results: Stack[] = [];
    this.branches = MAX_FORKS;
    this.collect(stack, terminal, version, results);
    return results;
  }

  allows(stack: Stack, terminal: number, version = READ_ONLY): boolean {
    return this.shift(stack, terminal, version).length > 0;
  }

  /** Takes a symbol that the top state expects, with no reductions. */
  pass(stack: Stack, symbol: number): Stack {
    return this.push(stack, this.tables.next[stack.state * this.tables.symbolCount + symbol]);
  }

  reduce(stack: Stack, rule: number, length: number): Stack {
    for (let popped = 0; popped < length; popped++) stack = stack.below!;
    if (stack.depth < this.lowest) this.lowest = stack.depth;
    return this.pass(stack, rule);
  }

  private collect(stack: Stack, terminal: number, version: number, results: Stack[]): void {
    const { next, symbolCount, reductions, reductionLists, since } = this.tables;
    for (;;) {
      const target = next[stack.state * symbolCount + terminal];
      if (target !== 0 && since[target] <= version) {
        const shifted = this.push(stack, target);
        if (!results.some((other) => sameStack(other, shifted))) results.push(shifted);
      }
      const due = reductionLists[reductions[stack.state * this.terminalCount + terminal]];
      if (due.length === 0) return;
      for (let index = 2; index < due.length && this.branches-- > 0; index += 2) {
        this.collect(this.reduce(stack, due[index], due[index + 1]), terminal, version, results);
      }
      stack = this.reduce(stack, due[0], due[1]);
    }
  }
}
