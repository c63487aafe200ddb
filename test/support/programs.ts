/** Random functions that nest every kind of statement, and take other paths at every call. */
import type { Random } from '../../train/random';

const PRELUDE = `import contextlib, random
random.seed(1)
coin = lambda *_: random.random() < 0.5
def risky(*_):
    if random.random() < 0.25:
        raise random.choice([KeyError, OSError])
    return random.randrange(3)
for _ in range(150):
    with contextlib.suppress(KeyError, OSError, AssertionError):
        f(0, 0)
`;

export function randomProgram(random: Random): [source: string, tests: string] {
  const name = () => random.pick(['a', 'b']);
  const block = (depth: number, inLoop: boolean): string[] =>
    Array.from({ length: 1 + random.below(2) }, () => statement(depth, inLoop))
      .flat()
      .map((line) => `    ${line}`);
  function statement(depth: number, inLoop: boolean): string[] {
    const body = (loop = inLoop) => block(depth + 1, loop);
    const maybe = (header: string) => (random.below(2) ? [header, ...body()] : []);
    const simple = [
      () => [`${name()} = risky(${name()})`],
      () => [`${name()} += 1`],
      () => [`a, b = b, risky(a)`],
      () => [`coin() and (${name()} := risky())`],
      () => [`assert coin(${name()})`],
      () => [
        `if coin(${name()}):`,
        `    ${random.pick([`return ${name()}`, 'raise KeyError', ...(inLoop ? ['break', 'continue'] : [])])}`,
      ],
    ];
    const compound = [
      () => [`if coin(${name()}):`, ...body(), ...maybe('elif risky():'), ...maybe('else:')],
      () => [`for ${name()} in range(risky(${name()})):`, ...body(true), ...maybe('else:')],
      () => ['while coin():', ...body(true), ...maybe('else:')],
      () => [
        'try:',
        ...body(),
        'except KeyError:',
        ...body(),
        ...maybe('except OSError:'),
        ...maybe('else:'),
        ...maybe('finally:'),
      ],
      () => ['try:', ...body(), 'finally:', ...body()],
      () => [`with contextlib.${random.pick(['suppress(OSError)', `nullcontext(1) as ${name()}`])}:`, ...body()],
      () => [
        `match risky(${name()}):`,
        ...['case 0:', ...body(), `case ${name()} if coin(a):`, ...body(), ...maybe('case _:')].map(
          (line) => `    ${line}`,
        ),
      ],
    ];
    return random.pick(depth < 3 && random.below(3) ? compound : simple)();
  }
  return [['def f(a, b):', ...block(0, false), '    return a + b', ''].join('\n'), PRELUDE];
}

const SCRIPT_PRELUDE = `let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
globalThis.coin = () => below(2) === 0;
globalThis.risky = () => { if (below(5) === 0) throw new RangeError(); return below(3); };
globalThis.items = () => [0, 1, 2].slice(risky());
(async () => {
  for (let round = 0; round < 150; round++) await f(0, 0).catch((error) => { if (!(error instanceof RangeError)) throw error; });
})();
`;

/** The same in JavaScript or TypeScript. */
export function randomScript(random: Random, language: 'javascript' | 'typescript') {
  const name = () => random.pick(['a', 'b']);
  const typed = (text: string) => (language === 'typescript' ? text : '');
  const block = (depth: number, jumps: string[]): string[] =>
    Array.from({ length: 1 + random.below(2) }, () => statement(depth, jumps)).flat();
  function statement(depth: number, jumps: string[]): string[] {
    const body = (...more: string[]) => block(depth + 1, [...jumps, ...more]);
    const label = `label${depth}`;
    const loop = (header: string, end = '}') => [
      `${label}: ${header} {`,
      ...body('break', 'continue', `break ${label}`, `continue ${label}`),
      end,
    ];
    const maybe = (header: string) => (random.below(2) ? [header, ...body()] : []);
    const clause = (header: string) => [
      ' '.repeat(depth) + header,
      ...(random.below(3)
        ? ['{', ...body('break'), ...(random.below(2) ? [`${random.pick([...jumps, 'break'])};`] : []), '}']
        : []),
    ];
    const simple = [
      () => [`${name()} = risky${typed('<number>')}(${name()})${typed(' as import("m").Box<number>')};`],
      () => [`${name()}${typed('!')}${random.pick(['++', ' += 1', ' ||= risky()'])};`],
      () => ['[a, b] = [b, risky(a)];'],
      () => [`coin() && (${name()} = await (risky()));`],
      () => [`({ a = b } = coin() ? {} : { a: 1 });`],
      () => ['items().forEach(() => {', `${name()} = ${name()};`, '});'],
      () => [`if (coin(${name()}))`, `${random.pick(jumps)};`],
    ];
    const compound = [
      () => [`if (coin(${name()})) {`, ...body(), ...maybe('} else if (risky()) {'), ...maybe('} else {'), '}'],
      () => loop(`for (${random.pick(['', 'let '])}${name()} of items())`),
      () => loop(`for (let i = 0;\ni < risky(${name()});\ni++)`),
      () => loop('while (coin())'),
      () => loop('do', `} while (coin(${name()}));`),
      () => [`${label}: {`, `let ${name()}${typed(': import("m").Box[]')} = risky();`, ...body(`break ${label}`), '}'],
      () => [
        'try {',
        ...body(),
        `} catch (${random.pick(['error', name()])}) {`,
        ...body(),
        ...maybe('} finally {'),
        '}',
      ],
      () => ['try {', ...body(), '} finally {', ...body(), '}'],
      () => [
        `switch (risky(${name()})) {`,
        ...random.sample(['case 0:', 'case 1:', 'case risky():', 'default:'], 3).flatMap(clause),
        '}',
      ],
    ];
    return random.pick(depth < 3 && random.below(3) ? compound : simple)();
  }
  const body = block(0, ['return a', 'throw new RangeError()']);
  const text = [`async function f(a${typed(': number')}, b) {`, ...body, 'return a + b;', '}', ''].join('\n');
  return { path: text, language, text, tests: SCRIPT_PRELUDE };
}
