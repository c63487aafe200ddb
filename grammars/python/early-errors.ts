/** Errors that `compile` reports and the parser does not. */
import type { EditedView } from '../../src/languages/definition';
import { words } from '../tree';
import { badTypeParameters, effectsInAnnotations } from './annotation-errors';
import { bareWalruses, debugBindings, misplacedWalruses, repeatedNames } from './binding-errors';
import { boundIn, parametersOf, variablesIn } from './bindings';
import { opensScope, outline, scopeOf, type Check, type Clause } from './outline';
import { badPatterns, isCatchAll } from './pattern-errors';
import { AUGMENTING, allLists, inLambdaBody, isName, isPlainString, splitAt, type Token } from './tokens';

const FUTURE_FEATURES = words(
  'annotations division absolute_import print_function unicode_literals generator_stop with_statement nested_scopes generators',
);

const texts = (tokens: Token[]): string => tokens.map(({ text }) => text).join(' ');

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

/** Which of `yield`, `yield from` and `await` may stand in a place. */
interface Suspensions {
  yields: boolean;
  delegates: boolean;
  awaits: boolean;
}

const IN_LAMBDA: Suspensions = { yields: true, delegates: true, awaits: false };

/** For each token in a bracket: whether a comprehension's own scope holds it. What the first loop runs over is outside. */
function inComprehension(tokens: Token[]): boolean[] {
  const loop = tokens.findIndex(({ text }) => text === 'for');
  const source = tokens.findIndex(({ text }, index) => index > loop && text === 'in');
  const end = tokens.findIndex(({ text }, index) => index > source && /^(async|for|if)$/.test(text));
  return tokens.map((_, index) => loop >= 0 && (index <= source || (end >= 0 && index >= end)));
}

export const misplacedSuspensions: Check = (clause) => {
  const scope = scopeOf(clause);
  const errors: Token[][] = [];
  const visit = (tokens: Token[], outer: Suspensions, opener?: string): void => {
    const [inLambda, comprehended] = [inLambdaBody(tokens), opener ? inComprehension(tokens) : []];
    // A generator expression is a function of its own, and may await anywhere.
    const own = { yields: false, delegates: false, awaits: outer.awaits || opener === '(' };
    tokens.forEach((token, index) => {
      const allowed = inLambda[index] ? IN_LAMBDA : comprehended[index] ? own : outer;
      const next = tokens[index + 1]?.text;
      const awaits = token.text === 'await' || (token.text === 'async' && next !== 'def');
      if (awaits ? !allowed.awaits : token.text === 'yield' && !(next === 'from' ? allowed.delegates : allowed.yields))
        errors.push([token, ...headersOf(clause, scope)]);
      visit(token.inside, allowed, token.text);
    });
  };
  const yields = scope?.keyword === 'def';
  visit(clause.tokens, { yields, delegates: yields && !scope.isAsync, awaits: yields && scope.isAsync });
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

/** The names that a clause's own scope sees in it. Those of a function's parameters are in another. */
function mentionedIn({ tokens }: Clause): Token[] {
  const parameters = parametersOf(tokens);
  return variablesIn(tokens).filter((token) => !parameters.includes(token));
}

/** Whether a function around `scope` has that variable. A `global` on the way hides those further out. */
function hasOuterVariable(name: string, scope: Clause, all: Clause[]): boolean {
  const owner = scopeOf(scope);
  if (owner?.keyword !== 'def') return !!owner && hasOuterVariable(name, owner, all);
  const clauses = all.filter((other) => scopeOf(other) === owner);
  const has = (tokens: Token[]): boolean => tokens.some(({ text }) => text === name);
  if (clauses.some(({ keyword, tokens }) => keyword === 'global' && has(tokens))) return false;
  const bound = clauses.flatMap(({ tokens }) => [...boundIn(tokens), ...updatedIn(tokens)]);
  return has([...parametersOf(owner.tokens), ...bound]) || hasOuterVariable(name, owner, all);
}

const misplacedDeclarations: Check = (clause, all) => {
  const { keyword, tokens } = clause;
  if (keyword !== 'global' && keyword !== 'nonlocal') return [];
  const scope = scopeOf(clause);
  const own = all.filter((other) => scopeOf(other) === scope && other.keyword !== keyword);
  const clashing = own.flatMap((other) => {
    if (all.indexOf(other) < all.indexOf(clause) || /^(global|nonlocal)$/.test(other.keyword))
      return mentionedIn(other);
    return scope && isName(other.tokens[0]) && other.tokens[1]?.text === ':' ? other.tokens[0] : [];
  });
  const clashes = tokens
    .slice(1)
    .filter(isName)
    .flatMap((name) => {
      if (keyword === 'nonlocal' && !(scope && hasOuterVariable(name.text, scope, all))) return [[name]];
      const uses = [...parametersOf(scope?.tokens ?? []), ...clashing].filter(({ text }) => text === name.text);
      return uses.map((use) => [use, name]);
    });
  // Outside a function it has no use, and the names that it would clash with may be anywhere.
  return scope?.keyword === 'def' ? clashes : [[tokens[0], ...(scope?.tokens ?? [])], ...clashes];
};

const updatedIn = (tokens: Token[]): Token[] => (AUGMENTING.test(tokens[1]?.text) ? [tokens[0]] : []);

export const misplacedImports: Check = (clause) => {
  const { keyword, tokens, parent, previous } = clause;
  const isFuture = (other: Clause): boolean => texts(other.tokens.slice(0, 2)) === 'from __future__';
  if (keyword !== 'from') return [];
  // Before 3.13, dots before that name do not count.
  if (/^from [. ]+__future__ import/.test(texts(tokens))) return [tokens];
  if (!isFuture(clause)) return tokens.at(-1)!.text === '*' && scopeOf(clause) ? [[tokens.at(-1)!]] : [];
  // Only the docstring and its like may stand before it.
  const intruders: Token[] = parent ? [parent.tokens[0]] : [];
  for (let other = previous; other; other = other.previous) {
    const isDocstring = !other.previous && other.tokens.every(isPlainString);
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
    ? [[tokens[0], ...allLists(previous.tokens).flat()]]
    : [];
};

/** A star needs a list around it, and a list of targets takes only one. */
const misplacedStars: Check = ({ keyword, parent, tokens }) => {
  const bare = tokens.slice(Number(tokens[0].text === 'async')).map((token, index) => {
    const separates = AUGMENTING.test(token.text) || (keyword === 'for' && token.text === 'in');
    const leads = token.text === 'yield' || (index === 0 && ['return', 'for', 'match'].includes(keyword));
    return separates || leads ? { ...token, text: '=' } : token;
  });
  const hasOtherStars = ['from', 'except', 'def'].includes(keyword) || parent?.keyword === 'match';
  const sides = hasOtherStars ? [] : splitAt(bare, '=');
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
  debugBindings,
  misplacedWalruses,
  bareWalruses,
  badPatterns,
  badTypeParameters,
  effectsInAnnotations,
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
export function leavesOtherEncoding({ line, original }: EditedView): boolean {
  const declared = (text: string): string | undefined => /^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/m.exec(text)?.[1];
  return (
    line.number < 2 && declared(line.text) !== 'utf-8' && [line, original().line].some(({ text }) => declared(text))
  );
}

export function addsEarlyError(view: EditedView): boolean {
  return addsSurrogate(view) || leavesOtherEncoding(view) || failsCheck(CHECKS, view);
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
