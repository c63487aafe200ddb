/** Records packages and fits heads to them, for one model and one grammar. */
import { SingleBar } from 'cli-progress';
import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { Head } from '../src/decoding/head/head';
import type { Language } from '../src/languages/registry';
import { encodeHead, readHead, tiesOf, type Ties } from '../src/platform/models/head-file';
import type { LoadedModel } from '../src/platform/models/load';
import { RECIPE, fit, type Plan } from './fit';
import { kept } from './kept';
import { PACKAGES, fetchPackage } from './packages';
import { passagesIn } from './passages';
import { stepsOf, type Step } from './steps';

/** `passages` is how many are taken from each training package. */
export const DEFAULTS = { seed: 1, passages: 30 };
const DEVELOPMENT_PASSAGES = 12;

export class Trainer {
  private readonly ties: Ties;
  private training: Step[][] | undefined;

  constructor(
    private readonly model: LoadedModel,
    private readonly language: Language,
    private readonly options = DEFAULTS,
  ) {
    this.ties = tiesOf(model, language);
  }

  development(): Promise<Step[][]> {
    return this.record('development', [...PACKAGES.tuning, ...PACKAGES.validation], DEVELOPMENT_PASSAGES);
  }

  /** By passage, up to `count` of each package. */
  record(name: string, requirements: string[], count: number): Promise<Step[][]> {
    const { automaton } = this.language;
    const { seed } = this.options;
    return withBar(`recording the ${name} packages`, async (progress) => {
      const all: Step[][] = [];
      for (const [done, requirement] of requirements.entries()) {
        const path = await kept(requirement, [this.ties, count, seed], async () => {
          const passages: Step[][] = [];
          for (const passage of passagesIn(fetchPackage(requirement), automaton, count, seed)) {
            passages.push(await stepsOf(this.model, automaton, passage));
            progress((done + passages.length / count) / requirements.length);
          }
          return serialize(passages);
        });
        all.push(...(deserialize(readFileSync(path)) as Step[][]));
      }
      return all;
    });
  }

  /** As it comes back from its file. It is fitted to one in `every` of the passages. */
  async fit(changes: Partial<Plan> & Pick<Plan, 'alpha'>, every = 1): Promise<Head> {
    const { seed, passages } = this.options;
    const plan = { ...RECIPE, seed, ...changes };
    const path = await kept('head', [this.ties, PACKAGES.training, passages, every, plan], async () => {
      this.training ??= await this.record('training', PACKAGES.training, passages);
      const steps = this.training.filter((_, index) => index % every === 0).flat();
      const { names } = this.language.automaton.tables.parser;
      const task = `fitting ${steps.length} tokens with α = ${plan.alpha}`;
      return encodeHead(await withBar(task, (progress) => fit(steps, names, this.ties, plan, progress)));
    });
    return (await readHead(path, this.ties))!;
  }
}

async function withBar<Result>(
  task: string,
  work: (progress: (fraction: number) => void) => Promise<Result>,
): Promise<Result> {
  const format = `${task} [{bar}] {percentage}%, {duration_formatted}`;
  const bar = new SingleBar({ format, noTTYOutput: true, notTTYSchedule: 60_000 });
  bar.start(1, 0);
  try {
    const result = await work((fraction) => bar.update(fraction));
    bar.update(1);
    return result;
  } finally {
    bar.stop();
  }
}
