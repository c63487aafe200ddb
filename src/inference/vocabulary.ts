/** A model's tokens as bytes. Bytes are held in strings, one to a character, which makes them cheap to compare. */

export function utf8Bytes(text: string): string {
  return Buffer.from(text, 'utf8').toString('latin1');
}

export class Vocabulary {
  /** Tokens in the order of their bytes: a trie laid flat, in which a prefix is a run of neighbours. */
  readonly sorted: number[];

  /** `spellings` is by token, with a gap for each control token. */
  constructor(private readonly spellings: readonly string[]) {
    this.sorted = [...spellings.keys()]
      .filter((token) => spellings[token])
      .sort((a, b) => (spellings[a] < spellings[b] ? -1 : 1));
  }

  get size(): number {
    return this.spellings.length;
  }

  /** Empty for a control token. */
  bytes(token: number): string {
    return this.spellings[token] ?? '';
  }

  startingWith(prefix: string): number[] {
    return this.sorted.slice(this.firstFrom(prefix), this.firstAfter(prefix));
  }

  /** The place in `sorted` after all tokens that start with `prefix`. */
  firstAfter(prefix: string): number {
    return this.firstFrom(`${prefix}\u0100`);
  }

  private firstFrom(bytes: string): number {
    let low = 0;
    for (let high = this.sorted.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.spellings[this.sorted[middle]] < bytes) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
