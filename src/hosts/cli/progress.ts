/** The model's download and conversion, as bars on standard error. */
import { SingleBar } from 'cli-progress';
import type { InstallProgress } from '../../inference/manifest';

export async function withProgressBar(
  work: (report: (progress: InstallProgress) => void) => Promise<void>,
): Promise<void> {
  const bar = new SingleBar({
    format: '{stage} the model [{bar}] {percentage}%',
    noTTYOutput: true,
    notTTYSchedule: 5000,
  });
  try {
    await work(({ stage, fraction }) => {
      if (!bar.isActive) bar.start(1, fraction, { stage });
      bar.update(fraction, { stage });
    });
  } finally {
    bar.stop();
  }
}
