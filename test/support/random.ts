/** A seeded generator, so that a failure can be run again. */
export class Random {
  constructor(private state: number) {}

  below(limit: number) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 15), 2246822519) >>> 0;
    return Math.floor((mixed / 2 ** 32) * limit);
  }

  pick<Item>(items: readonly Item[]) {
    return items[this.below(items.length)];
  }

  sample<Item>(items: readonly Item[], count: number) {
    const left = [...items];
    return Array.from({ length: Math.min(count, left.length) }, () => left.splice(this.below(left.length), 1)[0]);
  }
}
