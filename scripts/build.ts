/** Makes dist/: the bundles, the grammars' tables, the WASM files and the notices. */
import { build } from 'esbuild';
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { compileGrammar } from '../src/grammar/compile';
import { DEFINITIONS } from '../src/language/registry';
import { notices } from './notices';

const ROOT = resolve(__dirname, '..');
const DIST = join(ROOT, 'dist');

const COPIED = [
  'onnxruntime-web/dist/ort-wasm-simd-threaded.mjs',
  'onnxruntime-web/dist/ort-wasm-simd-threaded.wasm',
  'web-tree-sitter/web-tree-sitter.wasm',
  ...DEFINITIONS.map(({ flow }) => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${flow.grammar}.wasm`),
].map((path) => `node_modules/${path}`);

async function main() {
  rmSync(DIST, { recursive: true, force: true });
  mkdirSync(join(DIST, 'grammars'), { recursive: true });
  for (const language of readdirSync(join(ROOT, 'grammars'))) {
    const tables = compileGrammar(readFileSync(join(ROOT, 'grammars', language, `${language}.grammar`), 'utf8'));
    writeFileSync(join(DIST, 'grammars', `${language}.json`), JSON.stringify(tables));
  }
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: {
      extension: 'src/extension/main.ts',
      engine: 'src/engine/main.ts',
      analyst: 'src/analyst/main.ts',
      cli: 'src/cli/main.ts',
    },
    outdir: DIST,
    bundle: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode', 'onnxruntime-node'],
    // onnxruntime-web and web-tree-sitter find their files from the module's address, which CommonJS does not have.
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
    metafile: true,
    logLevel: 'warning',
  });
  await build({ absWorkingDir: ROOT, entryPoints: { page: 'src/panel/page/main.ts' }, outdir: DIST, bundle: true });
  for (const path of COPIED) copyFileSync(join(ROOT, path), join(DIST, basename(path)));
  writeFileSync(join(DIST, 'NOTICES.md'), notices(ROOT, [...Object.keys(metafile.inputs), ...COPIED]));
}

void main();
