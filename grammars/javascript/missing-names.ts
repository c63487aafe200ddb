/** The names that the code after a suggestion reads, and nothing declares. That code may not parse, so it is only skimmed. */
import type { EditedView } from '../../src/languages/definition';
import { words } from '../tree';
import { isBuiltIn } from './globals';

const STATEMENTS_BELOW = 8;
const KEYWORDS =
  words(`abstract any as async await bigint boolean break case catch class continue declare default delete do else enum export
  extends false finally for from function get if implements import in infer instanceof interface is keyof let namespace never new null
  number object of override private protected public readonly return satisfies set static string super switch symbol throw true try
  type typeof unknown var void while yield`);
/** Comments, strings, regular expressions, and JSX's tags and text. */
const NO_CODE = /\/\/.*|\/\*[^]*?\*\/|(["'`])(?:\\.|(?!\1)[^\\])*\1|(?<=[(=,]\s*)\/.+?\/\w*|<\/?[a-z][^]*>/g;
/** Neither a property nor a key. */
const VARIABLE = /(?<![\p{ID_Continue}$#@]|[^.]\.\s*)[\p{ID_Start}$_][\p{ID_Continue}$]*(?![\p{ID_Continue}$]|\??:)/gu;
const TYPE_PARAMETER = /^(T[A-Z]|[A-Z]$)/;
/** A declaration, a parameter, a method, an attribute, or an item on a line of its own. */
const DECLARING = [
  String.raw`\b(let|const|var|function\W?|class|type|interface|enum)\s+([{[][^=]*)?NAME|\bimport\b.*NAME|\.\.\.NAME`,
  String.raw`NAME(.*=>|.*\)\s*(:.*)?\{|.*\}\s*[=:]|\??:|=)|^\s*(\w+ )*NAME\s*(,|[(<]$|<|=[^=]|;|$)`,
].join('|');

const variablesIn = (code: string): string[] => code.replace(NO_CODE, ' ').match(VARIABLE) ?? [];

export function missingNames({ statements, someLine }: EditedView): string[] {
  const all = statements();
  const written = all.map(({ text, to }) => text.slice(0, Math.max(0, to))).join('\n');
  const later = all.filter(({ text, to }) => to < text.length).slice(0, STATEMENTS_BELOW);
  const read = new Set(later.flatMap(({ text, to }) => variablesIn(text.slice(Math.max(0, to)))));
  const near = all.map(({ text }) => text).join('\n');
  return [...read].filter((name) => {
    if (KEYWORDS.has(name) || isBuiltIn(name) || TYPE_PARAMETER.test(name)) return false;
    const word = `(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`;
    const [anywhere, declaring] = [word, DECLARING.replaceAll('NAME', () => word)].map((source) => new RegExp(source));
    // A line that is not in sight may declare it in any way.
    const mayDeclare = (line: string): boolean => anywhere.test(line) && (declaring.test(line) || !near.includes(line));
    return !anywhere.test(written) && !someLine(name, mayDeclare);
  });
}

/** What has properties read is mostly not assigned again. */
export function definingLines(name: string, dotted: boolean): [string, string][] {
  return [[`${dotted ? 'const' : 'let'} ${name} =`, ' 0;']];
}
