/** The early errors that come of binding a name: twice, or where it may not be bound. */
import { parametersIn, parametersOf, targetsIn } from './bindings';
import { isCatchAll, scopeOf, type Check } from './outline';
import { allLists, isName, splitAt, type Token } from './tokens';

const BEFORE_TARGET = ['as', 'def', 'class', 'del', 'for', 'import'];
const NO_CAPTURES = ['_', 'None', 'True', 'False'];

function repeated(names: Token[]): Token[][] {
  return names.flatMap((name, index) =>
    names
      .slice(0, index)
      .filter(({ text }) => text === name.text)
      .map((first) => [first, name]),
  );
}

export const repeatedNames: Check = (clause) => {
  const lists = allLists(clause.tokens);
  const keywords = lists
    .slice(1)
    .map((list) => splitAt(list, ',').flatMap(([name, next]) => (next?.text === '=' ? name : [])));
  const lambdas = lists.flatMap((list) =>
    list.flatMap(({ text }, index) =>
      text === 'lambda' ? [parametersIn(splitAt(list.slice(index + 1), ':')[0])] : [],
    ),
  );
  const bracket = /^(def|class|type)$/.test(clause.keyword) ? clause.tokens[2 + Number(clause.isAsync)] : undefined;
  const types = bracket?.text === '[' ? splitAt(bracket.inside, ',').flatMap((one) => one.find(isName) ?? []) : [];
  return [parametersOf(clause.tokens), types, ...keywords, ...lambdas].flatMap(repeated);
};

/** Finds the places that bind one of these reserved names. */
export function bindingsOf(...reserved: string[]): Check {
  return (clause) => {
    const bound = allLists(clause.tokens).flatMap((list) =>
      list.filter(
        (_, index) =>
          BEFORE_TARGET.includes(list[index - 1]?.text) || /^([^=!<>]*|<<|>>)=$/.test(list[index + 1]?.text),
      ),
    );
    const tokens = new Set([...bound, ...parametersOf(clause.tokens), ...targetsIn(clause.tokens)]);
    return [...tokens].flatMap((token) => (reserved.includes(token.text) ? [[token]] : []));
  };
}

/** In a comprehension, `:=` may not bind its variable, stand in what it runs over, or reach into a class. */
export const misplacedWalruses: Check = (clause) => {
  const walruses = (tokens: Token[]): Token[][] =>
    allLists(tokens).flatMap((list) =>
      list.flatMap((token, index) => (token.text === ':=' ? [[list[index - 1], token]] : [])),
    );
  return allLists(clause.tokens)
    .slice(1)
    .flatMap((list) =>
      splitAt(list, 'for')
        .slice(1)
        .flatMap((loop) => {
          const [targets, source = []] = splitAt(loop, 'in');
          const rebinding = allLists(targets)
            .flat()
            .flatMap((target) =>
              walruses(list).flatMap((walrus) => (walrus[0]?.text === target.text ? [[target, ...walrus]] : [])),
            );
          return [...rebinding, ...walruses(scopeOf(clause)?.keyword === 'class' ? list : splitAt(source, 'if')[0])];
        }),
    )
    .map((error) => error.filter(Boolean));
};

/** A name captured twice, alternatives that capture different names or follow a catch-all, and two stars. */
export const badPatterns: Check = ({ keyword, parent, tokens }) => {
  if (keyword !== 'case' || parent?.keyword !== 'match') return [];
  const errors: Token[][] = [];
  const spelling = (names: Token[]): string =>
    names
      .map(({ text }) => text)
      .sort()
      .join();
  const capturesOf = (pattern: Token[]): Token[] =>
    pattern.flatMap((token, index) => {
      const isPart = pattern[index - 1]?.text === '.' || ['.', '(', '='].includes(pattern[index + 1]?.text);
      return isName(token) && !isPart && !NO_CAPTURES.includes(token.text) ? token : capturesIn(token.inside);
    });
  function capturesIn(list: Token[]): Token[] {
    const stars = list.filter(({ text }) => text === '*');
    if (stars.length > 1) errors.push(stars);
    return splitAt(list, ',').flatMap((element) => {
      const [pattern, alias = []] = splitAt(element, 'as');
      const alternatives = splitAt(pattern, '|');
      const captures = alternatives.map(capturesOf);
      const catchesAll = alternatives.slice(0, -1).some(isCatchAll);
      if (catchesAll || new Set(captures.map(spelling)).size > 1) errors.push(allLists(pattern).flat());
      return [...captures[0], ...alias];
    });
  }
  return [...repeated(capturesIn(splitAt(tokens.slice(1), 'if')[0])), ...errors];
};
