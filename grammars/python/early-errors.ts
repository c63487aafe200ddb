/** Errors that `compile` reports and the parser does not. */
import type { Statement } from '../../src/language/definition';
import { words } from '../tree';
import { badPatterns, debugBindings, misplacedWalruses, repeatedNames } from './binding-errors';
import {
  isCatchAll,
  isName,
  outline,
  parametersOf,
  scopeOf,
  splitAt,
  variablesIn,
  type Check,
  type Clause,
  type Token,
} from './outline';

const FUTURE_FEATURES = words(
  'annotations division absolute_import print_function unicode_literals generator_stop with_statement nested_scopes generators',
);

const texts = (tokens: Token[]): string => tokens.map(({ text }) => text).join(' ');
const hasComprehension = (tokens: Token[]): boolean => tokens.some(({ text }) => text === 'for');

/** The first words of the headers around a clause, as far as `last`. Any of them could have made it right. */
function headersOf({ parent }: Clause, last: Clause | null): Token[] {
  return parent ? [parent.tokens[0], ...(parent === last ? [] : headersOf(parent, last))] : [];
}

const misplacedJumps: Check = (clause) => {
  if (!['return', 'break', 'continue'].includes(clause.keyword)) return [];
  const targets = clause.keyword === 'return' ? ['def'] : ['for', 'while'];
  const isBarrier = ({ keyword, tokens }: Clause): boolean =>
    ['def', 'class'].includes(keyword) || (keyword === 'except' && tokens[1]?.text === '*');
  let header = clause.parent;
  while (header && !targets.includes(header.keyword) && !isBarrier(header)) header = header.parent;
  return header && targets.includes(header.keyword) ? [] : [[clause.tokens[0], ...headersOf(clause, header)]];
};

type Place = 'function' | 'async function' | 'lambda' | 'elsewhere';

const misplacedSuspensions: Check = (clause) => {
  const scope = scopeOf(clause);
  const errors: Token[][] = [];
  const visit = (tokens: Token[], outer: Place, mayAwait: boolean, comprehended: boolean): void => {
    let inLambda = false;
    tokens.forEach((token, index) => {
      if (token.text === 'lambda') inLambda = true;
      else if (token.text === ',' || token.text === 'for') inLambda = false;
      const place = inLambda ? 'lambda' : outer;
      const awaits = token.text === 'await' || (token.text === 'async' && tokens[index + 1]?.text !== 'def');
      const delegates = tokens[index + 1]?.text === 'from';
      const badYield =
        place === 'elsewhere' || (comprehended && !inLambda) || (place === 'async function' && delegates);
      if (awaits ? inLambda || !mayAwait : token.text === 'yield' && badYield)
        errors.push([token, ...headersOf(clause, scope)]);
      // A generator expression is a function of its own, and may await anywhere.
      const comprehends = hasComprehension(token.inside);
      visit(
        token.inside,
        place,
        (mayAwait && !inLambda) || (comprehends && token.text === '('),
        (comprehended && !inLambda) || comprehends,
      );
    });
  };
  const place = scope?.keyword !== 'def' ? 'elsewhere' : scope.isAsync ? 'async function' : 'function';
  visit(clause.tokens, place, place === 'async function', false);
  return errors;
};

const valuesFromAsyncGenerators: Check = (clause, all) => {
  const scope = scopeOf(clause);
  if (clause.keyword !== 'return' || clause.tokens.length === 1 || !scope?.isAsync) return [];
  const yields = all
    .filter((other) => scopeOf(other) === scope)
    .flatMap(variablesIn)
    .filter(({ text }) => text === 'yield');
  return yields.map((token) => [token, ...clause.tokens]);
};

const misplacedDeclarations: Check = (clause, all) => {
  if (clause.keyword !== 'global' && clause.keyword !== 'nonlocal') return [];
  const scope = scopeOf(clause);
  const variables = (owner: Clause | null, clauses: Clause[]): Token[] => [
    ...(owner ? parametersOf(owner) : []),
    ...clauses
      .filter((other) => scopeOf(other) === owner && other.keyword !== clause.keyword && other.keyword !== 'def')
      .flatMap(variablesIn),
  ];
  const earlier = variables(scope, all.slice(0, all.indexOf(clause)));
  const outer: Token[] = [];
  for (let owner = scope && scopeOf(scope); owner; owner = scopeOf(owner)) {
    if (owner.keyword === 'def') outer.push(...variables(owner, all));
  }
  return clause.tokens
    .slice(1)
    .filter(isName)
    .flatMap((name) => {
      const unbound = clause.keyword === 'nonlocal' && !outer.some(({ text }) => text === name.text);
      return unbound ? [[name]] : earlier.filter(({ text }) => text === name.text).map((use) => [use, name]);
    });
};

const misplacedImports: Check = (clause) => {
  const { keyword, tokens, parent, previous } = clause;
  const isFuture = (other: Clause): boolean => texts(other.tokens.slice(0, 2)) === 'from __future__';
  if (keyword !== 'from') return [];
  if (!isFuture(clause)) return tokens.at(-1)!.text === '*' && scopeOf(clause) ? [[tokens.at(-1)!]] : [];
  if (parent || (previous && !isFuture(previous) && (previous.keyword !== '"' || previous.previous)))
    return [[tokens[1], ...(previous?.tokens ?? [])]];
  const features = splitAt(tokens[3]?.text === '(' ? tokens[3].inside : tokens.slice(3), ',');
  return features.flatMap(([name]) => (name && !FUTURE_FEATURES.has(name.text) ? [[name]] : []));
};

const clausesAfterCatchAll: Check = ({ keyword, tokens, previous }) => {
  if (previous?.keyword !== keyword) return [];
  const pattern = previous.tokens.slice(1);
  return (keyword === 'except' && pattern.length === 0) || (keyword === 'case' && isCatchAll(pattern))
    ? [[tokens[0], ...previous.tokens]]
    : [];
};

const misplacedStars: Check = ({ keyword, tokens }) => {
  const skipped = Number(['return', 'yield', 'for'].includes(keyword));
  const sides = splitAt(tokens.slice(skipped), keyword === 'for' ? 'in' : '=');
  const stars = (list: Token[]): Token[] => splitAt(list, ',').flatMap(([first]) => (first?.text === '*' ? first : []));
  const alone = sides.filter((side) => splitAt(side, ',').length === 1).map(stars);
  const targets = keyword === 'for' ? sides.slice(0, 1) : sides.slice(0, -1);
  return [...alone, ...targets.map(stars).filter(({ length }) => length > 1)];
};

const CHECKS = [
  misplacedJumps,
  misplacedSuspensions,
  valuesFromAsyncGenerators,
  repeatedNames,
  debugBindings,
  misplacedWalruses,
  badPatterns,
  misplacedDeclarations,
  misplacedImports,
  clausesAfterCatchAll,
  misplacedStars,
];

export function addsEarlyError(statements: Statement[]): boolean {
  const clauses = outline(statements);
  // An error lies in a clause, its headers and the clause before it. Only these words look at the whole scope.
  const concerned = ({ keyword, touched, parent, previous }: Clause): boolean =>
    touched ||
    previous?.touched === true ||
    ['return', 'global', 'nonlocal'].includes(keyword) ||
    (parent !== null && concerned(parent));
  return clauses
    .filter(concerned)
    .some((clause) =>
      CHECKS.some((check) => check(clause, clauses).some((error) => error.some(({ written }) => written))),
    );
}
