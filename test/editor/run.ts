/** Installs the VSIX in a clean editor and runs the suite: in code-server if CODE_SERVER is set, else in desktop VS Code. */
import { runTests, runVSCodeCommand } from '@vscode/test-electron';
import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { VSIX } from '../../scripts/vsix';
import { ROOT } from '../support/paths';
import { parses } from '../support/python';
import { startCodeServer } from './code-server';
import { tabAcceptsGhostText } from './keyboard';
import { makeProfile } from './profile';

async function main() {
  const bundle = join(ROOT, 'dist', 'extension.js');
  if (!existsSync(VSIX) || !existsSync(bundle) || statSync(VSIX).mtimeMs < statSync(bundle).mtimeMs) {
    execFileSync(process.execPath, [join(ROOT, 'scripts', 'run.mjs'), 'build', 'model', 'package'], {
      stdio: 'inherit',
    });
  }
  const profile = makeProfile();
  const driver = join(__dirname, 'driver');
  const suite = join(ROOT, '.cache', 'editor-suite.js');
  buildSync({
    entryPoints: [join(__dirname, 'suite.ts')],
    outfile: suite,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });

  const outside: { name: string; error: string | null }[] = [];
  if (process.env.CODE_SERVER) {
    const server = await startCodeServer(process.env.CODE_SERVER, profile);
    await server.runSuite(driver, suite);
    const error = await tabAcceptsGhostText(server, profile).then(() => null, String);
    outside.push({ name: 'Tab accepts ghost text', error });
    await server.close();
  } else {
    const quoted = (arg: string) => (process.platform === 'win32' ? `"${arg}"` : arg);
    await runVSCodeCommand([...profile.flags, '--install-extension', VSIX].map(quoted));
    const launchArgs = [
      profile.workspace,
      `--user-data-dir=${profile.flags[1]}`,
      `--extensions-dir=${profile.flags[3]}`,
    ];
    await runTests({ extensionDevelopmentPath: driver, extensionTestsPath: suite, launchArgs });
  }

  const { results, accepted } = JSON.parse(readFileSync(join(profile.root, 'results.json'), 'utf8'));
  const broken = accepted.filter((text: string) => !parses([text])[0]);
  const all = [
    ...results,
    ...outside,
    { name: 'CPython parses every accepted file', error: broken.join('\n') || null },
  ];
  for (const { name, error } of all) console.log(error ? `✖ ${name}\n${error}` : `✔ ${name}`);
  const failed = all.filter(({ error }) => error).length;
  console.log(`editor: ${all.length - failed} passed, ${failed} failed`);
  return failed;
}

main().then(
  (failed) => process.exit(failed ? 1 : 0),
  (error) => {
    console.error(error);
    process.exit(1);
  },
);
