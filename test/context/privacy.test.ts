/** Which files are never sent to an endpoint. */
import assert from 'node:assert/strict';
import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { isPrivate } from '../../src/context/privacy';
import { Random } from '../../train/random';
import { temporaryFolder } from '../support/folders';
import { platform } from '../support/platform';
import { compareWithGit, git, withOwnGitSettings, write } from '../support/repositories';

async function privateAmong(folder: string, names: string[], excluded: string[] = []) {
  const verdicts = await Promise.all(names.map((name) => isPrivate(platform, join(folder, name), excluded)));
  return names.filter((_, index) => verdicts[index]);
}

test('a secret word makes a name private in any casing', async () => {
  const secret = [
    ...['clientSecret.ts', 'dbPassword.ts', 'awsCredentials.ts', 'apiKey.ts', 'api-keys.ts', 'Client Secrets/c.py'],
    ...['APIKey.ts', 'openAIApiKeys.js', 'API_KEY.py', 'api.key.js', 'Api Keys (old).py', 'AWSSecretStore.ts'],
    ...['secret2.py', 'dbpassword.py', 'CLIENTSECRET.PY', 'secretArity.ts', 'myPassWord.ts', 'db_passwd.py'],
    ...['authToken.ts', 'aws_creds.py', 'serviceAccountKey.json', 'prod.tfvars', 'wp-config.php'],
    ...['privateKey.ts', '秘密secrets.py', 'Secrets.py', 'db_credentials.py', 'secrets/a.py'],
    ...['.env', '.env.local', '.env-prod', '.env_test.py', 'prod.env', 'a.pem', '.ssh/a.py', '.git/hooks/a.py'],
  ];
  const plain = [
    'main.py',
    'secretary.py',
    'environment.py',
    'api/keyboard.ts',
    'passwordless.ts',
    'monkeys.py',
    'tokens.ts',
  ];
  assert.deepEqual(await privateAmong(temporaryFolder(), [...secret, ...plain]), secret);
});

test('excluded files are private, and so are links to private ones', async () => {
  const folder = temporaryFolder({ '.env.py': '', 'vendor/a.py': '' });
  symlinkSync(join(folder, '.env.py'), join(folder, 'link.py'));
  symlinkSync(join(folder, 'vendor'), join(folder, 'linked'));
  const kept = ['link.py', 'linked/unsaved.py', 'vendor/a/b.py', 'own/a.py', 'x/a_paid.py'];
  const excluded = ['vendor/', './own/*.py', '**/*_paid.py', ''];
  assert.deepEqual(await privateAmong(folder, [...kept, 'own/deeper/a.txt', 'a.py'], excluded), kept);
});

test('on random trees, rules and settings, a file is private just if git ignores it', async () => {
  let count = 0;
  for (let seed = 0; seed < 20; seed++) {
    const { ignored, leaks, keptBack } = await compareWithGit(new Random(seed), 6);
    assert.deepEqual({ seed, leaks, keptBack }, { seed, leaks: [], keptBack: [] });
    count += ignored;
  }
  assert.ok(count > 20);
});

test('conditional and per-work-tree settings, an outer repository and case all count', () =>
  withOwnGitSettings(async (folder, settings) => {
    for (const name of ['work', 'tree', 'outer', 'outer/vendor/inner']) git(folder, ['init', '-q', name]);
    write(join(settings, 'list'), 'listed.py');
    git(folder, ['config', '-f', join(settings, 'work'), 'core.excludesFile', join(settings, 'list')]);
    git(folder, ['config', '--global', 'includeIf.gitdir:work/.path', join(settings, 'work')]);
    git(join(folder, 'tree'), ['config', 'extensions.worktreeConfig', 'true']);
    git(join(folder, 'tree'), ['config', '--worktree', 'core.excludesFile', join(settings, 'list')]);
    git(join(folder, 'outer'), ['config', 'core.ignoreCase', 'false']);
    write(join(folder, 'outer', '.gitignore'), 'vendor/\n*.gen.py\n!KEEP.gen.py');
    const kept = ['work/listed.py', 'tree/listed.py', 'outer/vendor/inner/a.py', 'outer/keep.gen.py'];
    assert.deepEqual(await privateAmong(folder, [...kept, 'outer/listed.py', 'outer/KEEP.gen.py', 'work/a.py']), kept);
  }));

test('a .gitignore counts outside a repository too', async () => {
  const folder = temporaryFolder({ '.gitignore': '\uFEFF*.gen.py\r\n!KEEP.gen.py\r\nout/', 'wide/.gitignore': '' });
  writeFileSync(join(folder, 'wide', '.gitignore'), '\uFEFFa.py', 'utf16le');
  const kept = ['a.gen.py', 'keep.gen.py', 'OUT/a.py', 'wide/a.py'];
  assert.deepEqual(await privateAmong(folder, [...kept, 'KEEP.gen.py', 'a.py']), kept);
});

test('a file is private if git cannot answer for it', () =>
  withOwnGitSettings(async (folder) => {
    for (const name of ['broken', 'whole']) git(folder, ['init', '-q', name]);
    write(join(folder, 'broken', '.git', 'config'), '[core');
    write(join(folder, 'moved', '.git'), 'gitdir: ../gone');
    const kept = ['broken/a.py', 'moved/a.py'];
    assert.deepEqual(await privateAmong(folder, [...kept, 'whole/a.py']), kept);
    const { PATH } = process.env;
    process.env.PATH = folder;
    assert.ok(await isPrivate(platform, join(folder, 'whole', 'a.py'), []).finally(() => (process.env.PATH = PATH)));
  }));

test("no program that a repository's settings name is run", () =>
  withOwnGitSettings(async (folder) => {
    git(folder, ['init', '-q']);
    write(join(folder, 'a.py'), '');
    git(folder, ['add', 'a.py']);
    for (const name of ['core.fsmonitor', 'core.pager', 'pager.check-ignore'])
      git(folder, ['config', name, 'echo > ran; false']);
    assert.deepEqual(
      [await isPrivate(platform, join(folder, 'a.py'), []), existsSync(join(folder, 'ran'))],
      [false, false],
    );
    // Asked in the usual way, git does run it.
    git(folder, ['check-ignore', 'a.py']);
    assert.ok(existsSync(join(folder, 'ran')));
  }));
