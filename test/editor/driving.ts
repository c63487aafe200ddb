/** Drives the editor from inside its extension host. */
import assert from 'node:assert/strict';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Internals } from '../../src/hosts/vscode/main';
import { SETTLE_MS } from '../../src/service/timing';

export const workspace = () => vscode.workspace.workspaceFolders![0].uri.fsPath;
export const command = vscode.commands.executeCommand;
export const configure = (name: string, value: unknown) =>
  vscode.workspace.getConfiguration('pushdown').update(name, value, true);
/** Files that the runner hands to their language's own parser afterwards. */
export const accepted: { language: string; text: string }[] = [];
export let pushdown: Internals;
let files = 0;

export async function until(what: string, condition: () => unknown, seconds = 90) {
  for (const deadline = Date.now() + seconds * 1000; !(await condition()); await setTimeout(50)) {
    assert.ok(Date.now() < deadline, `waited in vain for ${what}; the status is ${pushdown?.statusItem.tooltip}`);
  }
}

export const ready = () => until('the engine', () => pushdown.engine.state.name === 'ready');
/** Once the engine has had no job for longer than any work waits before it starts. */
export async function idle() {
  let since = Date.now();
  await until('an idle engine', () => {
    if (pushdown.engine['pending'].size) since = Date.now();
    return Date.now() - since > 2 * SETTLE_MS;
  });
}

export const statusSays = (text: RegExp) =>
  until(`the status ${text}`, () => text.test(`${pushdown.statusItem.text} ${pushdown.statusItem.tooltip}`));

export const open = (marked: string, folder?: string) => openAs('py', marked, folder);

export async function openAs(extension: string, marked: string, folder = '.') {
  const path = join(workspace(), folder, `file${++files}.${extension}`);
  writeFileSync(path, marked.replace('▸', ''));
  const editor = await vscode.window.showTextDocument(vscode.Uri.file(path));
  const cursor = editor.document.positionAt(marked.indexOf('▸'));
  editor.selection = new vscode.Selection(cursor, cursor);
  return editor;
}

/** What one test wrote would be in the index, and change the suggestions of the next. */
export async function removeFiles() {
  await vscode.workspace.saveAll();
  await command('workbench.action.closeAllEditors');
  for (const name of readdirSync(workspace())) if (/^file\d+\./.test(name)) rmSync(join(workspace(), name));
}

export async function type(text: string, gapMs = 0) {
  for (const character of text) await Promise.all([command('type', { text: character }), setTimeout(gapMs)]);
}

export async function accept({ document }: vscode.TextEditor) {
  const { version } = document;
  await until('ghost text', async () => {
    await command('editor.action.inlineSuggest.commit');
    return document.version > version;
  });
  accepted.push({ language: pushdown.documents.get(document)!.language.id, text: document.getText() });
  return document.getText();
}

export async function ask(marked: string, folder?: string) {
  const editor = await open(marked, folder);
  await command('pushdown.suggest');
  return accept(editor);
}

export async function activate() {
  await open('▸');
  const extension = vscode.extensions.getExtension<Internals>('pushdown.pushdown')!;
  await until('activation', () => extension.isActive);
  pushdown = extension.exports;
  await ready();
}

/** The names of the jobs that the model is given during `work`. `inputs` gets what they hold. */
export async function jobsDuring(work: () => Promise<unknown>, inputs: unknown[] = []) {
  const { engine } = pushdown;
  const { run } = engine;
  const jobs: string[] = [];
  engine.run = (name, input, signal) => (jobs.push(name), inputs.push(input), run.call(engine, name, input, signal));
  await work().finally(() => (engine.run = run));
  return jobs.filter((name) => name !== 'index');
}

/** The workbench reports success when the host crashes, so only this file counts. */
export async function leave(results: object) {
  await vscode.workspace.saveAll();
  await command('workbench.action.closeAllEditors');
  writeFileSync(join(workspace(), '..', 'results.json'), JSON.stringify(results));
}
