/** Reads a grammar's text into definitions and directives. docs/grammar.md describes the format. */
import { READ_ONLY, versionNumber, type Spacing } from './tables';

export class GrammarError extends Error {
  constructor(
    readonly line: number,
    readonly problem: string,
  ) {
    super(`line ${line}: ${problem}`);
  }
}

export type Expression = { line: number } & (
  | { kind: 'literal'; text: string }
  | { kind: 'class'; source: string }
  | { kind: 'name'; name: string; args: Expression[] }
  | { kind: 'sequence' | 'choice'; parts: Expression[] }
  | { kind: 'optional' | 'repeat'; body: Expression }
  | { kind: 'except'; body: Expression; excluded: Expression }
  | { kind: 'since'; version: number; body: Expression }
  | { kind: 'bars'; version: number; barred: Expression; body: Expression }
  | { kind: 'spaced'; spacing: Spacing; body: Expression }
  | { kind: 'not'; body: Expression }
);

/** What `@if` leaves of an expression that this dialect does not have. */
export function nothing(line: number): Expression {
  return { kind: 'choice', parts: [], line };
}

export function isNothing(expression: Expression): boolean {
  return expression.kind === 'choice' && expression.parts.length === 0;
}

export interface Definition {
  name: string;
  parameters: string[];
  body: Expression;
  line: number;
}

export interface GrammarSyntax {
  definitions: Map<string, Definition>;
  directives: Map<string, Expression[]>;
}

interface Word {
  text: string;
  line: number;
}

const WORD = /\s+|#.*|("(?:\\.|[^"\\\n])*"|'[^'\n]*'|\[(?:\\.|[^\]\\\n])*\]|\d+\.\d+|\w+|\S)/gy;
const NAME = /^[A-Za-z]\w*$/;
const ENDS_SEQUENCE = new Set(['|', ')', '>', ',', ';']);
const SPACINGS: Spacing[] = ['sameline', 'touching', 'holds'];
const MAX_NESTING = 100;

/** `flags` are those that `@if` finds set. */
export function parseGrammar(text: string, flags: string[]): GrammarSyntax {
  return new Reader(splitWords(text.replace(/\r\n?/g, '\n')), flags).grammar();
}

function splitWords(text: string): Word[] {
  const words: Word[] = [];
  let line = 1;
  for (const [whole, word] of text.matchAll(WORD)) {
    if (word) words.push({ text: word, line });
    else line += whole.split('\n').length - 1;
  }
  return words;
}

class Reader {
  private index = 0;
  private nesting = 0;

  constructor(
    private readonly words: Word[],
    private readonly flags: string[],
  ) {}

  grammar(): GrammarSyntax {
    const syntax: GrammarSyntax = { definitions: new Map(), directives: new Map() };
    while (this.index < this.words.length) {
      if (this.take('%')) {
        const name = this.name();
        const items = this.items().filter((item) => !isNothing(item));
        if (items.length) syntax.directives.set(name, [...(syntax.directives.get(name) ?? []), ...items]);
      } else {
        const definition = this.definition();
        if (syntax.definitions.has(definition.name)) {
          throw new GrammarError(definition.line, `${definition.name} is defined twice`);
        }
        syntax.definitions.set(definition.name, definition);
      }
      this.expect(';');
    }
    return syntax;
  }

  private definition(): Definition {
    const { line } = this.peek();
    const name = this.name();
    const parameters = this.angled(() => this.name());
    this.expect('=');
    return { name, parameters, body: this.choice(), line };
  }

  private choice(): Expression {
    const { line } = this.peek();
    const parts: Expression[] = [];
    do {
      const items = this.items();
      if (items.length === 0) this.fail('something to match');
      if (!items.some(isNothing)) parts.push(items.length === 1 ? items[0] : { kind: 'sequence', parts: items, line });
    } while (this.take('|'));
    return parts.length === 1 ? parts[0] : { kind: 'choice', parts, line };
  }

  private items(): Expression[] {
    const items: Expression[] = [];
    while (!ENDS_SEQUENCE.has(this.peek().text)) items.push(this.item());
    return items;
  }

  private item(): Expression {
    const { line } = this.peek();
    if (++this.nesting > MAX_NESTING) throw new GrammarError(line, `more than ${MAX_NESTING} levels of nesting`);
    const item = this.bareItem(line);
    this.nesting--;
    return item;
  }

  private bareItem(line: number): Expression {
    if (this.take('@')) return this.marked(line);
    let body = this.atom();
    while (this.take('-')) body = { kind: 'except', body, excluded: this.atom(), line };
    if (this.take('?')) return { kind: 'optional', body, line };
    if (this.take('+')) return { kind: 'repeat', body, line };
    if (this.take('*')) return { kind: 'optional', body: { kind: 'repeat', body, line }, line };
    return body;
  }

  private marked(line: number): Expression {
    const spacing = SPACINGS.find((word) => this.take(word));
    if (spacing) return { kind: 'spaced', spacing, body: this.item(), line };
    if (this.take('not')) return { kind: 'not', body: this.atom(), line };
    const condition = ['if', 'unless'].find((word) => this.take(word));
    if (condition) {
      this.expect('(');
      const holds = this.flags.includes(this.name()) === (condition === 'if');
      this.expect(')');
      const item = this.item();
      return holds ? item : nothing(line);
    }
    if (!this.take('bars')) return { kind: 'since', version: this.version(), body: this.item(), line };
    this.expect('(');
    const version = this.version();
    this.expect(',');
    const barred = this.choice();
    this.expect(')');
    return { kind: 'bars', version, barred, body: this.item(), line };
  }

  private atom(): Expression {
    const { text, line } = this.peek();
    if (this.take('(')) {
      const group = this.choice();
      this.expect(')');
      return group;
    }
    if (NAME.test(text)) return { kind: 'name', name: this.name(), args: this.angled(() => this.choice()), line };
    if (!/^(["'[].+|\d+)$/.test(text)) this.fail('a name, a quoted text or a [class]');
    this.index++;
    return text[0] === '['
      ? { kind: 'class', source: text, line }
      : { kind: 'literal', text: unquote(text, line), line };
  }

  private angled<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    if (!this.take('<')) return items;
    do items.push(read());
    while (this.take(','));
    this.expect('>');
    return items;
  }

  private version(): number {
    if (this.take('readonly')) return READ_ONLY;
    if (!/^\d+\.\d+$/.test(this.peek().text)) this.fail('a version or the name of a mark');
    return versionNumber(this.words[this.index++].text);
  }

  private name(): string {
    if (!NAME.test(this.peek().text)) this.fail('a name');
    return this.words[this.index++].text;
  }

  private peek(): Word {
    const word = this.words.at(this.index);
    if (!word) throw new GrammarError(this.words[this.index - 1].line, 'the last definition has no closing ;');
    return word;
  }

  private take(text: string): boolean {
    const found = this.peek().text === text;
    if (found) this.index++;
    return found;
  }

  private expect(text: string): void {
    if (!this.take(text)) this.fail(text);
  }

  private fail(wanted: string): never {
    const { text, line } = this.peek();
    throw new GrammarError(line, `expected ${wanted}, found ${text}`);
  }
}

function unquote(word: string, line: number): string {
  if (word.length === 2 && /["']/.test(word[0])) throw new GrammarError(line, 'a quoted text is empty');
  if (word[0] === "'") return word.slice(1, -1);
  try {
    return String(JSON.parse(word));
  } catch {
    throw new GrammarError(line, `${word} has an escape that JSON does not have`);
  }
}
