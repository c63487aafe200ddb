/** Chooses how a language's lines are read. This is the one place that asks how the language marks its blocks. */
import type { Automaton } from '../syntax/automaton';
import { BracketedReader } from './bracketed/reader';
import { IndentedReader } from './indented/reader';
import type { LineReader } from './line-reader';

const readers = new WeakMap<Automaton, LineReader>();

export function readerFor({ automaton }: { automaton: Automaton }): LineReader {
  if (!readers.has(automaton))
    readers.set(automaton, new (automaton.tables.indentation ? IndentedReader : BracketedReader)(automaton));
  return readers.get(automaton)!;
}
