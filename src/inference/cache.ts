/** The keys and values of the tokens that the model has read, one slot each. */
import type { Architecture } from './architecture';

/** The graph reads every slot, used or not, and a change of capacity copies them all. */
const CAPACITY_STEP = 64;

/** Room is reserved for this many more. It takes no memory until it is used, and spares faulting in a new buffer. */
const SPARE_SLOTS = 1024;

export class KeyValueCache {
  /** The tokens of the first slots, each following the one before. The slots after them hold branches. */
  prompt: number[] = [];
  length = 0;
  capacity = 0;
  /** A run of `capacity` slots for each key head, of each layer's keys and then its values. */
  private data = new Float32Array(0);
  private readonly runs: number;

  constructor(private readonly shape: Architecture) {
    this.runs = shape.layers * 2 * shape.keyHeads;
    this.resize(CAPACITY_STEP);
  }

  get bytes(): number {
    return this.runs * this.capacity * this.shape.headSize * this.data.BYTES_PER_ELEMENT;
  }

  /** Part `2 * layer` is that layer's keys, and the next its values. */
  part(index: number): Float32Array {
    const size = this.shape.keyHeads * this.capacity * this.shape.headSize;
    return this.data.subarray(index * size, (index + 1) * size);
  }

  /** Forgets all but the first `length` tokens of the prompt. */
  rollBack(length: number): void {
    this.prompt.length = this.length = length;
    if (this.capacity - length > 2 * CAPACITY_STEP) this.resize(length + 1);
  }

  /** Keeps only these branches, given in ascending order. The first ones, whose tokens are `promoted`, join the prompt. */
  keepBranches(branches: number[], promoted: number[]): void {
    const { headSize } = this.shape;
    const first = this.prompt.length;
    branches.forEach((branch, place) => {
      for (let run = 0; branch !== place && run < this.runs; run++) {
        const from = (run * this.capacity + first + branch) * headSize;
        this.data.copyWithin(from - (branch - place) * headSize, from, from + headSize);
      }
    });
    this.prompt.push(...promoted);
    this.length = first + branches.length;
  }

  /** `fresh` is the graph's output for `count` tokens. */
  append(fresh: Float32Array, count: number): void {
    if (this.length + count > this.capacity) this.resize(this.length + count);
    this.copyIn(fresh, count, count, this.length);
    this.length += count;
  }

  /** A new cache with the first `length` tokens of the prompt. */
  copy(length: number): KeyValueCache {
    const copy = new KeyValueCache(this.shape);
    copy.resize(length + 1);
    copy.copyIn(this.data, this.capacity, length, 0);
    copy.prompt = this.prompt.slice(0, length);
    copy.length = length;
    return copy;
  }

  /** The prompt's keys and values, laid out as `append` takes them. */
  snapshot(): Float32Array {
    const size = this.prompt.length * this.shape.headSize;
    const packed = new Float32Array(this.runs * size);
    for (let run = 0; run < this.runs; run++) {
      const from = run * this.capacity * this.shape.headSize;
      packed.set(this.data.subarray(from, from + size), run * size);
    }
    return packed;
  }

  private resize(slots: number): void {
    const { data, capacity } = this;
    this.capacity = Math.ceil(slots / CAPACITY_STEP) * CAPACITY_STEP;
    const slotSize = this.runs * this.shape.headSize;
    const growsInPlace = this.capacity >= capacity && this.capacity * slotSize <= data.length;
    if (!growsInPlace) this.data = new Float32Array((this.capacity + SPARE_SLOTS) * slotSize);
    this.copyIn(data, capacity, this.length, 0);
  }

  private copyIn(source: Float32Array, sourceSlots: number, count: number, slot: number): void {
    const { headSize } = this.shape;
    // From the last run, so that none is overwritten before it has moved.
    for (let run = this.runs - 1; run >= 0; run--) {
      const from = run * sourceSlots * headSize;
      this.data.set(source.subarray(from, from + count * headSize), (run * this.capacity + slot) * headSize);
    }
  }
}
