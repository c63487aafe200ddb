/** Seeded stretches of a package's code, each about as long as a prompt. */
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Automaton } from '../src/syntax/automaton';
import type { ParserState } from '../src/syntax/parser-state';
import { normalize } from '../src/syntax/text';
import { read } from '../src/syntax/verdict';
import { Random } from './random';

export interface Passage {
  text: string;
  /** The automaton where it starts. */
  parserState: ParserState;
}

/** A passage is whole lines, to about this many characters. */
const PASSAGE = /[^]{1200,2800}\n/g;
/** So that no generated file outweighs the rest. */
const PER_FILE = 2;
/** Code of others, whose licence the package's does not tell. */
const BORROWED = /(^|[\\/])_?(vendor|third_?party|extern)/i;

export function passagesIn(folder: string, automaton: Automaton, count: number, seed: number): Passage[] {
  const random = new Random(seed);
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll('\\', '/'))
    .filter((name) => name.endsWith('.py') && !BORROWED.test(name));
  const matches = names.sort().flatMap((name) => {
    const text = normalize(readFileSync(join(folder, name), 'utf8'));
    return random.sample([...text.matchAll(PASSAGE)], PER_FILE);
  });
  return random.sample(matches, count).flatMap(({ 0: text, index, input }) => {
    const start = read(automaton, input.slice(0, index));
    return 'offset' in start ? [] : { text, parserState: start.parserState };
  });
}
