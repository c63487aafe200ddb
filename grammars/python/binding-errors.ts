/** The early errors that come of binding a name: twice, or where it may not be bound. */
import { parametersIn, parametersOf } from './bindings';
import { scopeOf, type Check } from './outline';
import { allLists, splitAt, type Token } from './tokens';

const BEFORE_VALUE = ['if', 'elif', 'while', 'not', 'and', 'or', 'assert', 'return'];

export function repeated(names: Token[]): Token[][] {
  return names.flatMap((name, index) =>
    names
      .slice(0, index)
      .filter(({ text }) => text.normalize('NFKC') === name.text.normalize('NFKC'))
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
  return [parametersOf(clause.tokens), ...keywords, ...lambdas].flatMap(repeated);
};

/** `__debug__` cannot be bound. There are many ways to bind a name, so it is written only where it is plainly read. */
export const debugBindings: Check = ({ keyword, tokens }) =>
  allLists(tokens).flatMap((list) =>
    list.flatMap((token, index) => {
      if (token.text !== '__debug__') return [];
      const isValue = keyword !== 'case' && index > 0 && index === list.findLastIndex(({ text }) => text === '=') + 1;
      const isRead = isValue || BEFORE_VALUE.includes(list[index - 1]?.text);
      return isRead && list[index + 1]?.text !== ':=' ? [] : [[token]];
    }),
  );

/** Before 3.9, the `:=` of a generator that is a call's only argument needs brackets of its own. */
export const bareWalruses: Check = ({ tokens }) =>
  allLists(tokens)
    .flat()
    .filter(({ text, inside }) => text === '(' && inside[1]?.text === ':=')
    .flatMap(({ inside }) => inside.filter(({ text }) => text === 'for').map((loop) => [inside[1], loop]));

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
