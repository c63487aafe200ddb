/** Guesses the next tokens from the document, the workspace or the grammar. One pass checks a guess, and a wrong one costs little. */
import { LONGEST_MATCH, Matches, type Tokenized } from '../context/suffix-matches';
import type { Model } from '../inference/model';
import type { Constraint } from './constraint';
import type { DraftSource, Mixer } from './hooks';
import type { TokenNode } from './token-tree';

const GUESSES = 3;
const LONGEST_DRAFT = 12;
/** A path's own text is searched this far back. */
const OWN_TOKENS = 256;

/** That a match of this many tokens goes on for one more, as it did on the replay's tuning passages. */
const chanceAfter = (length: number): number => length / (length + 3);

/** Drafts the text that the constraint forces, or else looks the last tokens up in the path, the prompt and the mixer's texts. */
export function lookupDrafts(tokenizer: Model['tokenizer'], prompt: number[], mixer: Mixer | null): DraftSource {
  const inPrompt = asTexts(prompt);
  return {
    draft(node, after, floor) {
      const forced = 'typed' in after ? '' : forcedText(after);
      if (forced) return [node.descend(tokenizer.encode(forced))];
      const typed = 'typed' in after ? after.typed : '';
      const own = node.tokens(OWN_TOKENS);
      const context = [...prompt.slice(-LONGEST_MATCH), ...own].slice(-LONGEST_MATCH);
      const recent = context.toReversed();
      const near = [asTexts(own), inPrompt].map((texts) => new Matches(texts, recent));
      const fits = (token: number): boolean => {
        const bytes = tokenizer.vocabulary.bytes(token);
        return bytes.length > typed.length && bytes.startsWith(typed);
      };
      const guesses = guessesFrom([...near, ...(mixer?.matches?.(context) ?? [])], fits);
      // Each typed letter confirms a guess, as a matching token does.
      return guesses.map((guess) => extend(node, { ...guess, length: guess.length + typed.trim().length }, floor));
    },
  };
}

const asTexts = (tokens: number[]): Tokenized[] =>
  [Int32Array.from(tokens)].map((all) => ({ tokens: all, symbols: all }));

/** What followed a match of some `length`. The shares of all guesses add up to 1. */
interface Guess {
  tokens: Int32Array;
  length: number;
  share: number;
}

function guessesFrom(all: Matches[], fits: (token: number) => boolean): Guess[] {
  const found = all
    .flatMap((matches) =>
      matches.best(GUESSES, fits).map(({ text, at, length, counts }) => ({
        tokens: matches.texts[text].tokens.subarray(at, at + LONGEST_DRAFT),
        length,
        share: length ** 4 * Math.sqrt(counts[0]),
      })),
    )
    .sort((a, b) => b.length - a.length)
    .filter(({ tokens }, index, sorted) => sorted.findIndex((other) => other.tokens[0] === tokens[0]) === index);
  const total = found.reduce((sum, { share }) => sum + share, 0);
  return found.map((guess) => ({ ...guess, share: guess.share / total }));
}

function extend(node: TokenNode, { tokens, length, share: chance }: Guess, floor: number): TokenNode {
  for (const token of tokens) {
    if ((chance *= chanceAfter(length++)) < floor) break;
    node = node.child(token);
  }
  return node;
}

/** Without those that start a comment or join lines, which may come nearly anywhere. */
const PRINTABLE = Array.from({ length: 94 }, (_, index) => String.fromCharCode(0x21 + index)).filter(
  (character) => !'#\\'.includes(character),
);
const LONGEST_FORCED = 8;

/** What must come once the current word has ended, such as the colon after `else`. */
export function forcedText<State extends Constraint<State>>(constraint: State): string {
  let text = '';
  for (let state = constraint.write(' '); state && text.length < LONGEST_FORCED; state = state.write(text.at(-1)!)) {
    const fits = (character: string): boolean => state.write(character) !== null;
    const first = PRINTABLE.find(fits);
    if (first === undefined || first !== PRINTABLE.findLast(fits)) break;
    text += first;
  }
  return text.replace(/^\w/, ' $&');
}
