/** Notebooks, untitled files, diffs, secrets, counts and keys, inside the extension host. */
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import {
  accept,
  accepted,
  ask,
  command,
  configure,
  idle,
  jobsDuring,
  open,
  openAs,
  pushdown,
  statusSays,
  type,
  until,
  workspace,
} from './driving';

async function askAtEnd() {
  await command('cursorBottom');
  await command('pushdown.suggest');
  return accept(vscode.window.activeTextEditor!);
}

/** Asks while the end of the text is selected, and accepts whatever shows. */
async function refusesSelection() {
  const { document } = vscode.window.activeTextEditor!;
  const text = document.getText();
  for (const name of ['cursorBottom', 'cursorHomeSelect', 'pushdown.suggest']) await command(name);
  await statusSays(/text selected/);
  await command('editor.action.inlineSuggest.commit');
  assert.equal(document.getText(), text);
}

export const WORKING_DAY_TESTS: Record<string, () => Promise<unknown>> = {
  async 'complaint 12: earlier cells are context, and magics do not switch suggestions off'() {
    const cell = (source: string) => ({ cell_type: 'code', source, metadata: {}, outputs: [], execution_count: null });
    const cells = ['rain_mm_q7 = [1, 2]', '%%bash\nrain_wrong=1', '%matplotlib inline\n!ls "a (\nprint(rain_'].map(
      cell,
    );
    const path = join(workspace(), 'rain.ipynb');
    writeFileSync(
      path,
      JSON.stringify({ cells, metadata: { language_info: { name: 'python' } }, nbformat: 4, nbformat_minor: 4 }),
    );
    const notebook = await vscode.workspace.openNotebookDocument(vscode.Uri.file(path));
    await vscode.window.showNotebookDocument(notebook, { selections: [new vscode.NotebookRange(2, 3)] });
    await until('the last cell', async () => {
      await command('notebook.cell.edit');
      return vscode.window.activeTextEditor?.document === notebook.cellAt(2).document;
    });
    await refusesSelection();
    assert.match(await askAtEnd(), /\nprint\(rain_mm_q7.*\)$/);
    // A magic is no Python.
    accepted.pop();
    await command('workbench.action.revertAndCloseActiveEditor');
  },

  async 'an untitled file and the editable side of a diff get suggestions'() {
    const content = 'def add(a, b):\n    return ';
    await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: 'python', content }));
    assert.match(await askAtEnd(), /a \+ b/);
    await command('workbench.action.revertAndCloseActiveEditor');
    const [left, right] = [await open('▸'), await open(`▸\n${content}`)];
    await command('vscode.diff', left.document.uri, right.document.uri);
    await refusesSelection();
    assert.match(await askAtEnd(), /a \+ b/);
    await command('workbench.action.files.save');
    await command('workbench.action.closeActiveEditor');
  },

  async "a snippet's placeholder gets a suggestion only once it is typed over"() {
    const editor = await open('def add(a, b):\n    """Return the sum of a and b."""\n    ▸\n');
    await editor.insertSnippet(new vscode.SnippetString('return ${1:value}'));
    await command('pushdown.suggest');
    await statusSays(/text is selected/);
    await type('a');
    // The editor itself shows no ghost text until the snippet is left.
    await command('leaveSnippet');
    await type(' ');
    assert.match(await accept(editor), /return a \+ b\n/);
  },

  async 'an unsupported language says so'() {
    await openAs('log', 'started at ▸\n');
    await statusSays(/no log.*does not support/s);
  },

  async 'complaint 18: a .env file gets nothing, and reaches no prompt'() {
    writeFileSync(join(workspace(), '.env'), 'TOKEN=canary-not-real-41\n');
    await vscode.env.clipboard.writeText('canary-not-real-41').then(undefined, () => undefined);
    const { document } = await vscode.window.showTextDocument(vscode.Uri.file(join(workspace(), '.env')));
    const inputs: unknown[] = [];
    await jobsDuring(async () => {
      await vscode.languages.setTextDocumentLanguage(document, 'python');
      await command('pushdown.suggest');
      await statusSays(/secret file/);
      await setTimeout(600);
      inputs.push(await ask('API_TOKEN = "▸"\n'));
    }, inputs);
    assert.match(JSON.stringify(inputs), /API_TOKEN/);
    assert.doesNotMatch(JSON.stringify(inputs), /canary/);
  },

  async 'a document that changes or closes under a request gets nothing stale'() {
    const filler = Array.from({ length: 40 }, (_, index) => `price_${index} = ${index * 7919}\n`).join('');
    const editor = await open(`${filler}zong▸\n`);
    void command('pushdown.suggest');
    await setTimeout(200);
    await editor.edit((edit) => edit.replace(new vscode.Range(40, 0, 40, 4), '# 总'));
    await idle();
    await command('editor.action.inlineSuggest.commit');
    assert.equal(editor.document.getText(), `${filler}# 总\n`);
    await open(`${filler.replaceAll('price', 'cost')}total = ▸\n`);
    void command('pushdown.suggest');
    await setTimeout(200);
    await command('workbench.action.closeActiveEditor');
    assert.match(await ask('def half(n):\n    return ▸\n'), /return n/);
  },

  async 'an accepted suggestion is counted, and a language can be turned off'() {
    const { offered, accepted: taken, characters } = pushdown.tally.counts;
    const editor = await open('def subtract(total, part):\n    """Return total minus part."""\n    return▸\n');
    await type(' ');
    assert.match(await accept(editor), /total - part\n/);
    await until('the counts', () => pushdown.tally.counts.accepted === taken + 1);
    assert.equal(pushdown.tally.counts.characters, characters + 'total - part'.length);
    assert.ok(pushdown.tally.counts.offered > offered);
    await vscode.workspace.getConfiguration('pushdown', editor.document).update('enabled', false, true, true);
    await statusSays(/off/);
    await vscode.workspace.getConfiguration('pushdown', editor.document).update('enabled', undefined, true, true);
    await configure('enabled', undefined);
  },

  async "no key binding is one of the editor's own"() {
    const { keybindings } = vscode.extensions.getExtension('pushdown.pushdown')!.packageJSON.contributes;
    await command('workbench.action.openDefaultKeybindingsFile');
    await until('the key bindings', () =>
      vscode.window.activeTextEditor?.document.getText().includes('pushdown.explain'),
    );
    const bound = [
      ...vscode.window
        .activeTextEditor!.document.getText()
        .matchAll(/"key": ("(?:\\.|[^"])*"),\s*"command": "([^"]*)"/g),
    ];
    // Enter and Escape are bound only in the preview, which cannot be edited.
    for (const { key, mac, command: own } of keybindings.filter(({ when }) => !when.includes('preview'))) {
      const commands = bound.filter(([, other]) => JSON.parse(other) === (process.platform === 'darwin' ? mac : key));
      assert.deepEqual(
        commands.map(([, , name]) => name),
        [own],
      );
    }
  },

  async 'nothing that Pushdown stores holds code'() {
    const folder = join(workspace(), '..', 'data', 'User', 'globalStorage', 'pushdown.pushdown');
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const stored = [
      JSON.stringify(pushdown.tally.counts),
      ...files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')),
    ];
    for (const text of stored) assert.doesNotMatch(text, /canary|secretly|rain_mm|fibonacci/);
  },
};
