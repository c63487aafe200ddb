/** Errors that `compile` reports and the parser does not. */
import type { EditedView } from '../../src/languages/definition';
import { words } from '../tree';
import { badPatterns, bindingsOf, misplacedWalruses, repeatedNames } from './binding-errors';
import { boundIn, parametersOf, variablesIn } from './bindings';
import { isCatchAll, opensScope, outline, scopeOf, type Check, type Clause } from './outline';
import { allLists, isName, splitAt, type Token } from './tokens';

const FUTURE_FEATURES = words(
  'annotations division absolute_import print_function unicode_literals generator_stop with_statement nested_scopes generators',
);

const AUGMENTING = /^([-+*/%@&|^]|\*\*|\/\/|<<|>>)=$/;

const texts = (tokens: Token[]): string => tokens.map(({ text }) => text).join(' ');
const hasComprehension = (tokens: Token[]): boolean => tokens.some(({ text }) => text === 'for');

/** The first words of the headers around a clause, as far as `last`. Any of them could have made it right. */
function headersOf({ parent }: Clause, last: Clause | null): Token[] {
  return parent ? [parent.tokens[0], ...(parent === last ? [] : headersOf(parent, last))] : [];
}

export const misplacedJumps: Check = (clause) => {
  if (!['return', 'break', 'continue'].includes(clause.keyword)) return [];
  const targets = clause.keyword === 'return' ? ['def'] : ['for', 'while'];
  const isBarrier = ({ keyword, tokens }: Clause): boolean =>
    ['def', 'class'].includes(keyword) || (keyword === 'except' && tokens[1]?.text === '*');
  let header = clause.parent;
  while (header && !targets.includes(header.keyword) && !isBarrier(header)) header = header.parent;
  return header && targets.includes(header.keyword) ? [] : [[clause.tokens[0], ...headersOf(clause, header)]];
};

type Place = 'function' | 'async function' | 'lambda' | 'elsewhere';

export const misplacedSuspensions: Check = (clause) => {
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
    .flatMap(({ tokens }) => variablesIn(tokens))
    .filter(({ text }) => text === 'yield');
  return yields.map((token) => [token, ...clause.tokens]);
};

const misplacedDeclarations: Check = (clause, all) => {
  if (clause.keyword !== 'global' && clause.keyword !== 'nonlocal') return [];
  const scope = scopeOf(clause);
  // Outside a function it has no use, and the names that it would clash with may be anywhere.
  if (scope?.keyword !== 'def') return [[clause.tokens[0], ...(scope?.tokens ?? [])]];
  const own = all.filter((other) => scopeOf(other) === scope && other.keyword !== clause.keyword);
  const clashing = own.flatMap((other) => {
    const isEarlier = all.indexOf(other) < all.indexOf(clause);
    if (other.keyword === 'def') return isEarlier ? boundIn(other.tokens) : [];
    const isAnnotated = other.tokens[1]?.text === ':';
    return isEarlier || /^(global|nonlocal)$/.test(other.keyword)
      ? variablesIn(other.tokens)
      : isAnnotated
        ? other.tokens[0]
        : [];
  });
  const outer: Token[] = [];
  for (let owner = scopeOf(scope); owner; owner = scopeOf(owner)) {
    const clauses = all.filter((other) => scopeOf(other) === owner && other.keyword !== 'global');
    if (owner.keyword === 'def')
      outer.push(
        ...parametersOf(owner.tokens),
        ...clauses.flatMap(({ tokens }) => [...boundIn(tokens), ...updatedIn(tokens)]),
      );
  }
  return clause.tokens
    .slice(1)
    .filter(isName)
    .flatMap((name) => {
      const unbound = clause.keyword === 'nonlocal' && !outer.some(({ text }) => text === name.text);
      const uses = [...parametersOf(scope.tokens), ...clashing].filter(({ text }) => text === name.text);
      return unbound ? [[name]] : uses.map((use) => [use, name]);
    });
};

const updatedIn = (tokens: Token[]): Token[] => (AUGMENTING.test(tokens[1]?.text) ? [tokens[0]] : []);

export const misplacedImports: Check = (clause) => {
  const { keyword, tokens, parent, previous } = clause;
  const isFuture = (other: Clause): boolean => texts(other.tokens.slice(0, 2)) === 'from __future__';
  if (keyword !== 'from') return [];
  if (!isFuture(clause)) return tokens.at(-1)!.text === '*' && scopeOf(clause) ? [[tokens.at(-1)!]] : [];
  // Only the docstring and its like may stand before it.
  const intruders: Token[] = parent ? [parent.tokens[0]] : [];
  for (let other = previous; other; other = other.previous) {
    const isDocstring = !other.previous && other.tokens.every(({ text, isPlain }) => text === '"' && isPlain);
    if (!isFuture(other) && !isDocstring) intruders.push(...other.tokens, ...(other.previous?.tokens ?? []));
  }
  const features = splitAt(tokens[3]?.text === '(' ? tokens[3].inside : tokens.slice(3), ',');
  const unknown = features.flatMap(([name]) => (name && !FUTURE_FEATURES.has(name.text) ? [[name]] : []));
  return intruders.length ? [[tokens[1], ...intruders], ...unknown] : unknown;
};

