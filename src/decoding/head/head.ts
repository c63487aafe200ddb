/**
 * CodePAD's learned parts, on top of a frozen model. A state is the innermost grammar rule that is open.
 *
 *   features     = tanh(input · standardised hidden state + embedding of the state)
 *   p(token)     ∝ the model's p(token) · exp(the token's row · features)       state representation
 *   p(state)     ∝ exp(the state's row · features)                              state prediction
 *   joint(token) = (p(token) + α · p(state after it)) / (1 + α)                 joint prediction
 */

/** Each matrix is a run of rows. A row of `input` is as long as the hidden state, and any other as the features. */
export interface Weights {
  mean: Float32Array;
  scale: Float32Array;
  input: Float32Array;
  bias: Float32Array;
  embeddings: Float32Array;
  /** Row 0 serves all tokens that have none of their own. */
  tokenRows: Float32Array;
  stateRows: Float32Array;
}

export interface HeadSpec {
  /** Checksums of the model and of the grammar's tables that it was fitted to. */
  model: string;
  grammar: string;
  /** By rule: its row in `embeddings` and `stateRows`. The rarest rules share row 0. */
  states: Record<string, number>;
  /** Those with a row of their own, from row 1. */
  tokens: number[];
  alpha: number;
}

/** A token that the mask allows, and the rule that is open after it. */
export interface Contender {
  token: number;
  logProbability: number;
  rule: string;
}

export class Head {
  readonly featureCount: number;
  readonly stateCount: number;
  private readonly rows: Map<number, number>;

  constructor(
    readonly spec: HeadSpec,
    readonly weights: Weights,
  ) {
    this.featureCount = weights.bias.length;
    this.stateCount = weights.stateRows.length / this.featureCount;
    this.rows = new Map(spec.tokens.map((token, index) => [token, index + 1]));
  }

  rowOf(token: number): number {
    return this.rows.get(token) ?? 0;
  }

  standardised(hidden: Float32Array): Float32Array {
    const { mean, scale } = this.weights;
    const values = new Float32Array(mean.length);
    for (let index = 0; index < values.length; index++) values[index] = (hidden[index] - mean[index]) * scale[index];
    return values;
  }

  /** `projected` is `input` times the standardised hidden state. */
  features(projected: Float32Array, rule: string): Float32Array {
    const { bias, embeddings } = this.weights;
    const start = this.spec.states[rule] * this.featureCount;
    return bias.map((own, row) => Math.tanh(own + embeddings[start + row] + projected[row]));
  }

  /** How the contenders share their probability. */
  shares(features: Float32Array, contenders: Contender[]): number[] {
    const { tokenRows } = this.weights;
    return softmax(
      contenders.map(({ token, logProbability }) => logProbability + dot(tokenRows, this.rowOf(token), features)),
    );
  }

  /** By state: the probability that it is the next. */
  nextStates(features: Float32Array): number[] {
    const scores: number[] = [];
    for (let state = 0; state < this.stateCount; state++) scores.push(dot(this.weights.stateRows, state, features));
    return softmax(scores);
  }

  /**
   * The contenders in the order of joint prediction, each with its new probability. Together they stay as likely as the
   * model found them, so a forced token never comes to look certain.
   */
  rank<One extends Contender>(hidden: Float32Array, rule: string, contenders: One[]): One[] {
    const { alpha, states } = this.spec;
    const standardised = this.standardised(hidden);
    const projected = this.weights.bias.map((_, row) => dot(this.weights.input, row, standardised));
    const features = this.features(projected, rule);
    const [{ logProbability: first }] = contenders;
    const mass = first + Math.log(contenders.reduce((sum, one) => sum + Math.exp(one.logProbability - first), 0));
    const shares = this.shares(features, contenders);
    const next = this.nextStates(features);
    const joint = contenders.map((one, index) => (shares[index] + alpha * next[states[one.rule]]) / (1 + alpha));
    return [...contenders.keys()]
      .sort((a, b) => joint[b] - joint[a])
      .map((index) => ({ ...contenders[index], logProbability: mass + Math.log(shares[index]) }));
  }
}

/** Four sums, since each addition would wait for the last. Lengths are multiples of four. */
function dot(matrix: Float32Array, row: number, vector: Float32Array): number {
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let index = 0, at = row * vector.length; index < vector.length; index += 4, at += 4) {
    a += matrix[at] * vector[index];
    b += matrix[at + 1] * vector[index + 1];
    c += matrix[at + 2] * vector[index + 2];
    d += matrix[at + 3] * vector[index + 3];
  }
  return a + b + c + d;
}

function softmax(scores: number[]): number[] {
  const best = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - best));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
