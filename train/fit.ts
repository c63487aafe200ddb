/** Fits a head to recorded steps. */
import { Head, type Weights } from '../src/decoding/head/head';
import type { Ties } from '../src/platform/models/head-file';
import { Adam } from './adam';
import { LEARNED, gradientOf } from './gradient';
import { openProducts } from './products';
import { Random } from './random';
import { hiddenOf, type Step } from './steps';

/** Chosen on the development packages. */
export const RECIPE = {
  features: 64,
  /** How many of the commonest contenders get a row of their own, and how many rules a state of their own. */
  tokens: 4096,
  states: 1000,
  /** Without either, its weights stay zero. */
  stateInput: true,
  hiddenInput: true,
  epochs: 1,
  batch: 512,
  /** The input has a thousand terms to a sum, and most tokens are seen rarely, so both move in smaller steps. */
  rates: { input: 3e-4, bias: 3e-3, embeddings: 3e-3, tokenRows: 1e-3, stateRows: 3e-3 },
  weightDecay: 0.3,
};

export type Plan = typeof RECIPE & { alpha: number; seed: number };

/** The hidden state's mean and spread are taken from this many steps. */
const SPREAD_STEPS = 20_000;

/** `rules` are all that the grammar has. */
export async function fit(
  recorded: Step[],
  rules: string[],
  ties: Ties,
  plan: Plan,
  progress: (fraction: number) => void,
): Promise<Head> {
  const random = new Random(plan.seed);
  const steps = random.shuffle(recorded.filter(({ hidden }) => hidden));
  const head = untrained(steps, rules, ties, plan, random);
  const products = await openProducts();
  const frozen = [...(plan.stateInput ? [] : ['embeddings']), ...(plan.hiddenInput ? [] : ['input'])];
  const optimisers = LEARNED.filter((name) => !frozen.includes(name)).map(
    (name) => [name, new Adam(head.weights[name], plan.rates[name], plan.weightDecay)] as const,
  );
  for (let epoch = 0; epoch < plan.epochs; epoch++) {
    for (let start = 0; start < steps.length; start += plan.batch) {
      const { gradients } = await gradientOf(head, steps.slice(start, start + plan.batch), products);
      const done = (epoch + start / steps.length) / plan.epochs;
      for (const [name, optimiser] of optimisers) optimiser.step(gradients[name], 1 - done);
      progress(done);
    }
    random.shuffle(steps);
  }
  return head;
}

/** With its last rows at zero, it chooses as the model does. */
function untrained(steps: Step[], rules: string[], ties: Ties, plan: Plan, random: Random): Head {
  const tokens = commonest(steps, ({ contenders }) => contenders.map(({ token }) => token), plan.tokens);
  const own = commonest(steps, ({ after }) => [after], plan.states);
  const states = Object.fromEntries(rules.map((rule) => [rule, own.indexOf(rule) + 1]));
  const { mean, scale } = spreadOf(steps.slice(0, SPREAD_STEPS));
  const rows = (count: number, spread = 0): Float32Array =>
    new Float32Array(count * plan.features).map(() => spread && spread * (random.fraction() - 0.5));
  const weights: Weights = {
    mean,
    scale,
    input: rows(mean.length, plan.hiddenInput ? mean.length ** -0.5 : 0),
    bias: rows(1),
    embeddings: rows(own.length + 1, plan.stateInput ? 0.5 : 0),
    tokenRows: rows(tokens.length + 1),
    stateRows: rows(own.length + 1),
  };
  return new Head({ ...ties, states, tokens, alpha: plan.alpha }, weights);
}

function commonest<Item>(steps: Step[], itemsOf: (step: Step) => Item[], count: number): Item[] {
  const counts = new Map<Item, number>();
  for (const step of steps) for (const item of itemsOf(step)) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!).slice(0, count);
}

function spreadOf(steps: Step[]): Pick<Weights, 'mean' | 'scale'> {
  const [mean, squares] = [0, 1].map(() => new Float64Array(steps[0].hidden!.bytes.length));
  for (const step of steps) {
    hiddenOf(step).forEach((value, index) => {
      mean[index] += value / steps.length;
      squares[index] += value ** 2 / steps.length;
    });
  }
  const scale = Float32Array.from(squares, (square, index) => (square - mean[index] ** 2 + 1e-6) ** -0.5);
  return { mean: Float32Array.from(mean), scale };
}
