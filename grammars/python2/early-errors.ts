/** Errors that Python 2.7's `compile` reports and its grammar does not. Most are Python 3's too. */
import type { EditedView } from '../../src/languages/definition';
import { debugBindings, repeatedNames } from '../python/binding-errors';
import { variablesIn } from '../python/bindings';
import {
  clausesAfterCatchAll,
  failsCheck,
  leavesOtherEncoding,
  misplacedImports,
  misplacedJumps,
  misplacedSuspensions,
} from '../python/early-errors';
import { scopeOf, type Check, type Clause } from '../python/outline';
import { allLists, isName, splitAt, type Token } from '../python/tokens';

const ENCODING_LINE = /^[ \t\f]*#.*coding[:=]\s*utf-?8/i;
const IMPORTS_PRINT = /^(from __future__ import [^#]*|[\s\w,]*,\s*|\s+)print_function\s*([,)#;]|$)/;

const HIGH_BYTE = /\P{ASCII}|\\(x[89a-fA-F]|[2367][0-7][0-7])/u;

/** An operator that needs an operand before it. */
const INFIX = /^([-+*/%&|^<>=!,.]*[*/%&|^<>=,.]|and|or|in|is|if)$/;

const ownClauses = (scope: Clause | null, all: Clause[]): Clause[] => all.filter((other) => scopeOf(other) === scope);

/** With those of its inner scopes. */
function clausesWithin(scope: Clause, all: Clause[]): Clause[] {
  const isWithin = (other: Clause | null): boolean =>
    other !== null && (scopeOf(other) === scope || isWithin(scopeOf(other)));
  return all.filter(isWithin);
}

const misplacedYields: Check = (clause, all) =>
  misplacedSuspensions(clause, all).filter(([{ text }]) => text === 'yield');

const valuesFromGenerators: Check = (clause, all) => {
  if (clause.keyword !== 'return' || clause.tokens.length === 1) return [];
  const yields = ownClauses(scopeOf(clause), all)
    .flatMap(({ tokens }) => variablesIn(tokens))
    .filter(({ text }) => text === 'yield');
  return yields.map((token) => [token, ...clause.tokens]);
};

const continuesInFinally: Check = ({ keyword, tokens, parent }) => {
  let header = keyword === 'continue' ? parent : null;
  while (header && !['for', 'while', 'finally'].includes(header.keyword)) header = header.parent;
  return header?.keyword === 'finally' ? [[tokens[0], header.tokens[0]]] : [];
};

/** These are refused only in some functions, by what else the function holds, and so are written in none. */
const dynamicNames: Check = (clause, all) => {
  const { keyword, tokens } = clause;
  const isBareExec = keyword === 'exec' && !tokens.some(({ text }) => text === 'in');
  const scope = isBareExec ? scopeOf(clause) : null;
  if (!scope) return [];
  // An inner function may read a name from outside.
  const inner = [scope, ...clausesWithin(scope, all)].flatMap((other) => {
    const own = allLists(other.tokens).flat();
    return scopeOf(other) !== scope || own.some(({ text }) => text === 'def' || text === 'lambda') ? own : [];
  });
  return [[...tokens, ...inner]];
};

/** A variable that an inner function reads cannot be deleted. */
const deletedCells: Check = (clause, all) => {
  const scope = clause.keyword === 'del' ? scopeOf(clause) : null;
  if (scope?.keyword !== 'def') return [];
  const isInner = (other: Clause): boolean =>
    scopeOf(other) !== scope ||
    variablesIn(other.tokens).some(({ text }) => text === 'lambda' || (text === 'for' && other.keyword !== 'for'));
  const read = clausesWithin(scope, all)
    .filter(isInner)
    .flatMap(({ tokens }) => variablesIn(tokens));
  return splitAt(clause.tokens.slice(1), ',').flatMap(([name, ...more]) =>
    more.length ? [] : read.filter(({ text }) => text === name?.text).map((use) => [use, name]),
  );
};

const globalParameters: Check = (clause) => {
  const header = clause.keyword === 'global' ? scopeOf(clause) : null;
  const parameters = header ? allLists(header.tokens).slice(1).flat() : [];
  return clause.tokens.flatMap((name): Token[][] =>
    parameters.filter(({ text }) => text === name.text && text !== ',').map((own) => [own, name]),
  );
};

/** A generator expression needs brackets of its own, unless it is the only argument. */
const bareGenerators: Check = ({ tokens }) =>
  allLists(tokens)
    .flat()
    .filter(({ text, inside }) => text === '(' && inside.some((token) => token.text === 'for'))
    .map(({ inside }) => inside.filter((token, index) => token.text !== ',' || !isInTargets(inside, index)))
    .filter((list) => splitAt(list, ',').filter(({ length }) => length > 0).length > 1);

function isInTargets(list: Token[], index: number): boolean {
  return list.slice(0, index).findLast(({ text }) => text === 'for' || text === 'in')?.text === 'for';
}

/** A string of bytes beside a Unicode string is decoded as ASCII. */
const undecodableStrings: Check = ({ tokens }) =>
  allLists(tokens).flatMap((list) => {
    const runs: Token[][] = [[]];
    for (const token of list)
      if (token.text === '"') runs.at(-1)!.push(token);
      else runs.push([]);
    const isUnicode = ({ prefix }: Token): boolean => /u/i.test(prefix!);
    return runs.filter(
      (run) => run.some(isUnicode) && run.some((one) => !isUnicode(one) && HIGH_BYTE.test(one.content!)),
    );
  });

const CHECKS = [
  misplacedJumps,
  misplacedYields,
  valuesFromGenerators,
  continuesInFinally,
  repeatedNames,
  debugBindings,
  misplacedImports,
  clausesAfterCatchAll,
  dynamicNames,
  deletedCells,
  globalParameters,
  bareGenerators,
  undecodableStrings,
];

/** `print` is a statement, unless the file imports the function. */
const printAsStatement: Check = ({ tokens }) => {
  const [first, list, third] = tokens;
  const asName = allLists(tokens).flatMap((all) => all.filter((token) => token.text === 'print' && token !== first));
  const items = first.text === 'print' && list?.text === '(' ? splitAt(list.inside, ',') : [];
  const onlyInCalls = items.filter(([start, next]) => /^\*\*?$/.test(start?.text) || next?.text === '=');
  const redirects = list?.text === '>' && third?.text === '>';
  const printsNothing = redirects && tokens.at(-1)!.text === ',' && splitAt(tokens, ',').length === 2;
  const isSliced =
    list?.text === '[' &&
    (splitAt(list.inside, ':').length > 1 ||
      list.inside.some(({ text }, index, all) => text === '...' || (text === '.' && all[index + 1]?.text === '.')));
  const isOperand =
    printsNothing || isSliced || splitAt(tokens, '=').length > 1 || (INFIX.test(list?.text ?? '') && !redirects);
  const asOperand = first.text === 'print' && isOperand ? [tokens] : [];
  return [...asName.map((token) => [token]), ...onlyInCalls, ...asOperand];
};

const printAsFunction: Check = ({ tokens }) => {
  const [first, next, after] = tokens;
  return first.text === 'print' && next && (next.text !== '(' || isName(after)) ? [tokens] : [];
};

export function addsEarlyError(view: EditedView): boolean {
  const { someLine, written } = view;
  // A file without an encoding line is ASCII.
  if (/\P{ASCII}/u.test(written) && !someLine('coding', (line) => ENCODING_LINE.test(line))) return true;
  // A joined line may not be empty.
  if (/\\\n[ \t]*[#\n]/.test(written)) return true;
  const print = someLine('print_function', (line) => IMPORTS_PRINT.test(line)) ? printAsFunction : printAsStatement;
  return leavesOtherEncoding(view) || failsCheck([...CHECKS, print], view);
}
