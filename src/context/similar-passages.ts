/** Finds the passages that share the most rare tokens with the text above the cursor. */
import type { IndexedText } from './indexed-text';

export interface Found<Text> {
  source: Text;
  /** Whole lines. */
  text: string;
  score: number;
}

/** In tokens: how much of the text above is looked for, and in how long a stretch. */
const QUERY = 128;
const STRETCH = 96;
/** What follows a like stretch is what helps, so a passage runs on past it. */
const BEFORE = 72;
const AFTER = 88;
/** A token this far above the cursor counts half. */
const HALF_WEIGHT = 48;

/** Each text's best passage, best first. */
export function similarPassages<Text extends IndexedText>(
  texts: Text[],
  above: Int32Array,
  vocabulary: { size: number; bytes(token: number): string },
): Found<Text>[] {
  const frequencies = new Int32Array(vocabulary.size);
  let total = 0;
  for (const { symbols } of texts) {
    for (let at = 0; at < symbols.length; at++) frequencies[symbols[at]]++;
    total += symbols.length;
  }
  const weights = new Float32Array(vocabulary.size);
  above.slice(-QUERY).forEach((symbol, at, { length }) => {
    const rarity = Math.log(1 + total / STRETCH / (1 + frequencies[symbol]));
    weights[symbol] = rarity / (1 + (length - at) / HALF_WEIGHT);
  });

  const counts = new Int32Array(vocabulary.size);
  const best = texts.map((source) => {
    const { symbols } = source;
    let [score, top, end] = [0, 0, 0];
    for (let at = 0; at < symbols.length + STRETCH; at++) {
      if (at >= STRETCH && --counts[symbols[at - STRETCH]] === 0) score -= weights[symbols[at - STRETCH]];
      if (at < symbols.length && counts[symbols[at]]++ === 0) score += weights[symbols[at]];
      if (score > top + 1e-4) [top, end] = [score, at];
    }
    return { source, score: top, end };
  });
  return best
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, 8)
    .map(({ source, score, end }) => {
      const [from, to] = [Math.max(0, end - BEFORE), end + AFTER];
      const bytes = Array.from(source.tokens.subarray(from, to), (token) => vocabulary.bytes(token)).join('');
      const lines = Buffer.from(bytes, 'latin1').toString().split('\n');
      const whole = lines.slice(Number(from > 0), to < source.tokens.length ? -1 : undefined);
      return { source, score, text: whole.join('\n').replace(/^\n+/, '').trimEnd() };
    })
    .filter(({ text }) => text !== '');
}
