/** Seeded hard use of the parts that read what users give them. Each gives the inputs that went wrong. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document } from '../../src/documents/document';
import { readerFor } from '../../src/documents/readers';
import { cursorAt, siteAt } from '../../src/documents/site';
import { StopGate } from '../../src/documents/stop-gate';
import { languageFrom, type Language } from '../../src/languages/registry';
import { readSafetensors } from '../../src/platform/models/safetensors';
import { compileGrammar } from '../../src/syntax/grammar/compile';
import { GrammarError } from '../../src/syntax/grammar/syntax';
import { check } from '../../src/syntax/verdict';
import type { Random } from '../../train/random';
import { languages } from './automaton';
import { deriver } from './derivations';
import { explained } from './flow';
import { temporaryFolder } from './folders';
import { ROOT } from './paths';
import { safetensors } from './tiny-model';

const ODD = [
  '\n',
  '\n',
  '\n  ',
  '\n\t',
  ' ',
  ' ',
  '\0',
  '\u2028',
  '🦊',
  '\ud83e',
  '\\',
  '"',
  "'",
  '"""',
  '`',
  '/*',
  '*/',
  '#',
  '--[[',
  'x',
  '1',
];

/** Any text of a language's own words must be read, and the reading by lines must agree with the verdict. */
function survivesNoise({ automaton }: Language, random: Random) {
  const reader = readerFor({ automaton });
  const words = [...reader.automaton.tables.terminalNames, ...ODD, ...ODD];
  const text = Array.from({ length: random.below(40) }, () => random.pick(words)).join(random.pick(['', ' '])) + '\n';
  try {
    const document = new Document(reader, text);
    const line = random.below(document.lineCount);
    const site = siteAt(document, cursorAt(document, { line, column: random.below(document.text(line).length + 1) }));
    if (site.parserState.length) new StopGate(reader, site, 100).judge({ text: random.pick(words), replace: 0 });
    return document.isClean() === (check(automaton, text).verdict === 'accepted') ? [] : [JSON.stringify(text)];
  } catch (error) {
    return [`${JSON.stringify(text)}: ${(error as Error).stack}`];
  }
}

export function fuzzAutomata(rounds: number, random: Random) {
  return Array.from({ length: rounds }, () => survivesNoise(languages.get(random.pick(languages.ids)), random)).flat();
}

/** A damaged grammar is refused with a line that it has, or gives an automaton that survives noise. */
export function fuzzGrammars(rounds: number, random: Random) {
  const texts = ['json', 'json', 'lua', 'python2'].map((name) =>
    readFileSync(join(ROOT, 'grammars', name, `${name}.grammar`), 'utf8'),
  );
  return Array.from({ length: rounds }, () => {
    const words = random.pick(texts).match(/\s+|"(?:\\.|[^"\\])*"|\w+|[^]/g)!;
    const changes = Array.from({ length: 1 + random.below(2) }, () => {
      const [at, added] = [random.below(words.length), random.pick([random.pick(words), '', '?', '*', '|'])];
      return `${words.slice(Math.max(0, at - 6), at).join('')}«${words.splice(at, random.below(2), added).join('')}»${added}`;
    });
    const text = words.join('');
    try {
      const language = languageFrom({ id: 'own', grammar: ['own'] }, compileGrammar(text));
      return Array.from({ length: 10 }, () => survivesNoise(language, random))
        .flat()
        .slice(0, 1)
        .map((fault) => `${changes}: ${fault}`);
    } catch (error) {
      const isNamed = error instanceof GrammarError && error.line >= 1 && error.line <= text.split('\n').length;
      return isNamed ? [] : [`${changes}: ${(error as Error).stack}`];
    }
  }).flat();
}

/** Any file that a grammar allows is explained, and so is one that lacks a few tokens, as while it is typed. */
export async function fuzzAnalysis(rounds: number, random: Random) {
  const faults: string[] = [];
  const ids = ['javascript', 'typescript', 'typescriptreact', 'go', 'java', 'rust', 'csharp'];
  for (const id of ids) {
    const derive = deriver(id, random);
    for (let round = 0; round < rounds / ids.length; round++) {
      const tokens = derive();
      const text = `${tokens.toSpliced(random.below(tokens.length), random.below(3)).join('')}\n`;
      await explained(text, 1 + random.below(text.split('\n').length - 1), undefined, id).catch((error) =>
        faults.push(`${JSON.stringify(text)}: ${error.stack}`),
      );
    }
  }
  return faults;
}

/** A damaged header is refused in our own words, or gives tensors of their stated size. */
export async function fuzzSafetensors(rounds: number, random: Random) {
  const path = join(temporaryFolder(), 'model.safetensors');
  const whole = safetensors((index) => index > 0 && index < 3);
  const headerEnd = 8 + Number(whole.readBigUInt64LE());
  const names = Object.keys(JSON.parse(whole.toString('utf8', 8, headerEnd)));
  const faults: string[] = [];
  for (let round = 0; round < rounds; round++) {
    const bytes = Buffer.from(random.below(8) ? whole : whole.subarray(0, random.below(2 * headerEnd)));
    for (let count = random.below(3); count >= 0; count--)
      bytes[random.below(headerEnd)] = random.pick([random.below(256), ...Buffer.from('019-.e"[]{},')]);
    writeFileSync(path, bytes);
    try {
      const tensors = await readSafetensors([path]);
      for (const name of names) {
        const { shape, values } = await tensors.get(name);
        if (values.length !== shape.reduce((a, b) => a * b, 1)) faults.push(`${name} in round ${round}`);
      }
    } catch (error) {
      if ((error as Error).constructor !== Error) faults.push(String(error));
    }
  }
  return faults;
}
