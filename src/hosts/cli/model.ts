/** Fetches the model, with progress bars on standard error. */
import { SingleBar } from 'cli-progress';
import { EngineError } from '../../service/engine-client';
import { ModelError } from '../../service/helpers';
import type { Service } from '../../service/service';

export async function setUp({ engine }: Service): Promise<void> {
  const bar = new SingleBar({
    format: '{stage} the model [{bar}] {percentage}%',
    noTTYOutput: true,
    notTTYSchedule: 5000,
  });
  try {
    await engine.install(({ stage, fraction }) => {
      if (!bar.isActive) bar.start(1, fraction, { stage });
      bar.update(fraction, { stage });
    });
  } finally {
    bar.stop();
  }
}

/** A missing model is fetched. A damaged one is only named, since something may be wrong with the disk. */
export async function withModel<Result>(service: Service, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const problem = error instanceof EngineError || error instanceof ModelError ? error.problem : null;
    // The next request tries afresh.
    if (service.engine.state.name === 'failed') service.engine.stop();
    if (problem === 'model-damaged')
      throw new Error(`${(error as Error).message} Run the command "setup" to repair it.`, { cause: error });
    if (problem !== 'model-missing') throw error;
    await setUp(service);
    return work();
  }
}
