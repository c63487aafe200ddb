/** Finds names that a suggestion reads and nothing in scope defines. */
import type { Statement } from '../../src/language/definition';
import { allLists, outline, parametersOf, scopeOf, splitAt, variablesIn, type Clause, type Token } from './outline';

const ALWAYS_KNOWN = new Set(
  `BaseException BaseExceptionGroup Ellipsis Exception ExceptionGroup False GeneratorExit KeyboardInterrupt None
  NotImplemented StopAsyncIteration StopIteration SystemExit True _ abs aiter all and anext any as ascii assert
  async await bin bool break breakpoint bytearray bytes callable case chr class classmethod compile complex
  continue copyright credits def del delattr dict dir divmod elif else enumerate eval except exec exit filter
  finally float for format from frozenset getattr global globals hasattr hash help hex id if import in input int
  is isinstance issubclass iter lambda len license list locals map match max memoryview min next nonlocal not
  object oct open or ord pass pow print property quit raise range repr return reversed round set setattr slice
  sorted staticmethod str sum super try tuple type vars while with yield zip`.split(/\s+/),
);
const KNOWN_BY_FORM = /^__|(Error|Warning)$/;
const ONLY_DEFINING = ['def', 'class', 'import', 'from', 'global', 'nonlocal', 'case'];

export function unknownNames(
  statements: Statement[],
  someLine: (test: (line: string) => boolean) => boolean,
): string[] {
  const clauses = outline(statements);
  const unknown = clauses.flatMap((clause) => {
    const read = ONLY_DEFINING.includes(clause.keyword) ? [] : variablesIn(clause).filter(({ written }) => written);
    if (read.length === 0) return [];
    const scopes = new Set<Clause | null>([null]);
    for (let scope = scopeOf(clause); scope; scope = scopeOf(scope)) scopes.add(scope);
    const visible = clauses.filter((other) => scopes.has(scopeOf(other)));
    const known = new Set(
      [...visible.flatMap(knownFrom), ...[...scopes].flatMap((scope) => (scope ? parametersOf(scope) : []))].map(
        ({ text }) => text,
      ),
    );
    return read
      .map(({ text }) => text)
      .filter((name) => !known.has(name) && !ALWAYS_KNOWN.has(name) && !KNOWN_BY_FORM.test(name));
  });
  return [...new Set(unknown)].filter((name) => {
    const global = new RegExp(
      `^(?!def |async )\\w.*\\b${name}\\b|^(async )?def ${name}\\b|^\\s*(${name}\\b\\s*(,|$)|(from|import) .*\\b${name}\\b)|^${name}\\b`,
    );
    return !someLine((line) => (line.includes(name) && global.test(line)) || line.endsWith('import *'));
  });
}

/** A name that the user has written is taken to exist. One of the suggestion's own exists only where it is bound. */
function knownFrom(clause: Clause): Token[] {
  const { keyword, tokens } = clause;
  if (keyword === 'def' || keyword === 'class') return tokens.slice(0, 3);
  if (ONLY_DEFINING.includes(keyword)) return allLists(tokens).flat();
  const assigned = splitAt(tokens, '=').slice(0, -1).flat();
  const targets = assigned.some(({ text }) => text === '.') ? [] : allLists(assigned).flat();
  return [
    ...variablesIn(clause).filter(({ written }) => !written),
    ...targets,
    ...tokens.filter((_, index) => tokens[index + 1]?.text === ':'),
    ...allLists(tokens).flatMap(boundIn),
  ];
}

function boundIn(tokens: Token[]): Token[] {
  let binding = false;
  return tokens.flatMap((token, index) => {
    if (['for', 'lambda', 'in', ':'].includes(token.text)) binding = token.text === 'for' || token.text === 'lambda';
    return binding || tokens[index - 1]?.text === 'as' || tokens[index + 1]?.text === ':='
      ? allLists([token]).flat()
      : [];
  });
}
