/** Statements as rough token trees, each under its headers. Tolerant of broken code, since it judges no syntax. */
import type { Statement } from '../../src/languages/definition';

export interface Token {
  /** For a bracket and all that it holds, the opener. Every string is `"`. */
  text: string;
  /** Whether the suggestion wrote any of it. */
  written: boolean;
  /** Whether the suggestion starts right after it, and so decides that it ends there. */
  ended?: boolean;
  /** Whether it comes after the suggestion. */
  later: boolean;
  /** For a string: whether it is neither bytes nor formatted. */
  isPlain?: boolean;
  inside: Token[];
}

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

const STRING = String.raw`"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'`;
const TOKEN = new RegExp(
  String.raw`#.*|([rRbBuUfFtT]{0,2})(${STRING})|\d[\w.]*|\p{XID_Continue}+|(?:\*\*|//|<<|>>|[-+*/%@&|^<>=!:])=|\*\*|->|[^\s\\]`,
  'gu',
);
export const HEADERS = new Set('if elif else for while try except finally with def class async'.split(' '));
export const NAME = String.raw`[\p{XID_Start}_]\p{XID_Continue}*`;
export const DEFINITION = new RegExp(String.raw`^(?:async\s+)?(def|class)\s+(${NAME})`, 'u');

/** Whether a header opens a function. A class's own statements take part in no error at a distance. */
export function opensScope(header: string): boolean {
  return /^\s*(async\s+)?def\b/.test(header);
}

export function isName<Any extends { text: string }>(token: Any | undefined): token is Any {
  return token !== undefined && /^[\p{XID_Start}_]/u.test(token.text);
}

/** Whether a pattern is a lone name or `_`, and so matches anything. */
export function isCatchAll([first, ...more]: Token[]): boolean {
  return isName(first) && more.length === 0 && !['None', 'True', 'False'].includes(first.text);
}

export function splitAt(tokens: Token[], separator: string): Token[][] {
  const parts: Token[][] = [[]];
  let lambdas = 0;
  for (const token of tokens) {
    // A lambda's commas, defaults and colon are its own.
    if (token.text === separator && lambdas === 0) parts.push([]);
    else parts.at(-1)!.push(token);
    if (token.text === 'lambda') lambdas++;
    else if (token.text === ':' && lambdas > 0) lambdas--;
  }
  return parts;
}

/** The list itself, and that of every bracket within it. */
export function allLists(tokens: Token[]): Token[][] {
  return [tokens, ...tokens.flatMap(({ inside }) => (inside.length ? allLists(inside) : []))];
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
      keyword: tokens[Number(isAsync)]?.text ?? '',
      isAsync,
      tokens,
      parent,
      previous,
      cutOff,
    });
    return clauses.at(-1)!;
  };
  for (const statement of statements) {
    let tokens = tokenize(statement);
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

function tokenize({ text, from, to }: Statement): Token[] {
  const lists: Token[][] = [[]];
  for (const { 0: word, 1: prefix, 2: string, index } of text.matchAll(TOKEN)) {
    if (word[0] === '#') continue;
    if (')]}'.includes(word)) {
      if (lists.length > 1) lists.pop();
      continue;
    }
    const written = index < to && index + word.length > from;
    const later = index >= to;
    // Of a field in an f-string, only the words that need a scope matter, and a star without a list.
    const fields = /[ft]/i.test(prefix ?? '')
      ? [...string.matchAll(/(?<!\{)\{\(?\s*(await\b|yield\b|\*(?=[^,{}]*\}))/g)]
      : [];
    const token = {
      text: string ? '"' : word,
      written,
      ended: index + word.length === from && from < to && /\w$/.test(word),
      later,
      isPlain: !/[bft]/i.test(prefix ?? ''),
      inside: fields.map(([, inner]) => ({ text: inner, written, later, inside: [] })),
    };
    lists.at(-1)!.push(token);
    if ('([{'.includes(word)) lists.push(token.inside);
  }
  return lists[0];
}

/** The nearest function or class around a clause; null at the module's level. */
export function scopeOf({ parent }: Clause): Clause | null {
  return parent && (parent.keyword === 'def' || parent.keyword === 'class' ? parent : scopeOf(parent));
}

/** The names in a list of parameters. In Python 2, one may be a tuple of names. */
export function parametersIn(tokens: Token[]): Token[] {
  return splitAt(tokens, ',').flatMap((parameter) =>
    parameter[0]?.text === '(' ? parametersIn(parameter[0].inside) : (parameter.find(isName) ?? []),
  );
}

export function parametersOf(definition: Clause): Token[] {
  return definition.keyword === 'def'
    ? parametersIn(definition.tokens.find(({ text }) => text === '(')?.inside ?? [])
    : [];
}

/** The variables that a clause mentions: no attributes, and no keywords of calls. */
export function variablesIn({ tokens }: Clause): Token[] {
  return allLists(tokens).flatMap((list) =>
    list.filter(
      (token, index) =>
        isName(token) && list[index - 1]?.text !== '.' && (list === tokens || list[index + 1]?.text !== '='),
    ),
  );
}
