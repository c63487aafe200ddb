import { Document } from '../../src/documents/document';
import { positionAfter } from '../../src/documents/open-document';
import { readerFor } from '../../src/documents/readers';
import { cursorAt, siteAt } from '../../src/documents/site';
import { StopGate } from '../../src/documents/stop-gate';
import { Languages } from '../../src/languages/registry';
import { GrammarConstraint } from '../../src/syntax/grammar-constraint';
import { check } from '../../src/syntax/verdict';
import type { Random } from '../../train/random';
import { platform } from './platform';
import { pythonFiles, readSources, standardLibrary } from './python';

export const languages = new Languages(platform.builtGrammar);
export const python = languages.rich('python');
export const { automaton } = python;

export const accepts = (text: string) => check(automaton, text).verdict === 'accepted';

/** Whether a suggestion could write all of `text` in a project of that version. */
export function writable(text: string, version: number) {
  const written = GrammarConstraint.at(automaton, version, automaton.start, '').write(
    text.endsWith('\n') ? text : `${text}\n`,
  );
  return written !== null && automaton.accepts(written.parserState);
}

/** `▸` marks the cursor. */
export function split(marked: string) {
  const [before, after] = marked.split('▸');
  return { before, after };
}

export function gateAt(before: string, after: string, version = 310) {
  const document = new Document(readerFor(python), before + after);
  return new StopGate(readerFor(python), siteAt(document, cursorAt(document, positionAfter(before))), version);
}

export function librarySample(count: number, random: Random) {
  return readSources(random.sample(pythonFiles(standardLibrary(), false), count));
}
