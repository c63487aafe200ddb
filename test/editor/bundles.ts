/** What the editor is given: the package, and a suite to run in its extension host. */
import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { VSIX } from '../../scripts/vsix';
import { ROOT } from '../support/paths';

/** An empty extension in whose name a suite runs, so that Pushdown itself is the installed one. */
export const DRIVER = join(__dirname, 'driver');

export function ensurePackage() {
  const bundle = join(ROOT, 'dist', 'extension.js');
  if (existsSync(VSIX) && existsSync(bundle) && statSync(VSIX).mtimeMs >= statSync(bundle).mtimeMs) return;
  execFileSync(process.execPath, [join(ROOT, 'scripts', 'run.mjs'), 'build', 'model', 'package'], { stdio: 'inherit' });
}

export function bundleSuite(entry: string) {
  const outfile = join(ROOT, '.cache', 'editor-suite.js');
  buildSync({ entryPoints: [entry], outfile, bundle: true, platform: 'node', external: ['vscode'] });
  return outfile;
}
