/** Tells lines that are wrong in themselves from lines that would be right after some other text. */
import type { Automaton } from '../../syntax/automaton';
import { READ_ONLY } from '../../syntax/grammar/tables';
import { LINE_GAP, TOP_LEVEL, makeFork, type ParserState, type Stack } from '../../syntax/parser-state';

/** No statement has this. Where it fits, as in a macro's arguments, anything does. */
const ANY_TOKENS = ' = = , , ';

export class LeftContexts {
  /** For each state that a token leads to, the shortest stack that ends in it. */
  private readonly stacks: Stack[] = [];

  constructor(private readonly automaton: Automaton) {
    const { parser, tables } = automaton;
    const { next, symbolCount } = parser.tables;
    const found = new Map([[0, parser.bottom]]);
    for (const [state, stack] of found) {
      for (let symbol = 1; symbol < symbolCount; symbol++) {
        const target = next[state * symbolCount + symbol];
        if (target === 0 || found.has(target) || parser.tables.since[target] === READ_ONLY) continue;
        found.set(target, parser.push(stack, target));
        if (symbol < tables.terminalNames.length) this.stacks.push(found.get(target)!);
      }
    }
    if (!this.read(parser.bottom, ANY_TOKENS).length)
      this.stacks = this.stacks.filter((stack) => !this.read(stack, ANY_TOKENS).length);
  }

  /** Whether `text` can be read somewhere, other than as the inside of a string or a macro. */
  fitSomewhere(text: string): boolean {
    return this.stacks.some((stack) => {
      const read = this.read(stack, text);
      return read.length > 0 && !this.isInText(read);
    });
  }

  private read(stack: Stack, text: string): ParserState {
    return this.automaton.readOn([makeFork(stack, TOP_LEVEL, LINE_GAP, null)], text);
  }

  private isInText(parserState: ParserState): boolean {
    const { terminalRoles, parser } = this.automaton.tables;
    const ended = this.automaton.betweenTokens(parserState);
    const takesText = (state: number): boolean =>
      terminalRoles.some(
        (role, id) =>
          role === 'verbatim' &&
          parser.reductions[state * terminalRoles.length + id] + parser.next[state * parser.symbolCount + id] > 0,
      );
    return ended.every(({ stack }) => takesText(stack.state));
  }
}
