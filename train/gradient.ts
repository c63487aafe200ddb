/** The loss, token loss + α · state loss, and its gradient. */
import type { Head } from '../src/decoding/head/head';
import type { Products } from './products';
import { hiddenOf, type Step } from './steps';

export const LEARNED = ['input', 'bias', 'embeddings', 'tokenRows', 'stateRows'] as const;
export type Gradients = Record<(typeof LEARNED)[number], Float32Array>;

/** Both are sums over the batch. */
export async function gradientOf(
  head: Head,
  batch: Step[],
  { forward, backward }: Products,
): Promise<{ loss: number; gradients: Gradients }> {
  const { weights, featureCount } = head;
  const width = weights.mean.length;
  const hidden = new Float32Array(batch.length * width);
  batch.forEach((step, row) => hidden.set(head.standardised(hiddenOf(step)), row * width));
  const projected = await forward(hidden, width, weights.input, width);

  const zeros = LEARNED.map((name) => [name, new Float32Array(weights[name].length)]);
  const gradients = Object.fromEntries(zeros) as Gradients;
  const errors = new Float32Array(projected.length);
  let loss = 0;
  batch.forEach((step, row) => {
    const [from, to] = [row * featureCount, (row + 1) * featureCount];
    const features = head.features(projected.subarray(from, to), step.before);
    loss += addStep(head, step, features, gradients, errors.subarray(from, to));
  });
  return { loss, gradients: { ...gradients, input: await backward(errors, featureCount, hidden, width) } };
}

/** Fills `errors`, the slope of the loss in each feature before its tanh, and gives the loss. */
function addStep(head: Head, step: Step, features: Float32Array, gradients: Gradients, errors: Float32Array): number {
  const { spec, weights } = head;
  let loss = 0;
  // A token that is no contender has a loss that the head cannot change.
  const right = step.contenders.findIndex(({ token }) => token === step.token);
  if (right >= 0) {
    const shares = head.shares(features, step.contenders);
    loss -= Math.log(shares[right]);
    for (const [index, { token }] of step.contenders.entries()) {
      const error = shares[index] - Number(index === right);
      passBack(weights.tokenRows, gradients.tokenRows, head.rowOf(token), error, features, errors);
    }
  }
  if (spec.alpha > 0) {
    const next = head.nextStates(features);
    const after = spec.states[step.after];
    loss -= spec.alpha * Math.log(next[after]);
    for (let state = 0; state < next.length; state++) {
      const error = spec.alpha * (next[state] - Number(state === after));
      passBack(weights.stateRows, gradients.stateRows, state, error, features, errors);
    }
  }
  for (let index = 0, at = spec.states[step.before] * errors.length; index < errors.length; index++, at++) {
    errors[index] *= 1 - features[index] ** 2;
    gradients.bias[index] += errors[index];
    gradients.embeddings[at] += errors[index];
  }
  return loss;
}

/** Takes the `error` of one row's score back to that row and to the features. */
function passBack(
  rows: Float32Array,
  gradient: Float32Array,
  row: number,
  error: number,
  features: Float32Array,
  errors: Float32Array,
): void {
  for (let index = 0, at = row * features.length; index < features.length; index++, at++) {
    errors[index] += error * rows[at];
    gradient[at] += error * features[index];
  }
}
