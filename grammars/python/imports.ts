/** What an import statement binds, and what each name then means. */
import type { Import } from '../../src/languages/writing';
import { MODULES } from './library';
import { isName, splitAt, tokenize, type Token } from './tokens';

const joined = (tokens: Token[]): string => tokens.map(({ text }) => text).join('');

/** Each with the token of its name. Null if the tokens are no import. */
export function importedIn(tokens: Token[]): (Import & { token: Token })[] | null {
  const [opening, list] = splitAt(tokens, 'import');
  if (!list?.length || (opening.length > 0 && opening[0].text !== 'from')) return null;
  const from = joined(opening.slice(1));
  return splitAt(list[0].text === '(' ? list[0].inside : list, ',').flatMap((item) => {
    const [parts, [alias] = []] = splitAt(item, 'as');
    const [token, path] = [alias ?? parts[0], joined(parts)];
    if (!isName(token) && path !== '*') return [];
    const name = token.text;
    const statement = `${from && `from ${from} `}import ${path}${alias ? ` as ${name}` : ''}`;
    const addsToName = name === '*' || from === '__future__' || (!from && !alias && parts.length > 1);
    const origin = from ? `${from}.${path}` : alias ? path : name;
    return {
      token,
      name,
      statement,
      origin,
      isStandard: MODULES.has(origin.split('.')[0]) && name !== '*',
      addsToName,
    };
  });
}

export function importsIn(statement: string): Import[] | null {
  const [line, next] = /^\s*(from|import)\b/.test(statement) ? tokenize(statement).lines : [];
  return line && !next && splitAt(line.tokens, ';').length === 1 ? importedIn(line.tokens) : null;
}
