/** Real functions with one token, or one line's indentation, changed. */
import { functionsIn, tokensIn } from './python';
import type { Random } from './random';

const TOKENS =
  `( ) [ ] { } , : ; . = == := += -> * ** / - ~ @ ... ! x _ 1 1.5 "s" b"s" f"{x}" " ''' \\ # if else elif for in is not and
  lambda yield await async def class return del as from import with try except finally while pass None match case type`.split(
    /\s+/,
  );

export function mutantsOf(sources: string[], count: number, random: Random) {
  const functions = random.sample(
    functionsIn(sources)
      .flat()
      .filter((text) => text.length < 2500),
    count,
  );
  const tokens = tokensIn(functions).map((all) =>
    all.filter(([kind, start, end]) => end > start && !/^(COMMENT|NL|INDENT)$/.test(kind)),
  );
  return Array.from({ length: count }, (_, index) => {
    const text = functions[index % functions.length];
    const [, start, end] = random.pick(tokens[index % functions.length]);
    const lineStart = text.lastIndexOf('\n', start - 1) + 1;
    const splice = (from: number, to: number, added: string) => text.slice(0, from) + added + text.slice(to);
    return random.pick([
      () => splice(start, end, ''),
      () => splice(start, end, random.pick(TOKENS)),
      () => splice(start, start, `${random.pick(TOKENS)} `),
      () => splice(end, end, ` ${text.slice(start, end)}`),
      () => splice(lineStart, lineStart, random.pick([' ', '  ', '    ', '\t'])),
      () => text.slice(0, lineStart) + text.slice(lineStart).replace(random.pick([/^ /, /^ {4}/, /^ +/]), ''),
    ])();
  });
}
