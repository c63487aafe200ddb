/** Real keys in the real window, which a suite inside the host cannot press. */
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/paths';
import { parses } from '../support/python';
import type { CodeServer } from './code-server';
import type { Profile } from './profile';

export const GHOST_TEXT = '.ghost-text-decoration, .ghost-text-decoration-preview, .ghost-text';

export async function tabAcceptsGhostText(server: CodeServer, { workspace }: Profile) {
  const file = join(workspace, 'inventory.py');
  copyFileSync(join(ROOT, 'examples', 'inventory.py'), file);
  const page = await server.openWindow(file);
  await page.locator('.view-line').last().click();
  for (const key of ['Control+b', 'Control+End', 'ArrowLeft', 'Space']) await page.keyboard.press(key);
  await page.locator(GHOST_TEXT).first().waitFor();
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  await page.screenshot({ path: join(ROOT, '.cache', 'screenshot.png') });
  await page.keyboard.press('Tab');
  await page.keyboard.press('Control+s');
  for (let tries = 0; tries < 100 && /return\s*$/.test(readFileSync(file, 'utf8')); tries++)
    await page.waitForTimeout(100);
  await page.close();
  assert.match(readFileSync(file, 'utf8'), /return sum/);
  assert.deepEqual(parses([readFileSync(file, 'utf8')]), [true]);
}
