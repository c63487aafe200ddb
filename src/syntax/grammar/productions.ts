/** Flattens EBNF rules to plain productions. */
import { checkRules } from './checks';
import { GrammarError, isNothing, nothing, type Expression, type GrammarSyntax } from './syntax';
import type { Bar, Spacing } from './tables';
import { bodyOf, isTokenName, keyOf, textsOf } from './templates';

export interface GrammarSymbol {
  /** A literal's text, or the name of a token or rule. The helper for a repetition has its rule's name. */
  name: string;
  /** What a terminal is written as: a literal or a token's name. Null for a non-terminal. */
  token: Expression | null;
  line: number;
  spacing?: Spacing;
  /** For the empty rule of a `@not`: the terminals before which it does not match. */
  notBefore?: GrammarSymbol[];
}

/** One place in a production. */
export interface Slot {
  symbol: GrammarSymbol;
  since: number;
  bars: number;
}

export interface Production {
  rule: GrammarSymbol;
  slots: Slot[];
}

const MAX_PRODUCTIONS = 20_000;
const MAX_BARS = 30;
/** A template that hands itself ever longer arguments would never finish. */
const MAX_KEY_LENGTH = 20_000;

export class Productions {
  readonly all: Production[] = [];
  readonly bars: Bar[] = [];
  readonly symbols = new Map<string, GrammarSymbol>();
  private readonly unexpanded: [GrammarSymbol, Expression][] = [];

  /** Stands for any one of the `statements`; null if there are none. */
  readonly statement: GrammarSymbol | null;

  /** Production 0 is the start rule followed by the end of the text. */
  constructor(
    private readonly syntax: GrammarSyntax,
    start: Expression,
    statements: Expression[],
  ) {
    const end = this.terminal({ kind: 'name', name: 'END', args: [], line: start.line });
    const root: GrammarSymbol = { name: start.kind === 'name' ? start.name : '', token: null, line: start.line };
    this.symbols.set('', root);
    const [first] = this.alternatives(start, root);
    if (!first) throw new GrammarError(start.line, '%start must name the first rule');
    this.all.push({ rule: root, slots: [...first, slotFor(end)] });
    for (const [rule, body] of this.unexpanded) {
      for (const slots of this.alternatives(body, rule)) this.all.push({ rule, slots });
      this.checkSize(this.all.length, rule.line);
    }
    checkRules(this.all);
    this.statement = statements.length ? { name: '', token: end.token, line: start.line } : null;
    if (this.statement) this.symbols.set('statement', this.statement);
    for (const listed of statements) {
      const rule = this.symbols.get(keyOf(listed));
      if (!rule || rule.token)
        throw new GrammarError(listed.line, '%statements lists something that is no rule in use');
      this.all.push({ rule, slots: [slotFor(this.statement!)] });
    }
  }

  terminal(token: Expression, spacing?: Spacing): GrammarSymbol {
    if (token.kind !== 'literal' && !(token.kind === 'name' && isTokenName(token.name))) {
      throw new GrammarError(token.line, 'expected a token or a quoted text');
    }
    const key = keyOf(token) + (spacing ?? '');
    const name = token.kind === 'literal' ? token.text : token.name;
    const symbol = this.symbols.get(key) ?? { name, token, line: token.line, spacing };
    this.symbols.set(key, symbol);
    return symbol;
  }

  private nonTerminal(expression: Expression, name: string, body: Expression): GrammarSymbol {
    const key = keyOf(expression);
    if (key.length > MAX_KEY_LENGTH) throw new GrammarError(body.line, `the arguments of ${name} grow without end`);
    let symbol = this.symbols.get(key);
    if (!symbol) {
      symbol = { name, token: null, line: body.line };
      this.symbols.set(key, symbol);
      this.unexpanded.push([symbol, body]);
    }
    return symbol;
  }

  /** Options and groups are multiplied out, since helper rules for them would make the parser fork. */
  private alternatives(expression: Expression, owner: GrammarSymbol): Slot[][] {
    const expand = (part: Expression): Slot[][] => this.alternatives(part, owner);
    const { line } = expression;
    if (this.isLeftOut(expression)) return [];
    switch (expression.kind) {
      case 'literal':
        return [[slotFor(this.terminal(expression))]];
      case 'name':
        if (isTokenName(expression.name)) return [[slotFor(this.terminal(expression))]];
        return [[slotFor(this.nonTerminal(expression, expression.name, bodyOf(this.syntax, expression)))]];
      case 'choice':
        return expression.parts.flatMap(expand);
      case 'sequence':
        return expression.parts.map(expand).reduce((heads, tails) => {
          this.checkSize(heads.length * tails.length, line);
          return heads.flatMap((head) => tails.map((tail) => [...head, ...tail]));
        });
      case 'optional':
        return [[], ...expand(expression.body)];
      case 'repeat': {
        // Left-recursive, so that a long list does not deepen the stack.
        const earlier: Expression = { kind: 'optional', body: expression, line };
        const body: Expression = { kind: 'sequence', parts: [earlier, expression.body], line };
        return [[slotFor(this.nonTerminal(expression, owner.name, body))]];
      }
      case 'since':
        return mark(expand(expression.body), line, () => ({ since: expression.version }));
      case 'bars':
        return mark(expand(expression.body), line, () => ({
          bars: this.barBit(expression.version, expression.barred),
        }));
      case 'spaced':
        return mark(expand(expression.body), line, (token) => ({ symbol: this.terminal(token, expression.spacing) }));
      case 'not': {
        const symbol = this.nonTerminal(expression, owner.name, { kind: 'optional', body: nothing(line), line });
        symbol.notBefore = mark(expand(expression.body), line, () => ({})).flatMap((slots) => slots[0]?.symbol ?? []);
        return [[slotFor(symbol)]];
      }
      default:
        throw new GrammarError(line, 'character classes belong in tokens, whose names are in capitals');
    }
  }

  /** Whether it needs a rule that this dialect does not have. */
  private isLeftOut(expression: Expression): boolean {
    if (expression.kind === 'sequence') return expression.parts.some((part) => this.isLeftOut(part));
    if (expression.kind === 'repeat') return this.isLeftOut(expression.body);
    const definition = expression.kind === 'name' && this.syntax.definitions.get(expression.name);
    return isNothing(definition ? definition.body : expression);
  }

  private barBit(version: number, barred: Expression): number {
    const bar: Bar = { version, texts: textsOf(this.syntax, barred) };
    const known = this.bars.findIndex((other) => JSON.stringify(other) === JSON.stringify(bar));
    const index = known < 0 ? this.bars.push(bar) - 1 : known;
    if (index >= MAX_BARS) throw new GrammarError(barred.line, `more than ${MAX_BARS} different @bars`);
    return 1 << index;
  }

  private checkSize(count: number, line: number): void {
    if (count > MAX_PRODUCTIONS || this.symbols.size > MAX_PRODUCTIONS) {
      throw new GrammarError(line, `the rules expand to more than ${MAX_PRODUCTIONS} productions`);
    }
  }
}

function slotFor(symbol: GrammarSymbol): Slot {
  return { symbol, since: 0, bars: 0 };
}

function mark(alternatives: Slot[][], line: number, marks: (token: Expression) => Partial<Slot>): Slot[][] {
  return alternatives.map((slots) => {
    if (slots.length === 0) return slots;
    if (!slots[0].symbol.token) throw new GrammarError(line, 'a mark must stand before a token or a quoted text');
    return slots.with(0, { ...slots[0], ...marks(slots[0].symbol.token) });
  });
}
