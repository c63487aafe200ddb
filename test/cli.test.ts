import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, truncateSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { findManifest } from '../src/model/manifest';
import { GRAPH_FILE, modelFolder } from '../src/model/store';
import { projectVersion } from '../src/workspace/project';
import { python } from './support/automaton';
import { CLI, startBatch } from './support/batch';
import { temporaryFolder } from './support/folders';
import { ROOT, STORE } from './support/paths';

const cwd = temporaryFolder({
  'good.py': '\uFEFFdef add(a, b):\r\n\t"""Return the sum of a and b."""\r\n\treturn ',
  'bad.py': 'a = 1\nb = )\n',
  'notes.txt': 'a',
});

function run(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8' });
  return [status, stdout + stderr];
}

test('check, next and complete work on a file as it was saved', () => {
  assert.deepEqual(run('check', 'good.py'), [0, 'good.py: accepted\n']);
  assert.deepEqual(run('check', 'bad.py'), [1, 'bad.py:2:5: rejected\n']);
  assert.deepEqual(run('next', 'good.py:1:5'), [0, 'state: function_definition\nnext: NAME\n']);
  assert.deepEqual(run('complete', 'good.py:3:9'), [0, '\treturn a + b\n']);
});

test('a mistake on the command line gets one line', () => {
  for (const args of [
    ['check', 'absent.py'],
    ['check', 'notes.txt'],
    ['next', 'good.py:9:1'],
    ['next', 'bad.py:3:1'],
    ['check', 'good.py', '--runtime', 'gpu'],
    ['chek'],
  ]) {
    const [status, output] = run(...args);
    assert.notEqual(status, 0);
    assert.match(String(output), /^error: .*\n$/);
  }
});

test('batch answers in order, goes on after a bad request, and needs no model to check', async (context) => {
  const batch = startBatch('--models', temporaryFolder());
  context.after(batch.close);
  for (const bad of [
    '{',
    'null',
    '[]',
    { op: 'dance' },
    { op: 'check' },
    { op: 'check', text: 'a', language: 'cobol' },
    { op: 'complete', before: '', trigger: 'soon' },
    { op: 'check', text: ' '.repeat(5_000_001) },
  ]) {
    assert.deepEqual(Object.keys(await batch.ask(bad)), ['error']);
  }
  assert.deepEqual(await batch.ask({ op: 'check', text: 'a = "\u2028" )' }), { verdict: 'rejected', offset: 8 });
  assert.deepEqual((await batch.ask({ op: 'next', before: 'class ' })).terminals, ['NAME']);
});

test('batch replays a text', async (context) => {
  const batch = startBatch();
  context.after(batch.close);
  assert.deepEqual(await batch.ask({ op: 'replay', text: 'import os\n' }), { tokens: 3, blocked: null });
});

test('a model that is cut short is named, with the way to repair it', async () => {
  const source = modelFolder(STORE, await findManifest(ROOT));
  const store = temporaryFolder();
  cpSync(source, join(store, basename(source)), { recursive: true });
  truncateSync(join(store, basename(source), GRAPH_FILE), 1_000_000);
  const [status, output] = run('--models', store, 'complete', 'good.py');
  assert.equal(status, 2);
  assert.match(String(output), /^error: .*model\.onnx is damaged or incomplete\. Run .*setup.* to repair it\.\n$/);
});

test("the project's version is the oldest that requires-python admits", async () => {
  const versionFor = (toml: string) =>
    projectVersion(
      python,
      join(temporaryFolder({ 'pyproject.toml': toml, 'a/pyproject.toml': '[tool.x]' }), 'a', 'b.py'),
    );
  const ranges = {
    '>=3.12': '3.12',
    '>= 3.9.2, <4': '3.9',
    '~=3.11': '3.11',
    '==3.13.*': '3.13',
    '>=3.8,!=3.8.*': '3.9',
    '>=2.7': '3.7',
    '>=3.15': '3.14',
    newest: null,
  };
  for (const [range, version] of Object.entries(ranges)) {
    assert.equal(await versionFor(`\uFEFF[project]\r\nrequires-python = "${range}"\r\n`), version, range);
  }
  assert.equal(await versionFor('[project'), null);
});
