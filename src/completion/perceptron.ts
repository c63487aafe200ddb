/** The form of both fitted models: one hidden layer, and a linear term beside it. `npm run fit` fits them. */

export interface Weights {
  /** A row for each hidden unit, with its bias last. */
  hidden: number[][];
  output: number[];
  /** With its bias last. */
  linear: number[];
}

export function affine(row: ArrayLike<number>, features: ArrayLike<number>): number {
  let sum = row[features.length];
  for (let index = 0; index < features.length; index++) sum += row[index] * features[index];
  return sum;
}

export function predict({ hidden, output, linear }: Weights, features: ArrayLike<number>): number {
  let sum = affine(linear, features);
  for (let unit = 0; unit < hidden.length; unit++) sum += output[unit] * Math.max(0, affine(hidden[unit], features));
  return sum;
}
