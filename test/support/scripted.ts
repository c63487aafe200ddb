/** A model that writes what a test tells it to, a byte at a time, behind the real completer. */
import { Completer, type CompletionOptions } from '../../src/completion/pipeline';
import { findCandidates } from '../../src/completion/search';
import { TUNING, type Tuning } from '../../src/completion/tuning';
import type { Head } from '../../src/decoding/head/head';
import { HeadScorer } from '../../src/decoding/head/scorer';
import { LocalBackend } from '../../src/decoding/local-backend';
import { OpenDocument, positionAfter } from '../../src/documents/open-document';
import { cursorAt } from '../../src/documents/site';
import type { Model } from '../../src/inference/model';
import { Vocabulary, utf8Bytes } from '../../src/inference/vocabulary';
import { withoutTabs } from '../../src/syntax/text';
import { languages, split } from './automaton';

/** In a script, these stand for the model's control tokens. */
export const STOP = '\u0000';
export const SEPARATOR = '\u0001';

const vocabulary = new Vocabulary(
  Array.from({ length: 256 }, (_, byte) => (byte < 2 ? '' : String.fromCharCode(byte))),
);

/** Each script is a whole text with its weight. Off all scripts, the model only wants to end the line. */
export function scriptedModel(
  scripts: [bytes: string, weight: number][],
  seen = { passes: 0, read: [] as string[] },
): Model {
  let prompt = '';
  let texts: string[] = [];
  const logitsAfter = (text: string) => {
    const weights = new Float32Array(256).fill(1e-12);
    weights[10] = 1e-8;
    for (const [script, weight] of scripts)
      if (script.startsWith(text) && script !== text) weights[script.charCodeAt(text.length)] += weight;
    return weights.map(Math.log);
  };
  return {
    documentStart: [0],
    stopTokens: [0],
    tokenizer: { vocabulary, encode: (text) => [...Buffer.from(text)] },
    network: {
      async begin(tokens) {
        [prompt, texts] = [String.fromCharCode(...tokens), []];
        seen.read?.push(prompt.slice(1));
      },
      unread: () => 0,
      async grow(branches) {
        seen.passes++;
        return branches.map(({ token, parent }) => {
          texts.push((texts[parent] ?? prompt) + String.fromCharCode(token));
          return { logits: logitsAfter(texts.at(-1)!.slice(1)), hidden: new Float32Array(4) };
        });
      },
    },
  };
}

/** `scripts` go on from the cursor, each half as likely as the one before unless it has a weight of its own. */
export function scripted(
  scripts: (string | [string, number])[],
  tuning: Partial<Tuning> = {},
  id = 'python',
  head: Head | null = null,
  /** Scripts that start at the file's start. */
  files: string[] = [],
) {
  const language = languages.get(id);
  const seen = { passes: 0, prompts: [] as string[], read: [] as string[] };
  const completer = new Completer({
    run(name, request, signal) {
      if (name === 'warm') return Promise.resolve(null);
      seen.prompts.push(request.prompt);
      const weighted = scripts.map((script, index): [string, number] =>
        typeof script === 'string' ? [script, 2 ** -index] : script,
      );
      const model = scriptedModel(
        [
          ...weighted.map(([text, weight]): [string, number] => [
            utf8Bytes(withoutTabs(request.prompt) + text),
            weight,
          ]),
          ...files.map((text): [string, number] => [text, 1]),
        ],
        seen,
      );
      return findCandidates(new LocalBackend(model, head && new HeadScorer(head)), language, request, signal, {
        ...TUNING,
        ...tuning,
      });
    },
  });

  /** The file after accepting, with the cursor if that is left inside the text, or the reason for showing nothing. */
  async function accept(marked: string, options: Partial<CompletionOptions> = {}) {
    const { before, after } = split(marked);
    const open = new OpenDocument(language, before + after);
    const cursor = cursorAt(open.document, positionAfter(before));
    const outcome = await completer.complete(
      open,
      cursor,
      { trigger: 'manual', version: '3.10', ...options },
      new AbortController().signal,
    );
    if ('reason' in outcome) return outcome.reason;
    const [{ text, replace, cursor: left }] = outcome.edits;
    return before + (left === undefined ? text : `${text.slice(0, left)}▸${text.slice(left)}`) + after.slice(replace);
  }
  return { accept, seen };
}
