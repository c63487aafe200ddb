/** Which files are private, against `git check-ignore`, on random trees, rules and settings. */
import { compareWithGit } from '../test/support/repositories';
import { Random } from '../train/random';

export default async function privacy(trees = '1000', firstSeed = '1000') {
  const total = { trees: Number(trees), files: 0, 'ignored by git': 0, leaks: 0, 'kept back needlessly': 0 };
  for (let seed = Number(firstSeed); seed < Number(firstSeed) + total.trees; seed++) {
    const { files, ignored, leaks, keptBack } = await compareWithGit(new Random(seed), 12);
    total.files += files;
    total['ignored by git'] += ignored;
    total.leaks += leaks.length;
    total['kept back needlessly'] += keptBack.length;
    if (leaks.length + keptBack.length) console.log({ seed, leaks, keptBack });
  }
  console.table([total]);
}
