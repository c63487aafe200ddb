/** Go's own parser, and the sources that come with it. `GO` names the `go` command. */
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { createInterface } from 'node:readline';
import type { Random } from '../../train/random';
import { temporaryFolder } from './folders';
import type { Span, Structure } from './structure';

const GO = process.env.GO || 'go';

/** For a test's `skip` option. A judge that is named must run, so that CI cannot lose it without a word. */
export const withoutGo = !process.env.GO && spawnSync(GO, ['version']).status !== 0 && `needs ${GO}`;

let program: string | undefined;

function builtJudge() {
  const built = join(temporaryFolder(), 'judge.exe');
  execFileSync(GO, ['build', '-o', built, 'judge.go'], { cwd: __dirname, env: { ...process.env, CGO_ENABLED: '0' } });
  return built;
}

/** Null stands for a text that does not parse. Call `close` at the end. */
export function goJudge(detail: 'verdict' | 'structure' | 'tokens') {
  const child = spawn((program ??= builtJudge()), [detail], { stdio: ['pipe', 'pipe', 'inherit'] });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async judge(texts: string[]): Promise<((Structure & { tokens?: Span[] }) | null)[]> {
      child.stdin.write(`${JSON.stringify(texts)}\n`);
      return JSON.parse((await answers.next()).value);
    },
    close: () => void child.stdin.end(),
  };
}

export async function goParses(texts: string[]) {
  const { judge, close } = goJudge('verdict');
  const verdicts: boolean[] = [];
  for (let start = 0; start < texts.length; start += 200)
    verdicts.push(...(await judge(texts.slice(start, start + 200))).map(Boolean));
  close();
  return verdicts;
}

/** The files under a folder of the toolchain's src/, valid or not. Each `name` starts at src/. */
export function goFiles(folder = '') {
  const root = join(execFileSync(GO, ['env', 'GOROOT'], { encoding: 'utf8' }).trim(), 'src');
  return readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && file.name.endsWith('.go'))
    .map((file) => join(file.parentPath, file.name))
    .sort()
    .map((path) => ({ name: relative(root, path).replaceAll(sep, '/'), read: () => readFileSync(path, 'utf8') }));
}

const TOKENS =
  `( ) [ ] { } , : ; . ... = := == += <- < * & - ++ ! | ~ && x _ 1 1.5 "s" 'c' " ' \` \\ /* \n break case chan const
  continue default defer else fallthrough for func go goto if import interface map package range return select struct switch
  type var`.split(/ +/);

/** Valid texts with one token changed. A line end that is a semicolon counts as a token. */
export async function goMutants(sources: string[], count: number, random: Random) {
  const { judge, close } = goJudge('tokens');
  const structures = await judge(sources);
  close();
  const valid = sources.flatMap((text, index) => (structures[index] ? { text, ...structures[index] } : []));
  return Array.from({ length: count }, () => {
    const { text, tokens } = random.pick(valid);
    const [start, end] = random.pick(tokens!);
    const [from, to, added] = random.pick([
      [start, end, ''],
      [start, end, random.pick(TOKENS)],
      [start, start, `${random.pick(TOKENS)} `],
      [end, end, ` ${text.slice(start, end)}`],
    ] as const);
    return { text: text.slice(0, from) + added + text.slice(to), at: from };
  });
}
