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
