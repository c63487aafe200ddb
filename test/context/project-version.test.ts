import assert from 'node:assert/strict';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ProjectVersions } from '../../src/context/project-version';
import { python } from '../support/automaton';
import { temporaryFolder } from '../support/folders';
import { platform } from '../support/platform';

test("the project's version is the oldest that requires-python admits", async () => {
  const versionFor = (toml: string) =>
    new ProjectVersions(platform).find(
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

test('a project file is read once, and any change to it is seen by the next request', async () => {
  const toml = (version: string) => `[project]\nrequires-python = ">=${version}"\n`;
  const folder = temporaryFolder({ 'pyproject.toml': toml('3.9'), 'a/b.py': '', 'same-size': toml('3.11') });
  const [outer, inner] = [join(folder, 'pyproject.toml'), join(folder, 'a', 'pyproject.toml')];
  let reads = 0;
  const versions = new ProjectVersions({ ...platform, readFile: (path) => (reads++, platform.readFile(path)) });
  const find = () => versions.find(python, join(folder, 'a', 'b.py'));
  assert.deepEqual([await find(), await find(), reads], ['3.9', '3.9', 1]);
  writeFileSync(outer, toml('3.12'));
  assert.equal(await find(), '3.12');
  renameSync(join(folder, 'same-size'), outer);
  assert.equal(await find(), '3.11');
  writeFileSync(inner, toml('3.13'));
  assert.equal(await find(), '3.13');
  rmSync(inner);
  assert.equal(await find(), '3.11');
});
