/** AdamW over one tensor. */

const FIRST_DECAY = 0.9;
const SECOND_DECAY = 0.999;
const EPSILON = 1e-8;

export class Adam {
  private readonly first: Float32Array;
  private readonly second: Float32Array;
  private steps = 0;

  constructor(
    private readonly values: Float32Array,
    private readonly rate: number,
    private readonly weightDecay: number,
  ) {
    [this.first, this.second] = [0, 1].map(() => new Float32Array(values.length));
  }

  /** `pace` scales the rate. */
  step(gradient: Float32Array, pace: number): void {
    const { values, first, second } = this;
    this.steps++;
    const rate = (pace * this.rate * Math.sqrt(1 - SECOND_DECAY ** this.steps)) / (1 - FIRST_DECAY ** this.steps);
    const kept = 1 - pace * this.rate * this.weightDecay;
    for (let index = 0; index < values.length; index++) {
      first[index] = FIRST_DECAY * first[index] + (1 - FIRST_DECAY) * gradient[index];
      second[index] = SECOND_DECAY * second[index] + (1 - SECOND_DECAY) * gradient[index] ** 2;
      values[index] = kept * values[index] - (rate * first[index]) / (Math.sqrt(second[index]) + EPSILON);
    }
  }
}
