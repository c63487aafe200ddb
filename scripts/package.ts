/** Makes the VSIX for this platform, with its native runtime inside, and the default model unless `--slim` is given. */
import { createVSIX } from '@vscode/vsce';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { findManifest } from '../src/model/manifest';
import { modelFolder } from '../src/model/store';
import { SLIM_VSIX, TARGET, VSIX } from './vsix';

const ROOT = resolve(__dirname, '..');
const BINARIES = `onnxruntime-node/bin/napi-v6/${process.platform}/${process.arch}`;
const NATIVE_RUNTIME = [
  BINARIES,
  'onnxruntime-node/package.json',
  'onnxruntime-node/dist',
  'onnxruntime-common/package.json',
  'onnxruntime-common/dist/cjs',
];

async function main() {
  const { slim } = parseArgs({ options: { slim: { type: 'boolean' } } }).values;
  const weights = slim ? '' : `!models/${modelFolder('', await findManifest(ROOT))}/**\n`;
  const ignoreFile = join(ROOT, '.cache', 'vscodeignore');
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  writeFileSync(ignoreFile, readFileSync(join(ROOT, '.vscodeignore'), 'utf8') + weights);
  const packed = join(ROOT, 'dist', 'node_modules');
  // Intel Macs have no binary, and get WASM alone.
  for (const path of existsSync(join(ROOT, 'node_modules', BINARIES)) ? NATIVE_RUNTIME : []) {
    cpSync(join(ROOT, 'node_modules', path), join(packed, path), { recursive: true });
  }
  try {
    await createVSIX({
      cwd: ROOT,
      packagePath: slim ? SLIM_VSIX : VSIX,
      ignoreFile,
      target: TARGET,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
  } finally {
    rmSync(packed, { recursive: true, force: true });
  }
}

void main();
