import { Document } from '../../src/automaton/document';
import { StopGate } from '../../src/automaton/gate';
import { cursorAt, siteAt } from '../../src/automaton/site';
import { check } from '../../src/automaton/verdict';
import { Writer } from '../../src/automaton/writer';
import { Languages } from '../../src/language/registry';
import { positionAfter } from '../../src/workspace/open-document';
import { ROOT } from './paths';
import { pythonFiles, readSources, standardLibrary } from './python';
import type { Random } from '../../train/random';

export const languages = new Languages(ROOT);
export const python = languages.rich('python');
export const { automaton } = python.reader;

export const accepts = (text: string) => check(automaton, text).verdict === 'accepted';

/** Whether a suggestion could write all of `text` in a project of that version. */
export function writable(text: string, version: number) {
  const written = Writer.at(automaton, version, automaton.start, '').write(text.endsWith('\n') ? text : `${text}\n`);
  return written !== null && automaton.accepts(written.configuration);
}

/** `▸` marks the cursor. */
export function split(marked: string) {
  const [before, after] = marked.split('▸');
  return { before, after };
}

export function gateAt(before: string, after: string, version = 310) {
  const document = new Document(python.reader, before + after);
  return new StopGate(python.reader, siteAt(document, cursorAt(document, positionAfter(before))), version);
}

export function librarySample(count: number, random: Random) {
  return readSources(random.sample(pythonFiles(standardLibrary(), false), count));
}
