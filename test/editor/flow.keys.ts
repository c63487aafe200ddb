/** The diagrams and sentences that the panel shows of TypeScript. */
import assert from 'node:assert/strict';
import type { CodeServer } from './code-server';
import { openAtEnd, runCommand, screenshot } from './keyboard';
import type { Profile } from './profile';

const LOAD = `function load(path: string, tries: number) {
  let box: import('./box').Box<number> = read(path);
  for (let i = 0; i < tries; i++) {
    try {
      try {
        box = retry(i);
      } finally {
        close();
      }
      if (!box) throw new Error('empty');
    } catch {
      process.exit(1);
      report();
    }
  }
  return box;
}`;

export const TESTS: Record<string, (server: CodeServer, profile: Profile) => Promise<void>> = {
  async "the panel's graphs of TypeScript are true, and in its own words"(server, profile) {
    const { page } = await openAtEnd(server, profile, 'load.ts', LOAD, { width: 1400, height: 1200 });
    await page.keyboard.press('Control+b');
    await runCommand(page, 'Pushdown: Explain Code');
    const panel = page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
    await panel.locator('.box.unreachable').getByText('report();').waitFor();
    const labels = await panel.locator('.link .caption').allTextContents();
    assert.ok(labels.includes('throw') && labels.includes('catch'), labels.join());
    await screenshot(page, 'flow-control');
    await panel.getByRole('button', { name: 'Data flow', exact: true }).first().click();
    await panel
      .getByText('box is set on line 2 from path, is set on line 6 from i and is read on lines 10 and 16.')
      .waitFor();
    await panel.getByText('i is set on line 3 and is read on lines 3 and 6.').waitFor();
    await screenshot(page, 'flow-data');
  },
};
