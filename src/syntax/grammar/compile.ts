/** Grammar text to tables: joins the parser, the lexer and the directives. */
import { buildParser } from './lalr';
import { buildLexer, type TokenPattern } from './lexer';
import { Productions, type GrammarSymbol } from './productions';
import { GrammarError, parseGrammar, type Expression } from './syntax';
import { END, type Indentation, type ParserTables, type Surface, type Tables, type TerminalRole } from './tables';
import { textsOf } from './templates';

/** Directives that name tokens which no rule need use. */
const TOKEN_DIRECTIVES = ['skip', 'comment', 'forbid', 'indentation', 'lineBreaks'];
const DIRECTIVES = [
  ...TOKEN_DIRECTIVES,
  'start',
  'soft',
  'verbatim',
  'contextual',
  'shortest',
  'semicolon',
  'statements',
  'openers',
  'closers',
  'limits',
  'tabs',
  'quotes',
  'clauses',
  'decorator',
  'statementWords',
  'lineComment',
  'blockComment',
  'extensions',
];

/** `flags` choose a dialect. */
export function compileGrammar(text: string, flags: string[] = []): Tables {
  const syntax = parseGrammar(text, flags);
  for (const [name, [first]] of syntax.directives) {
    if (!DIRECTIVES.includes(name)) throw new GrammarError(first?.line ?? 1, `there is no directive %${name}`);
  }
  const listed = (directive: string): Expression[] => syntax.directives.get(directive) ?? [];
  const [start] = listed('start');
  if (start?.kind !== 'name') throw new GrammarError(start?.line ?? 1, '%start must name the first rule');

  const productions = new Productions(syntax, start, listed('statements'));
  for (const token of TOKEN_DIRECTIVES.flatMap(listed)) productions.terminal(token);
  const symbols = [...productions.symbols.values()];
  const terminals = symbols.filter((symbol) => symbol.token);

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

  const parser = buildParser(
    productions.all,
    [...terminals, ...symbols.filter((symbol) => !symbol.token)],
    terminalRoles.map((role) => Number(role === 'opener') - Number(role === 'closer')),
  );
  const [automatic, ...before] = directives.terminals('semicolon');
  const statement = productions.statement && terminals.indexOf(productions.statement);

  const [soft, shortest] = [directives.terminals('soft'), directives.terminals('shortest')];
  const unwritten = [END, indentation?.indent, indentation?.dedent, automatic, statement];
  const patterns = terminals
    .map(({ name, token, line }, terminal): TokenPattern => ({
      terminal,
      pattern: token!,
      line: token!.kind === 'name' ? (syntax.definitions.get(name)?.line ?? line) : line,
      reserved: token!.kind === 'literal' && !soft.includes(terminal),
      shortest: shortest.includes(terminal),
    }))
    .filter(({ terminal }) => !unwritten.includes(terminal));
  const tokenSets = tokenSetsByState(parser, patterns, terminalRoles);
  const distinctSets = [...new Set(tokenSets)];
  const lexer = buildLexer(syntax, distinctSets);

  return {
    terminalNames: terminals.map(({ name }) => name),
    terminalRoles,
    terminalSpacings: terminals.map(({ spacing }) => spacing ?? null),
    lexer: lexer.tables,
    parser,
    lexerStarts: tokenSets.map((tokens) => lexer.starts[distinctSets.indexOf(tokens)]),
    bars: productions.bars,
    indentation,
    lineBreaks: directives.terminals('lineBreaks'),
    semicolon: automatic === undefined ? null : { terminal: automatic, before },
    statement,
    surface: readSurface(directives, terminals),
    extensions: directives.texts('extensions'),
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
    contextual: 'contextual',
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
  return { newline, indent, dedent, join, maxLevels, maxBrackets, mixedTabs: directives.texts('tabs')[0] === 'mixed' };
}

function readSurface(directives: Directives, terminals: GrammarSymbol[]): Surface {
  const literals = (directive: string): string[] =>
    directives
      .terminals(directive)
      .flatMap((id) => (terminals[id].token?.kind === 'literal' && !terminals[id].spacing ? terminals[id].name : []))
      .filter((text) => text.length === 1);
  const [lineComment = '', ...others] = directives.texts('lineComment');
  const [start, end] = directives.texts('blockComment');
  return {
    lineComment,
    otherLineComments: others.length ? others : undefined,
    blockComment: end ? [start, end] : null,
    quotes: directives.texts('quotes').sort((a, b) => b.length - a.length),
    openers: literals('openers').join(''),
    closers: literals('closers').join(''),
    clauses: directives.terminals('clauses').map((terminal) => [terminals[terminal].name, terminal]),
    statementWords: directives.texts('statementWords'),
    decorator: directives.texts('decorator').at(0),
  };
}

/**
 * Where a verbatim or contextual token may come, only the tokens that may come there are read. Everywhere else all
 * other tokens compete, valid or not, so that `ifx` is never split to fit.
 */
function tokenSetsByState(parser: ParserTables, patterns: TokenPattern[], roles: TerminalRole[]): TokenPattern[][] {
  const expectedByState = parser.names.map((_, state) =>
    patterns.filter(
      ({ terminal }) =>
        parser.next[state * parser.symbolCount + terminal] || parser.reductions[state * roles.length + terminal],
    ),
  );
  const has = (tokens: TokenPattern[], ...wanted: TerminalRole[]): boolean =>
    tokens.some(({ terminal }) => wanted.includes(roles[terminal]));
  const [inCode, elsewhere] = [new Set<TokenPattern>(), new Set<TokenPattern>()];
  for (const tokens of expectedByState) {
    const found = has(tokens, 'verbatim', 'contextual') ? elsewhere : inCode;
    for (const token of tokens) found.add(token);
  }
  const code = patterns.filter((token) => inCode.has(token) || !elsewhere.has(token));
  const skipped = patterns.filter((token) => has([token], 'skipped', 'comment'));

  const distinct = new Map<string, TokenPattern[]>();
  return expectedByState.map((tokens) => {
    if (!has(tokens, 'verbatim', 'contextual')) return code;
    const key = tokens.map(({ terminal }) => terminal).join();
    if (!distinct.has(key)) distinct.set(key, has(tokens, 'verbatim') ? tokens : [...tokens, ...skipped]);
    return distinct.get(key)!;
  });
}
