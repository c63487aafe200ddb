/** `npm run train` makes Python's learned head. docs/head.md describes it. */
import { Command, InvalidArgumentError } from 'commander';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Languages } from '../src/languages/registry';
import { HEAD_FILE, encodeHead } from '../src/platform/models/head-file';
import { loadModel } from '../src/platform/models/load';
import { findManifest } from '../src/platform/models/manifest';
import { nodePlatform } from '../src/platform/node';
import { byHead, masked, shareOf, tally, withGain } from './accuracy';
import { DEFAULTS, Trainer } from './trainer';

const ROOT = resolve(__dirname, '..');
const ALPHAS = [0.01, 0.03, 0.1, 0.3];

async function train({
  model: name,
  out,
  ...options
}: typeof DEFAULTS & { model?: string; out: string }): Promise<void> {
  const model = await loadModel([join(ROOT, 'models')], await findManifest(ROOT, name), 'auto');
  const trainer = new Trainer(model, new Languages(nodePlatform(ROOT).builtGrammar).get('python'), options);
  const development = await trainer.development();
  const baseline = tally(development, masked);
  const trials = [];
  for (const alpha of ALPHAS) {
    const head = await trainer.fit({ alpha });
    const groups = tally(development, byHead(head));
    console.log(`α = ${alpha}: ${withGain(groups, baseline)} of the development packages' tokens`);
    trials.push({ head, accuracy: shareOf(groups) });
  }
  const [{ head }] = trials.sort((a, b) => b.accuracy - a.accuracy);
  writeFileSync(out, encodeHead(head));
  console.log(`Wrote ${out}, with α = ${head.spec.alpha}. The next build takes the one in grammars/python/.`);
}

function count(value: string): number {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(value);
}

new Command('npm run train --')
  .option('--seed <number>', 'chooses the passages, their order and the first weights', count, DEFAULTS.seed)
  .option('--passages <number>', 'how many to take from each package', count, DEFAULTS.passages)
  .option('--model <name>', 'another model that has been set up')
  .option('--out <file>', 'where the head goes', join(ROOT, 'grammars', 'python', HEAD_FILE))
  .action(train)
  .parseAsync()
  .catch((error: Error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = 2;
  });
