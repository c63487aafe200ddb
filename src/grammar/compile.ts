/** Grammar text to tables: joins the parser, the lexer and the directives. */
import { buildParser } from './lalr';
import { buildLexer, type TokenPattern } from './lexer';
import { Productions, type GrammarSymbol } from './productions';
import { GrammarError, parseGrammar, type Expression } from './syntax';
import { END, type Indentation, type ParserTables, type Surface, type Tables, type TerminalRole } from './tables';
import { textsOf } from './templates';

/** Directives that name tokens which no rule need use. */
const TOKEN_DIRECTIVES = ['skip', 'comment', 'forbid', 'indentation'];
const DIRECTIVES = [
  ...TOKEN_DIRECTIVES,
  'start',
  'soft',
  'verbatim',
  'openers',
  'closers',
  'limits',
  'quotes',
  'clauses',
  'statementWords',
  'lineComment',
];

export function compileGrammar(text: string): Tables {
  const syntax = parseGrammar(text);
  for (const [name, [first]] of syntax.directives) {
    if (!DIRECTIVES.includes(name)) throw new GrammarError(first?.line ?? 1, `there is no directive %${name}`);
  }
  const listed = (directive: string): Expression[] => syntax.directives.get(directive) ?? [];
  const [start] = listed('start');
  if (start?.kind !== 'name') throw new GrammarError(start?.line ?? 1, '%start must name the first rule');

  const productions = new Productions(syntax, start);
  for (const token of TOKEN_DIRECTIVES.flatMap(listed)) productions.terminal(token);
  const symbols = [...productions.symbols.values()];
  const terminals = symbols.filter((symbol) => symbol.token);
  const parser = buildParser(productions.all, [...terminals, ...symbols.filter((symbol) => !symbol.token)]);

  const directives: Directives = {
    texts: (directive) => listed(directive).flatMap((item) => textsOf(syntax, item)),
    terminals: (directive) =>
      listed(directive).flatMap((item) => {
        const found = [...terminals.keys()].filter((id) => isNamedBy(terminals[id], item));
        if (!found.length) throw new GrammarError(item.line, `%${directive} lists something that no rule uses`);
        return found;
      }),
  };
  const terminalRoles = readRoles(directives, terminals.length);
  const indentation = readIndentation(directives, listed('indentation')[0]?.line);

  const soft = directives.terminals('soft');
  const unwritten = [END, indentation?.indent, indentation?.dedent];
  const patterns = terminals.flatMap(({ token }, terminal): TokenPattern[] =>
    unwritten.includes(terminal)
      ? []
      : [{ terminal, pattern: token!, reserved: token!.kind === 'literal' && !soft.includes(terminal) }],
  );
  const tokenSets = tokenSetsByState(parser, patterns, terminalRoles);
  const distinctSets = [...new Set(tokenSets)];
  const lexer = buildLexer(syntax, distinctSets);

  return {
    terminalNames: terminals.map(({ name }) => name),
    terminalRoles,
    lexer: lexer.tables,
    parser,
    lexerStarts: tokenSets.map((tokens) => lexer.starts[distinctSets.indexOf(tokens)]),
    bars: productions.bars,
    indentation,
    surface: readSurface(directives, terminals),
  };
}

interface Directives {
  texts(directive: string): string[];
  terminals(directive: string): number[];
}

/** A template's bare name stands for all its instances. */
function isNamedBy({ name, token }: GrammarSymbol, item: Expression): boolean {
  if (token?.kind !== item.kind) return false;
  return item.kind === 'literal' ? item.text === name : item.kind === 'name' && item.name === name;
}

function readRoles(directives: Directives, terminalCount: number): TerminalRole[] {
  const roles = new Array<TerminalRole>(terminalCount).fill('plain');
  const byDirective: Record<string, TerminalRole> = {
    verbatim: 'verbatim',
    skip: 'skipped',
    comment: 'comment',
    openers: 'opener',
    closers: 'closer',
  };
  for (const [directive, role] of Object.entries(byDirective)) {
    for (const terminal of directives.terminals(directive)) roles[terminal] = role;
  }
  return roles;
}

function readIndentation(directives: Directives, line: number | undefined): Indentation | null {
  if (line === undefined) return null;
  const [newline, indent, dedent, join] = directives.terminals('indentation');
  const [maxLevels, maxBrackets] = directives.texts('limits').map(Number);
  if (join === undefined || !maxBrackets)
    throw new GrammarError(line, '%indentation needs four tokens, and %limits two numbers');
  return { newline, indent, dedent, join, maxLevels, maxBrackets };
}

function readSurface(directives: Directives, terminals: GrammarSymbol[]): Surface {
  const literals = (directive: string): string[] =>
    directives
      .terminals(directive)
      .flatMap((id) => (terminals[id].token?.kind === 'literal' ? terminals[id].name : []));
  return {
    lineComment: directives.texts('lineComment')[0] ?? '',
    quotes: directives.texts('quotes').sort((a, b) => b.length - a.length),
    openers: literals('openers').join(''),
    closers: literals('closers').join(''),
    clauses: directives.terminals('clauses').map((terminal) => [terminals[terminal].name, terminal]),
    statementWords: directives.texts('statementWords'),
  };
}

/**
 * Where a verbatim token may come, only the tokens that may come there are read. Everywhere else all other tokens
 * compete, valid or not, so that `ifx` is never split to fit.
 */
function tokenSetsByState(parser: ParserTables, patterns: TokenPattern[], roles: TerminalRole[]): TokenPattern[][] {
  const expectedByState = parser.names.map((_, state) =>
    patterns.filter(
      ({ terminal }) =>
        parser.next[state * parser.symbolCount + terminal] || parser.reductions[state * roles.length + terminal],
    ),
  );
  const isVerbatim = (tokens: TokenPattern[]): boolean => tokens.some(({ terminal }) => roles[terminal] === 'verbatim');
  const inVerbatim = new Set(expectedByState.filter(isVerbatim).flat());
  const inCode = new Set(expectedByState.filter((tokens) => !isVerbatim(tokens)).flat());
  const code = patterns.filter((token) => inCode.has(token) || !inVerbatim.has(token));

  const distinct = new Map<string, TokenPattern[]>();
  return expectedByState.map((tokens) => {
    if (!isVerbatim(tokens)) return code;
    const key = tokens.map(({ terminal }) => terminal).join();
    if (!distinct.has(key)) distinct.set(key, tokens);
    return distinct.get(key)!;
  });
}
