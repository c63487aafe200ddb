/** Makes a VSIX for each `--target`, or for this platform. It holds the default model unless `--slim` is given. */
import { createVSIX } from '@vscode/vsce';
import { Command, Option } from 'commander';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findManifest } from '../src/platform/models/manifest';
import { modelFolder } from '../src/platform/models/store';
import { NATIVE_TARGETS, OWN_TARGET, TARGETS, vsixPath } from './vsix';

const ROOT = resolve(__dirname, '..');
const nativeRuntime = (target: string) => [
  `onnxruntime-node/bin/napi-v6/${target.replace('-', '/')}`,
  'onnxruntime-node/package.json',
  'onnxruntime-node/dist',
  'onnxruntime-common/package.json',
  'onnxruntime-common/dist/cjs',
];

async function pack(target: string, slim: boolean) {
  const weights = slim ? '' : `!models/${modelFolder('', await findManifest(ROOT))}/**\n`;
  const ignoreFile = join(ROOT, '.cache', 'vscodeignore');
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  writeFileSync(ignoreFile, readFileSync(join(ROOT, '.vscodeignore'), 'utf8') + weights);
  const packed = join(ROOT, 'dist', 'node_modules');
  const isNative = NATIVE_TARGETS.includes(target);
  try {
    for (const path of isNative ? nativeRuntime(target) : [])
      cpSync(join(ROOT, 'node_modules', path), join(packed, path), { recursive: true });
    await createVSIX({
      cwd: ROOT,
      packagePath: vsixPath(target, slim),
      ignoreFile,
      target: isNative ? target : undefined,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
  } finally {
    rmSync(packed, { recursive: true, force: true });
  }
}

void new Command('npm run package --')
  .option('--slim', 'leave the model out')
  .addOption(new Option('--target [platforms...]', 'with none named, all').choices(TARGETS))
  .action(async ({ slim = false, target = [OWN_TARGET] }) => {
    for (const one of target === true ? TARGETS : target) await pack(one, slim);
  })
  .parseAsync();
