/** The names that a simple statement or a header binds and reads. */
import { importedIn } from './imports';
import { allLists, isName, splitAt, type Token } from './tokens';

/** Its first word, with `async` left out. */
export function keywordOf(tokens: Token[]): string {
  return tokens[Number(tokens[0]?.text === 'async')]?.text ?? '';
}

/** Those that it is there to define: by `def`, `class`, an import or an assignment. */
export function definedIn(tokens: Token[]): Token[] {
  if (['def', 'class'].includes(keywordOf(tokens))) return tokens.slice(tokens[0].text === 'async' ? 2 : 1).slice(0, 1);
  return importedIn(tokens)?.map(({ token }) => token) ?? targetsIn(tokens);
}

/** All that it binds, in its loops, lambdas and patterns too. */
export function boundIn(tokens: Token[]): Token[] {
  const keyword = keywordOf(tokens);
  if (['global', 'nonlocal', 'case'].includes(keyword)) return allLists(tokens).flat();
  return [...definedIn(tokens), ...(keyword === 'def' ? [] : boundInPassing(tokens))];
}

/** The names that it assigns to or annotates. One before a dot or an index is only read. */
export function targetsIn(tokens: Token[]): Token[] {
  if (tokens[0]?.text === 'type' && isName(tokens[1]) && splitAt(tokens, '=').length > 1) return [tokens[1]];
  const names = (list: Token[]): Token[] =>
    splitAt(list, ',').flatMap((target) => {
      const [first, ...others] = target.filter(({ text }) => text !== '*');
      return !first || others.length ? [] : isName(first) ? first : names(first.inside);
    });
  const [annotated, annotation] = splitAt(tokens, ':');
  return annotation ? names(annotated) : splitAt(tokens, '=').slice(0, -1).flatMap(names);
}

/** Those after `for`, `lambda` and `as`, and before `:=`. */
export function boundInPassing(tokens: Token[]): Token[] {
  return allLists(tokens).flatMap((list) => {
    let binding = false;
    return list.flatMap((token, index) => {
      if (['for', 'lambda', 'in', ':'].includes(token.text)) binding = token.text === 'for' || token.text === 'lambda';
      return binding || list[index - 1]?.text === 'as' || list[index + 1]?.text === ':='
        ? allLists([token]).flat()
        : [];
    });
  });
}

/** The names in a list of parameters. In Python 2, one may be a tuple of names. */
export function parametersIn(list: Token[]): Token[] {
  return splitAt(list, ',').flatMap((parameter) =>
    parameter[0]?.text === '(' ? parametersIn(parameter[0].inside) : (parameter.find(isName) ?? []),
  );
}

/** None unless it is a function's header. */
export function parametersOf(tokens: Token[]): Token[] {
  return keywordOf(tokens) === 'def' ? parametersIn(tokens.find(({ text }) => text === '(')?.inside ?? []) : [];
}

/** The variables that it mentions: no attributes, and no keywords of calls. */
export function variablesIn(tokens: Token[]): Token[] {
  return allLists(tokens).flatMap((list) =>
    list.filter(
      (token, index) =>
        isName(token) && list[index - 1]?.text !== '.' && (list === tokens || !isKeywordAt(list, index)),
    ),
  );
}

/** In an f-string's `{name=}`, nothing follows the sign. */
function isKeywordAt(list: Token[], index: number): boolean {
  return list[index + 1]?.text === '=' && index + 2 < list.length;
}
