/** Finds names that are read while nothing in scope defines them. */
import type { LineSearch, Statement } from '../../src/languages/definition';
import { words } from '../tree';
import { boundIn, boundInPassing, parametersOf, targetsIn, variablesIn } from './bindings';
import { outline, scopeOf, type Clause } from './outline';
import type { Token } from './tokens';

const ALWAYS_KNOWN = words(
  `BaseException BaseExceptionGroup Ellipsis Exception ExceptionGroup False GeneratorExit KeyboardInterrupt None
  NotImplemented StopAsyncIteration StopIteration SystemExit True _ abs aiter all and anext any as ascii assert
  async await bin bool break breakpoint bytearray bytes callable case chr class classmethod compile complex
  continue copyright credits def del delattr dict dir divmod elif else enumerate eval except exec exit filter
  finally float for format from frozenset getattr global globals hasattr hash help hex id if import in input int
  is isinstance issubclass iter lambda len license list locals map match max memoryview min next nonlocal not
  object oct open or ord pass pow print property quit raise range repr return reversed round set setattr slice
  sorted staticmethod str sum super try tuple type vars while with yield zip`,
);
const KNOWN_BY_FORM = /^__|(Error|Warning)$/;
const ONLY_DEFINING = ['def', 'class', 'import', 'from', 'global', 'nonlocal', 'case'];

export function isBuiltIn(name: string): boolean {
  return ALWAYS_KNOWN.has(name) || KNOWN_BY_FORM.test(name);
}

export function unknownNames(statements: Statement[], someLine: LineSearch): string[] {
  const clauses = outline(statements);
  const unknown = clauses.flatMap((clause) => {
    const read = readBy(clause).filter(({ place }) => place === 'written');
    if (read.length === 0) return [];
    const scopes = scopesOf(clause);
    const visible = clauses.filter((other) => scopes.includes(scopeOf(other)));
    // A name that the user has written is taken to exist.
    const usersOwn = visible.flatMap(readBy).filter(({ place }) => place !== 'written');
    return without(read, [
      ...usersOwn,
      ...visible.flatMap(({ tokens }) => boundIn(tokens)),
      ...parametersAround(clause),
    ]);
  });
  return notGlobal(unknown, someLine);
}

export function missingNames(statements: Statement[], someLine: LineSearch): string[] {
  const clauses = outline(statements);
  const missing = clauses.flatMap((clause, index) => {
    const read = readBy(clause).filter(({ place }) => place === 'later');
    const [own, ...outer] = scopesOf(clause);
    if (read.length === 0 || [own, ...outer].some((scope) => scope?.keyword === 'def' && scope.cutOff)) return [];
    const earlier = clauses.filter(
      (other, at) => outer.includes(scopeOf(other)) || (scopeOf(other) === own && at < index),
    );
    return without(read, [
      ...earlier.flatMap(({ tokens }) => boundIn(tokens)),
      ...boundInPassing(clause.tokens),
      ...parametersAround(clause),
    ]);
  });
  return notGlobal(missing, someLine);
}

/** Innermost first, and null for the module. */
function scopesOf(clause: Clause): (Clause | null)[] {
  const scope = scopeOf(clause);
  return scope ? [scope, ...scopesOf(scope)] : [null];
}

function parametersAround(clause: Clause): Token[] {
  return scopesOf(clause).flatMap((scope) => (scope ? parametersOf(scope.tokens) : []));
}

function without(read: Token[], bound: Token[]): string[] {
  const known = new Set(bound.map(({ text }) => text));
  return read.map(({ text }) => text).filter((name) => !known.has(name));
}

function notGlobal(names: string[], someLine: LineSearch): string[] {
  const unknown = [...new Set(names)].filter((name) => {
    const word = `\\b${name}\\b`;
    // An import of many lines lists its names on lines of their own.
    const listed = `(\\w+( as \\w+)?,\\s*)*(\\w+ as )?${name}\\s*([,)#\\\\]|$)`;
    const imported = `^\\s*((from|import) .*${word}|${listed})`;
    const topLevel = `^((async )?def ${word}|class ${word}|(for|with|type) .*${word}|(?!def |async |class )([\\w(][^=]*)?${word}[^=(]*(=|:))`;
    const defines = new RegExp(`${imported}|${topLevel}`);
    return !someLine(name, (line) => defines.test(line));
  });
  return unknown.length && importsAll(someLine) ? [] : unknown;
}

export function importsAll(someLine: LineSearch): boolean {
  return someLine('import *', () => true);
}

function readBy(clause: Clause): Token[] {
  if (ONLY_DEFINING.includes(clause.keyword)) return [];
  const targets = targetsIn(clause.tokens);
  return variablesIn(clause.tokens).filter((token) => !targets.includes(token) && !isBuiltIn(token.text));
}
