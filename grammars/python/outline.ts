/** The statements around a suggestion as clauses, each under its headers. */
import type { Statement } from '../../src/languages/definition';
import { keywordOf } from './bindings';
import { HEADERS, allLists, splitAt, tokensIn, type Token } from './tokens';

/** A simple statement, or a header up to its colon. */
export interface Clause {
  /** The first word, with `async` left out. */
  keyword: string;
  isAsync: boolean;
  tokens: Token[];
  parent: Clause | null;
  /** The clause before it under the same header. */
  previous: Clause | null;
  cutOff: boolean;
}

/** Gives each error that it finds in a clause as the tokens that together make it. */
export type Check = (clause: Clause, all: Clause[]) => Token[][];

/** Whether a header opens a function. A class's own statements take part in no error at a distance. */
export function opensScope(header: string): boolean {
  return /^\s*(async\s+)?def\b/.test(header);
}

/** Three checks look at the statements of each suggestion. */
const outlines = new WeakMap<Statement[], Clause[]>();

export function outline(statements: Statement[]): Clause[] {
  if (!outlines.has(statements)) outlines.set(statements, clausesOf(statements));
  return outlines.get(statements)!;
}

function clausesOf(statements: Statement[]): Clause[] {
  const clauses: Clause[] = [];
  const open: { indent: number; clause: Clause }[] = [];
  const add = (tokens: Token[], parent: Clause | null, { cutOff }: Statement): Clause => {
    const isAsync = tokens[0].text === 'async';
    const previous = clauses.findLast((clause) => clause.parent === parent) ?? null;
    clauses.push({
      keyword: keywordOf(tokens),
      isAsync,
      tokens,
      parent,
      previous,
      cutOff,
    });
    return clauses.at(-1)!;
  };
  for (const statement of statements) {
    let tokens = markedTokens(statement);
    if (tokens.length === 0) continue;
    while (open.length && open.at(-1)!.indent >= statement.indent) open.pop();
    let parent = open.at(-1)?.clause ?? null;
    const first = tokens[0].text;
    const isSoftHeader =
      first === 'match' ? tokens.at(-1)!.text === ':' : first === 'case' && parent?.keyword === 'match';
    if (HEADERS.has(first) || isSoftHeader) {
      const [header] = splitAt(tokens, ':');
      open.push({ indent: statement.indent, clause: (parent = add(header, parent, statement)) });
      tokens = tokens.slice(header.length + 1);
    }
    for (const simple of splitAt(tokens, ';')) if (simple.length) add(simple, parent, statement);
  }
  return clauses;
}

function markedTokens({ text, from, to }: Statement): Token[] {
  const tokens = tokensIn(text);
  for (const token of allLists(tokens).flat()) {
    // A bracket that only holds the suggestion is the user's.
    const end = '([{'.includes(token.text) ? token.from + 1 : token.to;
    if (token.from >= to) Object.assign(token, { place: 'later', follows: token.from === to && to > 0 });
    else if (end > from) token.place = 'written';
    else if (end === from && from < to && /\w$/.test(token.text)) token.place = 'ended';
  }
  return tokens;
}

/** The nearest function or class around a clause; null at the module's level. */
export function scopeOf({ parent }: Clause): Clause | null {
  return parent && (parent.keyword === 'def' || parent.keyword === 'class' ? parent : scopeOf(parent));
}
