/** One of our grammars in the notations of llguidance (Lark) and xgrammar (GBNF), rule for rule. */
import { readClass, subtract, type CharacterSet } from '../src/syntax/grammar/characters';
import { parseGrammar, type Expression } from '../src/syntax/grammar/syntax';
import { bodyOf, isTokenName } from '../src/syntax/grammar/templates';

/** Neither peer skips a token that ends at its first match, so Lua's long brackets are spelt out, to level two. */
const LONG_STRING = String.raw`LONG_STRING = "[[" ("]"? [^\]])* "]]" | "[=[" ([^\]] | "]"+ ([^\]=] | "=" [^\]]))* "]"+ "=]"
  | "[==[" ([^\]] | "]"+ ([^\]=] | "=" [^\]=] | "==" [^\]]))* "]"+ "==]";`;

export function peerGrammars(text: string) {
  const syntax = parseGrammar(
    text
      .replace(/^LONG_STRING = [^;]*;/m, () => LONG_STRING)
      .replace('(@touching "#" FIRST_LINE)?', '')
      .replaceAll('@not("(")', ''),
    [],
  );
  const skipped = ['skip', 'comment'].flatMap((directive) => syntax.directives.get(directive) ?? []);

  const setOf = (part: Expression): CharacterSet =>
    part.kind === 'except' ? subtract(setOf(part.body), setOf(part.excluded)) : readClass(part.source, 0);

  function written(lark: boolean) {
    const rules = new Map<string, string>();
    const point = (code: number) => (lark ? `\\x{${code.toString(16)}}` : `\\U${code.toString(16).padStart(8, '0')}`);
    const write = (part: Expression, inToken: boolean): string => {
      // GBNF has no lexer, so what is skipped follows each token.
      const terminal = (name: string) => (lark || inToken ? name : `${name} skipped`);
      switch (part.kind) {
        case 'literal':
          return terminal(JSON.stringify(part.text));
        case 'class':
        case 'except': {
          const negated = setOf(part).at(-1)! > 0xffff;
          const bounds = negated ? subtract(readClass('[^]', 0), setOf(part)) : setOf(part);
          const ranges = bounds.flatMap((from, index) =>
            index % 2 ? [] : `${point(from)}-${point(bounds[index + 1] - 1)}`,
          );
          const written = `[${negated ? '^' : ''}${ranges.join('')}]`;
          return lark ? `/${written}/` : written;
        }
        case 'name': {
          if (part.args.length || inToken) return `(${write(bodyOf(syntax, part), inToken)})`;
          const name = isTokenName(part.name)
            ? lark
              ? part.name
              : `token_${part.name.toLowerCase()}`
            : `rule_${part.name}`;
          if (!rules.has(name)) rules.set(name, '').set(name, write(bodyOf(syntax, part), isTokenName(part.name)));
          return isTokenName(part.name) ? terminal(name) : name;
        }
        case 'sequence':
        case 'choice':
          return `(${part.parts.map((one) => write(one, inToken)).join(part.kind === 'choice' ? ' | ' : ' ')})`;
        case 'optional':
          return part.body.kind === 'repeat'
            ? `(${write(part.body.body, inToken)})*`
            : `(${write(part.body, inToken)})?`;
        case 'repeat':
          return `(${write(part.body, inToken)})+`;
        default:
          return write(part.body, inToken);
      }
    };
    const start = write(syntax.directives.get('start')![0], false);
    const skip = `(${skipped.map((token) => write(token, true) + (!lark && token.name === 'LINE_COMMENT' ? ' "\\n"' : '')).join(' | ')})`;
    const head = lark
      ? ['%llguidance {"allow_initial_skip": true}', `start: ${start}`, `SKIPPED: ${skip}`, '%ignore SKIPPED']
      : [`root ::= skipped ${start}`, `skipped ::= ${skip}*`];
    return [...head, ...[...rules].map(([name, body]) => `${name}${lark ? ':' : ' ::='} ${body}`)].join('\n');
  }
  return { lark: written(true), gbnf: written(false) };
}
