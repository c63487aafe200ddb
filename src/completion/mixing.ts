/** Mixes into the model's probabilities what the document and the workspace have after the same tokens. */
import type { IndexedText, TextIndexer } from '../context/indexed-text';
import type { Names } from '../context/names';
import { LONGEST_MATCH, Matches, ORDERS } from '../context/suffix-matches';
import type { Distribution } from '../decoding/distribution';
import type { Mixer } from '../decoding/hooks';
import { predict, type Weights } from './perceptron';

/** Texts of one kind, the most telling first, and their words. */
export interface Evidence {
  files: IndexedText[];
  names: Names;
}

/** A token whose probability may change. The last of a list has the token -1, and stands for all that are not in it. */
export interface Contender {
  token: number;
  logProbability: number;
  features: number[];
}

const FROM_MODEL = 12;
const FROM_MATCHES = 5;
const UNLISTED = -1;

export class MatchMixer implements Mixer {
  constructor(
    private readonly indexer: TextIndexer,
    /** The document, and then the other files. */
    private readonly evidence: Evidence[],
    private readonly weights: Weights,
  ) {}

  readonly contextTokens = LONGEST_MATCH;

  /** The next key meets most of the same distributions again. */
  private readonly mixed = new WeakMap<Distribution, Distribution>();

  mix(context: number[], next: Distribution): Distribution {
    if (!this.mixed.has(next)) {
      const contenders = this.contenders(context, next);
      const others = predict(this.weights, contenders.pop()!.features);
      this.mixed.set(
        next,
        next.shifted(contenders.map(({ token, features }) => [token, predict(this.weights, features) - others])),
      );
    }
    return this.mixed.get(next)!;
  }

  matches(context: number[]): Matches[] {
    const recent = context.map((token) => this.indexer.symbolOf[token]).reverse();
    return this.evidence.map(({ files }) => new Matches(files, recent));
  }

  contenders(context: number[], next: Distribution): Contender[] {
    const { symbolOf, tokenizer } = this.indexer;
    const spell = (token: number): string => tokenizer.vocabulary.bytes(token);
    const matches = this.matches(context);
    const likeliest = next.likeliest(FROM_MODEL);
    const tokens = [
      ...new Set([...likeliest, ...matches.flatMap((own) => own.best(FROM_MATCHES).map(({ token }) => token))]),
    ];
    const listed = tokens.reduce((sum, token) => sum + Math.exp(next.logProbability(token)), 0);
    const word = /[\w$]*$/.exec(context.slice(-12).map(spell).join(''))![0];
    const shared = [
      Math.exp(next.logProbability(likeliest[0])),
      Number(word !== ''),
      Number(spell(context.at(-1)!).endsWith('.')),
      ...matches.flatMap(({ length, counts }) => [scaled(length), ...counts.map(scaled)]),
      ...this.evidence.map(({ names }) => scaled(word ? names.countStarting(word) : 0)),
    ];
    return [...tokens, UNLISTED].map((token) => {
      const logProbability = token === UNLISTED ? Math.log(Math.max(1e-6, 1 - listed)) : next.logProbability(token);
      const bytes = spell(token);
      // The word that the token starts or lengthens, and the one that it ends.
      const [, space, letters] = /^(\W*)([\w$]*)/.exec(bytes)!;
      const [grown, ended] = [letters && (space ? letters : word + letters), space && word];
      const features = [
        Math.max(logProbability, -16) / 4,
        Math.exp(logProbability),
        Number(token === UNLISTED),
        Number(letters !== ''),
        Number(space !== ''),
        Number(bytes.includes('\n')),
        scaled(letters.length),
        ...this.evidence.flatMap(({ names }) => [
          scaled(grown ? names.countStarting(grown) : 0),
          Number(grown !== '' && names.countStarting(grown) === 0),
          Number(ended !== '' && names.count(ended) === 0),
          word
            ? (space ? names.count(word) : grown ? names.countStarting(grown) : 0) / (names.countStarting(word) + 0.5)
            : 0,
        ]),
        ...matches.flatMap((own) => matchFeatures(own, token, symbolOf[token])),
        ...shared,
      ];
      return { token, logProbability, features };
    });
  }
}

function scaled(count: number): number {
  return Math.log1p(count) / 3;
}

function matchFeatures(all: Matches, token: number, symbol: number): number[] {
  const own = all.of(symbol);
  if (!own) return Array<number>(ORDERS.length + 6).fill(0);
  return [
    1,
    scaled(own.length),
    Number(own.length === all.length),
    Number(own.token === token),
    // How near the match is: by its file, and from that file's end, which for the text above is the cursor.
    1 / (1 + scaled(own.text) * 3),
    own.text === 0 ? 1 / (1 + (all.texts[0].tokens.length - own.at) / 200) : 0,
    ...own.counts.map((count, order) => count / (all.counts[order] + 0.5)),
  ];
}
