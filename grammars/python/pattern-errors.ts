/** The early errors in the pattern of a `case`. */
import { repeated } from './binding-errors';
import type { Check } from './outline';
import { allLists, isName, splitAt, type Token } from './tokens';

const CONSTANTS = ['None', 'True', 'False'];

/** Whether a pattern matches anything, as a lone name or `_` does. One with a guard does not. */
export function isCatchAll(pattern: Token[]): boolean {
  if (splitAt(pattern, 'if').length > 1) return false;
  return splitAt(splitAt(pattern, 'as')[0], '|').some(([first, ...more]) => {
    if (!first || more.length > 0) return false;
    const isGroup = first.text === '(' && splitAt(first.inside, ',').length === 1;
    return isGroup ? isCatchAll(first.inside) : isName(first) && !CONSTANTS.includes(first.text);
  });
}

/** Literals with the same value have the same text here. One that this cannot tell from others has that of its kind. */
function keyOf(key: Token[]): Token[] {
  const [first] = key;
  if (!first || key.some(({ text }) => text === '.')) return [];
  if (first.content !== undefined)
    return [{ ...first, text: `"${key.map(({ content }) => content).join('')}`.replace(/\\[^]*/, '') }];
  const value = Number(key.map(({ text }) => ({ True: '1', False: '0' })[text] ?? text.replaceAll('_', '')).join(''));
  return [{ ...first, text: first.text === 'None' ? 'None' : String(value || 0) }];
}

/** A name captured twice, alternatives that capture different names or follow a catch-all, two stars, two equal keys and an f-string. */
export const badPatterns: Check = ({ keyword, parent, tokens }) => {
  if (keyword !== 'case' || parent?.keyword !== 'match') return [];
  const [whole] = splitAt(tokens.slice(1), 'if');
  const errors = allLists(whole)
    .flat()
    .flatMap((token) => {
      if (token.text !== '{') return /[ft]/i.test(token.prefix ?? '') ? [[token]] : [];
      const entries = splitAt(token.inside, ',').map((entry) => splitAt(entry, ':'));
      return repeated(entries.flatMap(([key, value]) => (value ? keyOf(key) : [])));
    });
  const spelling = (names: Token[]): string =>
    names
      .map(({ text }) => text)
      .sort()
      .join();
  const capturesOf = (pattern: Token[]): Token[] =>
    pattern.flatMap((token, index) => {
      const isPart = pattern[index - 1]?.text === '.' || ['.', '('].includes(pattern[index + 1]?.text);
      return isName(token) && !isPart && !['_', ...CONSTANTS].includes(token.text) ? token : capturesIn(token.inside);
    });
  function capturesIn(list: Token[]): Token[] {
    const stars = list.filter(({ text }) => text === '*');
    if (stars.length > 1) errors.push(stars);
    // After a pattern, the parser takes an attribute named `_` for the next one.
    errors.push(
      ...list
        .slice(1)
        .flatMap((token, index) => (token.text === '=' && list[index].text === '_' ? [[list[index], token]] : [])),
    );
    return splitAt(list, ',').flatMap((element) => {
      const afterKey = element.slice(element.findIndex(({ text }) => text === '=' || text === ':') + 1);
      const [pattern, alias = []] = splitAt(afterKey, 'as');
      const alternatives = splitAt(pattern, '|');
      const captures = alternatives.map(capturesOf);
      const catchesAll = alternatives.slice(0, -1).some(isCatchAll);
      if (catchesAll || new Set(captures.map(spelling)).size > 1) errors.push(allLists(pattern).flat());
      return [...captures[0], ...alias];
    });
  }
  return [...repeated(capturesIn(whole)), ...errors];
};
