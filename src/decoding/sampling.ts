/** Nucleus sampling among the tokens that the mask allows. */
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { TEMPERATURE, TOP_P } from './backend';

/** Takes the log-probabilities of the choices, best first, and gives the place of one. */
export type Sampler = (logProbabilities: number[]) => number;

export function seededSampler(seed: number): Sampler {
  const generator = mersenne(seed);
  return (logProbabilities) => {
    let total = 0;
    const sums = logProbabilities.map((value) => (total += Math.exp((value - logProbabilities[0]) / TEMPERATURE)));
    const nucleus = sums.find((sum) => sum >= TOP_P * total)!;
    const drawn = uniformFloat64(generator) * nucleus;
    return sums.findIndex((sum) => sum >= drawn);
  };
}
