/** Installs the VSIX in a clean editor and runs the suite: in code-server if CODE_SERVER is set, else in desktop VS Code. */
import { runTests, runVSCodeCommand } from '@vscode/test-electron';
import { join } from 'node:path';
import { VSIX } from '../../scripts/vsix';
import { parses } from '../support/python';
import { parsesAs } from '../support/script';
import { DRIVER, bundleSuite, ensurePackage } from './bundles';
import { startCodeServer } from './code-server';
import { KEYBOARD_TESTS, RESTRICTED_TESTS } from './keyboard';
import { PANEL_TESTS } from './panel';
import { makeProfile } from './profile';

async function main() {
  ensurePackage();
  const profile = makeProfile();
  const suite = bundleSuite(join(__dirname, 'suite.ts'));

  const outside: { name: string; error: string | null }[] = [];
  if (process.env.CODE_SERVER) {
    const server = await startCodeServer(process.env.CODE_SERVER, profile);
    await server.runSuite(suite);
    const drive = async (tests: typeof KEYBOARD_TESTS, own: typeof server, ownProfile: typeof profile) => {
      for (const [name, body] of Object.entries(tests))
        outside.push({ name, error: await body(own, ownProfile).then(() => null, String) });
      await own.close();
    };
    await drive({ ...KEYBOARD_TESTS, ...PANEL_TESTS }, server, profile);
    const untrusted = makeProfile();
    await drive(RESTRICTED_TESTS, await startCodeServer(process.env.CODE_SERVER, untrusted, false), untrusted);
  } else {
    const quoted = (arg: string) => (process.platform === 'win32' ? `"${arg}"` : arg);
    await runVSCodeCommand([...profile.flags, '--install-extension', VSIX].map(quoted));
    const launchArgs = [
      profile.workspace,
      `--user-data-dir=${profile.flags[1]}`,
      `--extensions-dir=${profile.flags[3]}`,
    ];
    await runTests({ extensionDevelopmentPath: DRIVER, extensionTestsPath: suite, launchArgs });
  }

  const { results, accepted } = profile.results();
  const broken = accepted.filter(({ language, text }) =>
    language === 'python' ? !parses([text])[0] : language.includes('script') && !parsesAs(language, text),
  );
  const all = [
    ...results,
    ...outside,
    {
      name: 'every accepted file of Python, JavaScript and TypeScript parses',
      error: broken.map(({ text }) => text).join('\n') || null,
    },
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
