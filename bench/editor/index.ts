/** The installed package in code-server, with default settings. CODE_SERVER is its conda prefix. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundleSuite, ensurePackage } from '../../test/editor/bundles';
import { startCodeServer, type CodeServer } from '../../test/editor/code-server';
import { GHOST_TEXT, SUGGEST_LIST, openAtEnd } from '../../test/editor/keyboard';
import { makeProfile, type Profile } from '../../test/editor/profile';
import { startBatch } from '../../test/support/batch';
import { Random } from '../../train/random';
import { cachePath, percent } from '../report';

const PAUSE_MS = 2000;

/** Types a file from the top down with real keys, pausing once in each line. */
async function typeFile(server: CodeServer, profile: Profile, name: string) {
  const source = readFileSync(join(__dirname, name), 'utf8');
  const { page, saved } = await openAtEnd(server, profile, name, '');
  const braced = name.endsWith('.ts');
  // For the language server to start.
  if (braced) await page.waitForTimeout(15_000);
  const random = new Random(1);
  const pauses = [];
  let margin = 0;
  const lines = source.trimEnd().split('\n');
  for (const [index, line] of lines.entries()) {
    // The editor has written a closing brace already.
    const code = line.trim() === '}' ? '' : line.trim();
    if (braced) margin = line.search(/\S|$/);
    for (; code && margin > line.length - code.length; margin -= 4) await page.keyboard.press('Backspace');
    const split = random.below(code.length);
    await page.keyboard.type(code.slice(0, split), { delay: 15 });
    if (code) {
      await page.waitForTimeout(300);
      const ghost = await page
        .locator(GHOST_TEXT)
        .first()
        .waitFor({ timeout: PAUSE_MS - 300 })
        .then(
          () => true,
          () => false,
        );
      const list = await page.locator(SUGGEST_LIST).isVisible();
      const typed = (await saved()).split('\n');
      const column = margin + split;
      const before = [...typed.slice(0, index), typed[index].padEnd(margin).slice(0, column)].join('\n');
      pauses.push({ ghost, list, before, after: [typed[index].slice(column), ...typed.slice(index + 1)].join('\n') });
    }
    await page.keyboard.type(code.slice(split), { delay: 15 });
    // Enter would accept the list's selection.
    await page.keyboard.press('Escape');
    for (const key of lines[index + 1]?.trim() === '}' ? ['ArrowDown', 'End'] : ['Enter'])
      await page.keyboard.press(key);
    if (code.endsWith(':')) margin += 4;
  }
  await page.screenshot({ path: cachePath('typed.png') });
  const tidy = (text: string) => text.replace(/ +$/gm, '').trim();
  if (tidy(await saved()) !== tidy(source))
    console.error('The editor did not end up with the typed file:', await saved());
  await page.close();
  return pauses;
}

/** `language` is that of the file to type, or `none`. */
export default async function editor(language = 'python') {
  ensurePackage();
  const profile = makeProfile();
  const server = await startCodeServer(process.env.CODE_SERVER!, profile);
  await server.runSuite(bundleSuite(join(__dirname, 'host.ts')));
  console.log(profile.results());
  if (language === 'none') return server.close();
  const pauses = await typeFile(server, profile, language === 'python' ? 'library.py' : 'library.ts');
  await server.close();

  const batch = startBatch();
  const answered = [];
  for (const pause of pauses) {
    const { text } = await batch.complete(pause.before, pause.after, { language });
    if (text !== null) answered.push(pause);
    if (text !== null && !pause.ghost)
      console.error('no ghost text:', JSON.stringify([pause.before.split('\n').at(-1), text, pause.list]));
  }
  batch.close();
  console.log({
    pauses: pauses.length,
    'with the suggest list open': pauses.filter(({ list }) => list).length,
    'ghost text, over answers of batch': percent(pauses.filter(({ ghost }) => ghost).length, answered.length),
    'ghost text where batch answers': percent(answered.filter(({ ghost }) => ghost).length, answered.length),
  });
}
