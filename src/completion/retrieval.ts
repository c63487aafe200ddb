/** Chooses the text that the model reads before the lines above the cursor. A new choice costs a cold prompt, so each is kept for a while. */
import { relative } from 'node:path';
import { slashed } from '../context/files';
import { type IndexedText, type TextIndexer } from '../context/indexed-text';
import { similarPassages } from '../context/similar-passages';
import type { IndexedFile } from '../context/workspace-index';
import type { Language } from '../languages/registry';
import { isBlank } from '../syntax/text';
import type { PromptRequest } from './request';
import type { Tuning } from './tuning';

/** `path` is null for the edited document. */
interface Piece {
  path: string | null;
  text: string;
}

export interface Sources {
  above: IndexedText;
  below: IndexedText;
  files: IndexedFile[];
}

/** A choice is kept until the cursor has moved this many lines. */
const KEPT_LINES = 16;
const START_CHARACTERS = 200;

export class Retrieval {
  private kept: { place: string; line: number; pieces: Piece[] } | undefined;

  constructor(private readonly indexer: TextIndexer) {}

  textFor(language: Language, request: PromptRequest, sources: Sources, tuning: Tuning): string {
    const { file, line, prompt } = request;
    const start = prompt.slice(0, Math.min(START_CHARACTERS, Math.max(0, prompt.lastIndexOf('\n'))));
    const place = JSON.stringify([
      language.id,
      file,
      start.length < START_CHARACTERS || start,
      sources.files.length > 0,
    ]);
    const stillThere = ({ path, text }: Piece): boolean =>
      (path === null ? [sources.above, sources.below] : sources.files.filter((one) => one.path === path)).some(
        (source) => source.text.includes(text),
      );
    const { kept } = this;
    if (kept?.place !== place || Math.abs(line - kept.line) >= KEPT_LINES || !kept.pieces.every(stillThere))
      this.kept = { place, line, pieces: this.choose(request, sources, tuning) };
    const { lineComment } = language.automaton.tables.surface;
    const heading = (path: string | null): string =>
      file && lineComment
        ? `${lineComment} ${slashed(relative(file.root, path ?? file.path ?? '')).replace(/\s/g, ' ')}\n`
        : '';
    const { pieces } = this.kept!;
    return pieces.length
      ? `${pieces.map(({ path, text }) => `${heading(path)}${text}\n\n`).join('')}${heading(null)}`
      : '';
  }

  /** What matters most comes last, nearest to the cursor. */
  private choose({ prompt }: PromptRequest, sources: Sources, tuning: Tuning): Piece[] {
    const { above, below, files } = sources;
    const shownBelow = firstLines(below.text.replace(/^[\s)\]};,]*\n/, ''), tuning.belowCharacters);
    const unseen = [
      above.text.split('\n').slice(0, -prompt.split('\n').length).join('\n'),
      below.text.slice(below.text.indexOf(shownBelow) + shownBelow.length),
    ].map((text) => ({ ...this.indexer.index(text), path: null }));
    const similar = similarPassages<IndexedText & Pick<Piece, 'path'>>(
      [...unseen, ...files],
      above.symbols,
      this.indexer.tokenizer.vocabulary,
    )
      .filter(({ text }, rank, all) => all.findIndex((other) => other.text === text) === rank)
      .filter(({ source, text }) => source.text.includes(text))
      .slice(0, tuning.passages)
      .map(({ source, text }) => ({ path: source.path, text }));
    const pieces = [...similar.reverse(), { path: null, text: shownBelow }];
    return pieces.filter(({ text }) => !isBlank(text));
  }
}

function firstLines(text: string, characters: number): string {
  return text.slice(0, Math.max(0, `${text}\n`.lastIndexOf('\n', characters))).trimEnd();
}
