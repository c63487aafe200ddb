/** Real functions with one token, or one line's indentation, changed. */
import type { Random } from '../../train/random';
import { functionsIn, tokensIn } from './python';
import { parsesAs, scriptStatements, scriptTokens, type Script } from './script';

const TOKENS =
  `( ) [ ] { } , : ; . = == := += -> * ** / - ~ @ ... ! x _ 1 1.5 "s" b"s" f"{x}" " ''' \\ # if else elif for in is not and
  lambda yield await async def class return del as from import with try except finally while pass None match case type`.split(
    /\s+/,
  );

const SCRIPT_TOKENS =
  `( ) [ ] { } , : ; . ?. ? = == += => < > * ** / - ++ ! && ?? ... @ #x x 1 1n "s" " \` /r/ /* if else for of in new typeof
  function class extends return yield await async const let var import export from as try catch while case this null type
  interface`.split(/\s+/);

/** Real unindented statements with one token changed. */
export function scriptMutants(scripts: Script[], count: number, random: Random) {
  const pieces = scripts.flatMap(({ language, text }) => {
    const lines = text.split('\n');
    return random
      .sample(
        scriptStatements({ language, text }).filter(([first]) => /^\S/.test(lines[first - 1])),
        20,
      )
      .map(([first, last]) => ({ language, text: lines.slice(first - 1, last).join('\n') }))
      .filter(({ text }) => text.length > 80 && text.length < 2500 && parsesAs(language, text));
  });
  return Array.from({ length: count }, () => {
    const { language, text } = random.pick(pieces);
    const [, start, end] = random.pick(scriptTokens({ language, text }));
    const [from, to, added] = random.pick([
      [start, end, ''],
      [start, end, random.pick(SCRIPT_TOKENS)],
      [start, start, `${random.pick(SCRIPT_TOKENS)} `],
      [end, end, ` ${text.slice(start, end)}`],
    ] as const);
    return { language, text: text.slice(0, from) + added + text.slice(to), at: from };
  });
}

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
