/** The model's probabilities for one next token, before any mask. */

/** Tokens this far below the best add nothing to the sum that a float would keep. */
const NEGLIGIBLE = 18;

const known = new WeakMap<Float32Array, Distribution>();

function logSumExp(logits: Float32Array): number {
  let best = -Infinity;
  for (let token = 0; token < logits.length; token++) if (logits[token] > best) best = logits[token];
  let sum = 0;
  for (let token = 0; token < logits.length; token++) {
    if (logits[token] > best - NEGLIGIBLE) sum += Math.exp(logits[token] - best);
  }
  return best + Math.log(sum);
}

export class Distribution {
  constructor(
    private readonly logits: Float32Array,
    private readonly normalizer = logSumExp(logits),
  ) {}

  /** The same one for as long as the network keeps these logits. */
  static of(logits: Float32Array): Distribution {
    if (!known.has(logits)) known.set(logits, new Distribution(logits));
    return known.get(logits)!;
  }

  /** With some tokens' logits raised or lowered. */
  shifted(shifts: [token: number, by: number][]): Distribution {
    const logits = this.logits.slice();
    let [listed, total] = [0, 0];
    for (const [token, by] of shifts) {
      listed += Math.exp(this.logProbability(token));
      total += Math.exp((logits[token] += by) - this.normalizer);
    }
    return new Distribution(logits, this.normalizer + Math.log(total + Math.max(0, 1 - listed)));
  }

  logProbability(token: number): number {
    return this.logits[token] - this.normalizer;
  }

  /** Best first. One scan, since sorting all logits would take longer than the model's step. */
  likeliest(count: number, among?: readonly number[]): number[] {
    const { logits } = this;
    const best: number[] = [];
    let floor = -Infinity;
    for (let index = 0, end = (among ?? logits).length; index < end; index++) {
      const token = among ? among[index] : index;
      if (logits[token] <= floor) continue;
      let place = Math.min(best.length, count - 1);
      for (; place > 0 && logits[best[place - 1]] < logits[token]; place--) best[place] = best[place - 1];
      best[place] = token;
      if (best.length === count) floor = logits[best[count - 1]];
    }
    return best;
  }
}
