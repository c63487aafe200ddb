/** Generation from a comment, inside the extension host: with the real model, and with an endpoint that records. */
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { serveEndpoint, type Reply } from '../support/endpoint';
import { accept, accepted, command, configure, open, pushdown, ready, statusSays, until, workspace } from './driving';

const preview = () =>
  vscode.window.visibleTextEditors.find(({ document }) => document.uri.scheme === 'pushdown-preview')?.document;
const fenced = (code: string) => `\`\`\`python\n${code}\n\`\`\``;

async function actions() {
  const lenses = await command<vscode.CodeLens[]>('vscode.executeCodeLensProvider', preview()!.uri);
  return lenses.map((lens) => lens.command!.title).join(' | ');
}

async function withEndpoint(
  replies: Reply[],
  work: (server: Awaited<ReturnType<typeof serveEndpoint>>) => Promise<void>,
) {
  const server = await serveEndpoint(...replies);
  await configure('endpoint.url', server.url);
  await work(server).finally(async () => {
    await command('pushdown.rejectGenerated');
    for (const name of ['endpoint.url', 'endpoint.completions']) await configure(name, undefined);
    server.close();
  });
}

export const WRITING_TESTS: Record<string, () => Promise<unknown>> = {
  async 'the code action is offered on a comment and on a docstring alone'() {
    const { document } = await open('# Add one.\nx = 1▸\ndef f():\n    """Give one."""\n');
    const offered = [0, 1, 2].map(async (line) => {
      const found = await command<vscode.CodeAction[]>(
        'vscode.executeCodeActionProvider',
        document.uri,
        new vscode.Range(line, 0, line, 0),
      );
      return found.some((one) => one.command?.command === 'pushdown.generate');
    });
    assert.deepEqual(await Promise.all(offered), [true, false, true]);
  },

  async 'generated code waits in a preview, keeps the edits made meanwhile, and is one undo step'() {
    const { document } = await open(
      'x = 1\r\ndef root(x):\r\n\t"""Return the square root of x, with math.sqrt."""▸\r\n\tpass\r\n',
    );
    const generating = command('pushdown.generate');
    await until('the preview', preview);
    const edit = new vscode.WorkspaceEdit();
    edit.insert(document.uri, new vscode.Position(1, 0), 'y = 2\n');
    await vscode.workspace.applyEdit(edit);
    const edited = document.getText();
    await generating;
    assert.match(await actions(), /Accept.*Replaces pass/);
    const shown = preview()!.getText();
    assert.equal(document.getText(), edited);

    await command('pushdown.acceptGenerated');
    assert.match(document.getText(), /^import math\r\n[^]*y = 2\r\n[^]*"""\r\n\t[^]*math\.sqrt\(x\)\r\n$/);
    assert.equal(document.getText().replaceAll('\r', ''), shown.replaceAll('\r', ''));
    accepted.push({ language: 'python', text: document.getText() });
    await command('undo');
    assert.deepEqual([document.getText(), preview()], [edited, undefined]);
  },

  async 'Cancel and a crash leave the file untouched'() {
    const { document } = await open('# Parse a date in any of ten formats, and return its day.▸\n');
    for (const stop of [
      () => command('pushdown.cancelGeneration'),
      () => process.kill(pushdown.engine.pid!, 'SIGKILL'),
    ]) {
      await vscode.window.showTextDocument(document);
      const generating = command('pushdown.generate');
      await until('the first code', () => preview()?.getText().includes('def'));
      await Promise.all([stop(), generating]);
      assert.deepEqual([document.isDirty, preview()], [false, undefined]);
    }
    await ready();
  },

  async 'earlier tries stay in reach, a rejected one never comes again, and a placeholder cannot be accepted'() {
    const codes = ['return 1', 'return 1', 'return 2', 'return 1', 'pass'];
    await withEndpoint([(_, body) => (body.includes('Finish this line') ? '' : fenced(codes.shift()!))], async () => {
      const { document } = await open('def f():\n    """Give a number."""▸\n');
      await command('pushdown.generate');
      await command('pushdown.tryAgain');
      assert.match(`${preview()!.getText()} ${await actions()}`, /return 2.*Try 2 of 2/s);
      await command('pushdown.rejectGenerated');
      await vscode.window.showTextDocument(document);
      await command('pushdown.generate');
      assert.match(await actions(), /Unfinished: it is only a placeholder/);
      await command('pushdown.acceptGenerated');
      assert.ok(!document.isDirty);
      await command('pushdown.nextTry');
      await command('pushdown.acceptGenerated');
      assert.match(document.getText(), /return 1\n$/);
    });
  },

  async 'no workspace can set an endpoint, and no private file reaches one'() {
    await withEndpoint([' 1 + 1\n'], async ({ url, requests }) => {
      for (const folder of ['.vscode', 'ignored', 'paid']) mkdirSync(join(workspace(), folder), { recursive: true });
      writeFileSync(join(workspace(), '.gitignore'), 'ignored/\n');
      writeFileSync(join(workspace(), '.env'), 'TOKEN=canary\n');
      await configure('exclude', ['paid']);
      const own = {
        'pushdown.endpoint.url': `${url}/workspace`,
        'pushdown.endpoint.completions': true,
        'pushdown.exclude': ['other'],
      };
      writeFileSync(join(workspace(), '.vscode', 'settings.json'), JSON.stringify(own));
      await until(
        'the settings',
        () => vscode.workspace.getConfiguration('pushdown').inspect('exclude')!.workspaceValue,
      );
      await vscode.window.showTextDocument(vscode.Uri.file(join(workspace(), '.env')));
      const ask = async (marked: string, folder?: string) => {
        const editor = await open(marked, folder);
        await command('pushdown.suggest');
        return accept(editor);
      };
      await ask('def half(n):\n    return▸\n');
      await statusSays(/endpoint.*Generation and explanations send code/s);
      assert.deepEqual(requests, []);

      await configure('endpoint.completions', true);
      await ask('canary = 1\ndef double(n):\n    return▸\n', 'ignored');
      await statusSays(/local.*not sent/s);
      await open('def canary():\n    """Return 1."""▸\n', 'paid');
      await command('pushdown.generate');
      await setTimeout(1500);
      await command('pushdown.rejectGenerated');
      assert.deepEqual(requests, []);
      assert.equal(await ask('two =▸\n'), 'two = 1 + 1\n');
      assert.ok(requests.every((request) => request.url === '/v1/completions' && !request.body.includes('canary')));
    });
  },
};