export const clausesAfterCatchAll: Check = ({ keyword, tokens, previous }) => {
  if (previous?.keyword !== keyword) return [];
  const pattern = previous.tokens.slice(1);
  return (keyword === 'except' && pattern.length === 0) || (keyword === 'case' && isCatchAll(pattern))
    ? [[tokens[0], ...previous.tokens]]
    : [];
};

/** A star needs a list around it, and a list of targets takes only one. */
const misplacedStars: Check = ({ keyword, tokens }) => {
  if (['from', 'except', 'def', 'case'].includes(keyword)) return [];
  const bare = tokens.slice(Number(tokens[0].text === 'async')).map((token, index) => {
    const separates = AUGMENTING.test(token.text) || (keyword === 'for' && token.text === 'in');
    const leads = token.text === 'yield' || (index === 0 && ['return', 'for', 'match'].includes(keyword));
    return separates || leads ? { ...token, text: '=' } : token;
  });
  const sides = splitAt(bare, '=');
  const stars = (list: Token[]): Token[] => splitAt(list, ',').flatMap(([first]) => (first?.text === '*' ? first : []));
  const yielded = allLists(tokens)
    .slice(1)
    .flatMap(([first, ...value]) => (first.text === 'yield' ? [value] : []));
  const fields = allLists(tokens)
    .flat()
    .flatMap(({ text, inside }) => (text === '"' ? inside.map((field) => field.inside) : []));
  const named = keyword === 'with' ? [tokens, tokens.at(-1)!.inside].flatMap((list) => splitAt(list, ',')) : [];
  const looped = allLists(tokens)
    .slice(1)
    .flatMap((list) =>
      splitAt(list, 'for')
        .slice(1)
        .map((loop) => splitAt(loop, 'in')[0]),
    );
  const others = [...looped, ...named.flatMap((item) => splitAt(item, 'as').slice(1))];
  const alone = [...sides, ...others, ...yielded, ...fields].filter(
    (side) => splitAt(side, ',').length === 1 && stars(side).length,
  );
  const unpacking = (list: Token[]): Token[][] => [
    list,
    ...splitAt(list, ',').flatMap((target) => {
      const [first, ...others] = target.filter(({ text }) => text !== '*');
      return first?.inside.length && others.length === 0 ? unpacking(first.inside) : [];
    }),
  ];
  const targets = [...sides.slice(0, -1), ...others].flatMap(unpacking);
  return [...alone, ...targets.map(stars).filter(({ length }) => length > 1)];
};

const CHECKS = [
  misplacedJumps,
  misplacedSuspensions,
  valuesFromAsyncGenerators,
  repeatedNames,
  bindingsOf('__debug__'),
  misplacedWalruses,
  badPatterns,
  misplacedDeclarations,
  misplacedImports,
  clausesAfterCatchAll,
  misplacedStars,
];

/** CPython 3.13 cannot compile a docstring with one. */
const SURROGATE = /\\(u|U0000)[dD][89a-fA-F]/g;

function addsSurrogate({ line, original }: EditedView): boolean {
  const count = (text: string): number => text.match(SURROGATE)?.length ?? 0;
  return count(line.text) > count(original().line.text);
}

/** An encoding that the file is not in, or that does not exist, makes all of it unreadable. */
export function changesEncoding({ line, original }: EditedView): boolean {
  const declared = (text: string): string | undefined => /^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/m.exec(text)?.[1];
  return line.number < 2 && ![declared(original().line.text), 'utf-8'].includes(declared(line.text));
}

export function addsEarlyError(view: EditedView): boolean {
  return addsSurrogate(view) || changesEncoding(view) || failsCheck(CHECKS, view);
}

/** Whether the suggestion wrote a token of an error that one of the checks finds, or made such errors more. */
export function failsCheck(checks: Check[], view: EditedView): boolean {
  const errorsIn = ({ statements }: EditedView): Token[][] =>
    outline(statements(opensScope)).flatMap((clause, _, all) => checks.flatMap((check) => check(clause, all)));
  const errors = errorsIn(view);
  if (errors.flat().some(({ place, follows }) => place === 'written' || place === 'ended' || follows)) return true;
  // It may also move a statement into another block, or rename what a `nonlocal` stands for.
  return errors.length > 0 && errors.length > errorsIn(view.original()).length;
}
