/** Makes the VSIX for this platform, with the model and this platform's native runtime inside. */
import { createVSIX } from '@vscode/vsce';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { TARGET, VSIX } from './vsix';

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
  const packed = join(ROOT, 'dist', 'node_modules');
  // Intel Macs have no binary, and get WASM alone.
  for (const path of existsSync(join(ROOT, 'node_modules', BINARIES)) ? NATIVE_RUNTIME : []) {
    cpSync(join(ROOT, 'node_modules', path), join(packed, path), { recursive: true });
  }
  try {
    await createVSIX({
      cwd: ROOT,
      packagePath: VSIX,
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
