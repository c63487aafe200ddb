/** The parsers of Java, Rust and C#. `JAVA` names a `java` of release 25, `RUSTC` a `rustc`, and `DOTNET` the `dotnet` of SDK 10. */
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Random } from '../../train/random';
import { languages } from './automaton';
import { temporaryFolder } from './folders';

export const COMPILED = ['java', 'rust', 'csharp'];
const { JAVA = 'java', RUSTC = 'rustc', DOTNET = 'dotnet' } = process.env;
const env = {
  ...process.env,
  RUSTC_BOOTSTRAP: '1',
  DOTNET_CLI_TELEMETRY_OPTOUT: '1',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
};

/** For a test's `skip` option. A judge that is named must run, so that CI cannot lose it without a word. */
export function withoutJudge(language: string) {
  const [name, command, flag, version] = {
    java: ['JAVA', JAVA, '--version', /^\w+ (2[5-9]|[3-9]\d)/],
    rust: ['RUSTC', RUSTC, '--version', /^rustc/],
    csharp: ['DOTNET', DOTNET, '--list-sdks', /^10\./m],
  }[language] as [string, string, string, RegExp];
  return (
    !process.env[name] &&
    !version.test(spawnSync(command, [flag], { encoding: 'utf8', env }).stdout ?? '') &&
    `needs ${name}`
  );
}

/** Built with the SDK's compiler alone, which needs no package. */
function builtRoslynJudge() {
  const [, version, sdks] = /^(10\.\S+) \[(.*)\]/m.exec(
    execFileSync(DOTNET, ['--list-sdks'], { encoding: 'utf8', env }),
  )!;
  const [roslyn, packs] = [
    join(sdks, version, 'Roslyn', 'bincore'),
    join(dirname(sdks), 'packs', 'Microsoft.NETCore.App.Ref'),
  ];
  const framework = join(
    packs,
    readdirSync(packs).find((name) => name.startsWith('10.'))!,
    'ref',
    'net10.0',
  );
  const folder = temporaryFolder();
  const own = ['Microsoft.CodeAnalysis.dll', 'Microsoft.CodeAnalysis.CSharp.dll'];
  for (const name of own) copyFileSync(join(roslyn, name), join(folder, name));
  copyFileSync(join(roslyn, 'csc.runtimeconfig.json'), join(folder, 'judge.runtimeconfig.json'));
  const used = ['Runtime', 'Console', 'Linq', 'Text.Encoding.Extensions', 'Collections.Immutable'].map((name) =>
    join(framework, `System.${name}.dll`),
  );
  const references = [...used, ...own.map((name) => join(folder, name))].map((path) => `-r:${path}`);
  execFileSync(
    DOTNET,
    [
      join(roslyn, 'csc.dll'),
      '-nologo',
      `-out:${join(folder, 'judge.dll')}`,
      ...references,
      join(__dirname, 'judge.cs'),
    ],
    { env },
  );
  return join(folder, 'judge.dll');
}

/** A text need parse in only one edition. */
const rustParses = (input: string) =>
  ['2024', '2021', '2015'].some(
    (edition) => spawnSync(RUSTC, ['-Zparse-crate-root-only', '--edition', edition, '-'], { input, env }).status === 0,
  );

/** One run reads all as modules, which are parsed and then left out. Those that it complains of are judged alone. */
function rustVerdicts(texts: string[], cwd: string): boolean[] {
  if (texts.length < 3) return texts.map(rustParses);
  texts.forEach((text, index) => writeFileSync(join(cwd, `m${index}.rs`), `#![cfg(any())]\n${text}`));
  const input = `#![feature(no_core)] #![no_core] ${texts.map((_, index) => `mod m${index};`).join('')}`;
  const flags = ['-Zunpretty=expanded', '--edition=2024', '--error-format=short', '-Awarnings', '-'];
  const { status, stderr } = spawnSync(RUSTC, flags, { input, env, cwd, encoding: 'utf8' });
  if (status === 0) return texts.map(() => true);
  const isNamed = texts.map((_, index) => stderr.includes(`m${index}.rs:`));
  if (!isNamed.includes(true)) return texts.map(rustParses);
  // An error may have ended the run before the others were read.
  const others = rustVerdicts(
    texts.filter((_, index) => !isNamed[index]),
    cwd,
  );
  return texts.map((text, index) => (isNamed[index] ? rustParses(text) : others.shift()!));
}

/** Null stands for a text that does not parse. Call `close` at the end. */
export function compiledJudge(language: string) {
  if (language === 'rust') {
    const folder = temporaryFolder();
    return {
      judge: async (texts: string[]) => rustVerdicts(texts, folder).map((valid) => (valid ? {} : null)),
      close() {},
    };
  }
  const [command, ...args] =
    language === 'java'
      ? [JAVA, '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', join(__dirname, 'Judge.java')]
      : [DOTNET, builtRoslynJudge()];
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'], env });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async judge(texts: string[]) {
      child.stdin.write(texts.map((text) => `${Buffer.from(text).toString('base64')}\n`).join(''));
      const verdicts = [];
      while (verdicts.length < texts.length) verdicts.push({ 1: {}, 0: null }[(await answers.next()).value as 0 | 1]);
      if (verdicts.includes(undefined!)) throw new Error(`The judge of ${language} has ended.`);
      return verdicts;
    },
    close: () => void child.stdin.end(),
  };
}

const ROUGH_TOKEN = /\/\/.*|\/\*[^]*?\*\/|^\s*#\w.*|("(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\])'|\w+|[=!]=|[-=]>|::|\S)/gm;

/** Texts with one token changed. */
export function tokenMutants(language: string, sources: string[], count: number, random: Random) {
  const { terminalNames } = languages.get(language).automaton.tables;
  const vocabulary = [
    ...terminalNames.filter((name) => !/^[A-Z_]{2,}$|[< ]./.test(name)),
    ...`x x x 1 "s" ' " \\ /* ( ) { } , ;`.split(' '),
  ];
  return Array.from({ length: count }, () => {
    const text = random.pick(sources);
    const { 0: token, index: start } = random.pick([...text.matchAll(ROUGH_TOKEN)].filter((match) => match[1]));
    const end = start + token.length;
    const [from, to, added] = random.pick([
      [start, end, ' '],
      [start, end, ` ${random.pick(vocabulary)} `],
      [start, start, ` ${random.pick(vocabulary)} `],
      [end, end, ` ${token}`],
    ] as const);
    return { text: text.slice(0, from) + added + text.slice(to), at: from };
  });
}
