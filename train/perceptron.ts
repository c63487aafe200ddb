/** Fits a perceptron whose output is added to each option's log-probability, by the cross-entropy of the true option. */
import { affine, predict, type Weights } from '../src/completion/perceptron';
import { Adam } from './adam';
import { Random } from './random';

/** An option without features keeps its log-probability. */
export interface Example {
  options: { logProbability: number; features: ArrayLike<number> | null }[];
  truth: number;
}

export interface FitOptions {
  units: number;
  epochs: number;
  decay: number;
}

const BATCH = 64;
const RATE = 0.01;
/** The weights are stored as text. */
const DIGITS = 4;

export function probabilitiesOf(weights: Weights, { options }: Example): number[] {
  const scores = options.map(
    ({ logProbability, features }) => logProbability + (features ? predict(weights, features) : 0),
  );
  const best = Math.max(...scores);
  const total = scores.reduce((sum, score) => sum + Math.exp(score - best), 0);
  return scores.map((score) => Math.exp(score - best) / total);
}

export function fitPerceptron(examples: Example[], { units, epochs, decay }: FitOptions): Weights {
  const random = new Random(1);
  const width = examples[0].options[0].features!.length + 1;
  const values = Float32Array.from({ length: (units + 1) * width + units }, (_, index) =>
    index < units * width ? (random.fraction() - 0.5) * (3 / Math.sqrt(width)) : 0,
  );
  const gradient = new Float32Array(values.length);
  const partsOf = (all: Float32Array): { rows: Float32Array[]; output: Float32Array } => ({
    rows: Array.from({ length: units + 1 }, (_, row) => all.subarray(row * width, (row + 1) * width)),
    output: all.subarray((units + 1) * width),
  });
  const [own, slopes] = [values, gradient].map(partsOf);
  const weights = (round: (value: number) => number = (value) => value): Weights => {
    const rows = own.rows.map((row) => Array.from(row, round));
    return { hidden: rows.slice(0, units), linear: rows[units], output: Array.from(own.output, round) };
  };
  const add = (row: Float32Array, features: ArrayLike<number>, slope: number): void => {
    for (let index = 0; index < features.length; index++) row[index] += slope * features[index];
    row[features.length] += slope;
  };

  const adam = new Adam(values, RATE, decay);
  const order = [...examples];
  for (let epoch = 0; epoch < epochs; epoch++) {
    random.shuffle(order);
    for (let first = 0; first < order.length; first += BATCH) {
      const current = weights();
      gradient.fill(0);
      for (const example of order.slice(first, first + BATCH)) {
        probabilitiesOf(current, example).forEach((probability, option) => {
          const { features } = example.options[option];
          const slope = (probability - Number(option === example.truth)) / BATCH;
          if (!features || Math.abs(slope) < 1e-3 / BATCH) return;
          add(slopes.rows[units], features, slope);
          for (let unit = 0; unit < units; unit++) {
            const activation = affine(current.hidden[unit], features);
            if (activation <= 0) continue;
            slopes.output[unit] += slope * activation;
            add(slopes.rows[unit], features, slope * current.output[unit]);
          }
        });
      }
      adam.step(gradient, 1 - (epoch + first / order.length) / epochs);
    }
  }
  return weights((value) => Number(value.toFixed(DIGITS)));
}
