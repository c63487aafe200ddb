/** Makes dist/: the three bundles, the grammars' tables, the WASM runtime's files and the notices. */
import { build } from 'esbuild';
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { compileGrammar } from '../src/grammar/compile';
import { notices } from './notices';

const ROOT = resolve(__dirname, '..');
const DIST = join(ROOT, 'dist');

async function main() {
  rmSync(DIST, { recursive: true, force: true });
  mkdirSync(join(DIST, 'grammars'), { recursive: true });
  for (const language of readdirSync(join(ROOT, 'grammars'))) {
    const tables = compileGrammar(readFileSync(join(ROOT, 'grammars', language, `${language}.grammar`), 'utf8'));
    writeFileSync(join(DIST, 'grammars', `${language}.json`), JSON.stringify(tables));
  }
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: { extension: 'src/extension/main.ts', engine: 'src/engine/main.ts', cli: 'src/cli/main.ts' },
    outdir: DIST,
    bundle: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode', 'onnxruntime-node'],
    // onnxruntime-web finds its files from the module's address, which CommonJS does not have.
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
    metafile: true,
    logLevel: 'warning',
  });
  for (const name of ['ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm']) {
    copyFileSync(join(ROOT, 'node_modules/onnxruntime-web/dist', name), join(DIST, name));
  }
  writeFileSync(join(DIST, 'NOTICES.md'), notices(ROOT, Object.keys(metafile.inputs)));
}

void main();
