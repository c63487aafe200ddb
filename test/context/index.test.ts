/** The workspace index: what it holds, how it keeps up, and what is found in it. */
import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { LocalContexts } from '../../src/completion/local-context';
import { promptRequestAt } from '../../src/completion/prompt';
import { TextIndexer } from '../../src/context/indexed-text';
import { Matches, ORDERS } from '../../src/context/suffix-matches';
import { Random } from '../../train/random';
import { MAX_FILE_BYTES, MAX_INDEX_BYTES, WorkspaceFiles } from '../../src/context/workspace-files';
import { WorkspaceIndex } from '../../src/context/workspace-index';
import { OpenDocument, positionAfter } from '../../src/documents/open-document';
import { cursorAt } from '../../src/documents/site';
import { python, split } from '../support/automaton';
import { temporaryFolder } from '../support/folders';
import { platform } from '../support/platform';
import { git, write } from '../support/repositories';
import { scriptedModel } from '../support/scripted';

const { signal } = new AbortController();
const indexer = new TextIndexer(scriptedModel([]).tokenizer);

function indexOf(root: string, near = 'main.py') {
  const index = new WorkspaceIndex(platform, indexer);
  const path = join(root, near);
  const refresh = (more = {}) =>
    index.refresh({ root, near: path, extensions: ['.py'], excluded: [], unsaved: {}, ...more }, signal);
  const texts = () =>
    Object.fromEntries(index.besides(root, path).files.map((file) => [relative(root, file.path), file.text]));
  return { index, path, refresh, texts };
}

test('private, ignored, linked and foreign files are never indexed, in a repository or outside one', async () => {
  const hidden = [
    'secrets.py',
    '.env.py',
    'build/a.py',
    'sub/local.py',
    'paid/a.py',
    'node_modules/a.py',
    '.venv/a.py',
    'a.txt',
  ];
  for (const isRepository of [true, false]) {
    const files = Object.fromEntries([...hidden, 'main.py', 'kept.py', 'sub/kept.py'].map((name) => [name, 'a = 1\n']));
    const root = temporaryFolder({ ...files, '.gitignore': 'build/\n', 'sub/.gitignore': 'local.py\n' });
    if (isRepository) git(root, ['init']);
    symlinkSync(join(root, 'secrets.py'), join(root, 'link.py'));
    symlinkSync(join(root, 'build'), join(root, 'linked'));
    const { refresh, texts } = indexOf(root);
    await refresh({ excluded: ['paid'] });
    assert.deepEqual(Object.keys(texts()), ['kept.py', 'sub/kept.py']);
    write(join(root, '.gitignore'), 'build/\nsub\n');
    await refresh({ excluded: ['paid'] });
    assert.deepEqual(Object.keys(texts()), ['kept.py']);
  }
});

test('it keeps up with saves, deletions, new files and unsaved text, however they were saved', async () => {
  const root = temporaryFolder({ 'main.py': 'own = 1\n', 'a.py': 'a = 1\n', 'b.py': 'b = 1\n' });
  const { refresh, texts } = indexOf(root);
  assert.deepEqual([await refresh(), await refresh()], [true, false]);
  write(join(root, 'main.py'), 'own = 2\n');
  assert.equal(await refresh(), false);
  write(join(root, 'a.py'), '\uFEFFif a:\r\n\tb = 2\r\n');
  write(join(root, 'new', 'c.py'), 'c = 1\n');
  write(join(root, 'latin.py'), Buffer.from('é = 1\n', 'latin1'));
  rmSync(join(root, 'b.py'));
  assert.equal(await refresh(), true);
  assert.deepEqual(texts(), { 'a.py': 'if a:\n    b = 2\n', 'new/c.py': 'c = 1\n' });
  await refresh({ unsaved: { [join(root, 'a.py')]: 'typed = 1\n', [join(root, 'secret.py')]: 'key = 1\n' } });
  assert.deepEqual(texts(), { 'a.py': 'typed = 1\n', 'new/c.py': 'c = 1\n' });
  await refresh();
  assert.match(texts()['a.py'], /^if a/);
});

test('past its size it keeps the files nearest to the edited one', async () => {
  const count = MAX_INDEX_BYTES / MAX_FILE_BYTES;
  const large = 'a = 123\n'.repeat(MAX_FILE_BYTES / 8);
  const far = Array.from({ length: count }, (_, index) => [`a/far${index}.py`, large]);
  const root = temporaryFolder({
    ...Object.fromEntries(far),
    'z/y/near.py': large,
    'z/up.py': large,
    'z/y/huge.py': `${large}\n`,
  });
  const found = await new WorkspaceFiles(platform).scan(
    { root, near: join(root, 'z/y/main.py'), extensions: ['.py'], excluded: [] },
    signal,
  );
  assert.deepEqual(
    [found.length, ...found.slice(0, 3).map(({ path }) => relative(root, path))],
    [count, 'z/y/near.py', 'z/up.py', 'a/far0.py'],
  );
});

test('matches that are kept from earlier searches are those of a plain count', () => {
  const random = new Random(1);
  const some = (length: number) => Int32Array.from({ length }, () => random.below(1 + random.below(4)));
  const texts = [900, 0, 1, 400].map(some).map((tokens) => ({ tokens, symbols: tokens }));
  for (let round = 0; round < 200; round++) {
    const [recent, next] = [[...some(1 + random.below(16))], random.below(4)];
    const lengths = texts.flatMap(({ tokens }) =>
      [...tokens.keys()]
        .filter((at) => tokens[at] === next)
        .map((at) => [...recent, -1].findIndex((symbol, back) => tokens[at - 1 - back] !== symbol)),
    );
    const { length = 0, counts = ORDERS.map(() => 0) } = new Matches(texts, recent).of(next) ?? {};
    assert.deepEqual(
      [length, counts],
      [Math.max(...lengths), ORDERS.map((order) => lengths.filter((one) => one >= order).length)],
    );
  }
});

test('matches tell what followed the same text, and how long each match is', () => {
  const recent = [...indexer.index('x.ab').symbols].reverse();
  const matches = new Matches(
    ['x.abc', 'y.abd, abd, b!'].map((text) => indexer.index(text)),
    recent,
  );
  const found = matches.best(9).map((one) => [String.fromCharCode(one.token), one.length, one.counts[0]]);
  assert.deepEqual(
    [matches.length, found.sort()],
    [
      4,
      [
        ['!', 1, 1],
        ['c', 4, 1],
        ['d', 3, 2],
      ],
    ],
  );
});

test('the prompt starts with a like passage and the text below, and keeps them only while they exist', async () => {
  const root = temporaryFolder({ 'like.py': 'QZ = jwk(7)\nfollow_up()\n', 'unlike.py': '++++\n' });
  const { index, path, refresh } = indexOf(root);
  const contexts = new LocalContexts(index);
  const retrieved = (marked: string) => {
    const { before, after } = split(marked);
    const open = new OpenDocument(python, before + after);
    return contexts.at(python, promptRequestAt(open, cursorAt(open.document, positionAfter(before)), { root, path }))
      .retrieved;
  };
  await refresh();
  const first = retrieved('QZ = jwk(8)\n▸\nbelow = 1\n');
  assert.match(first, /# like\.py\nQZ = jwk\(7\)\nfollow_up\(\)\n\n# main\.py\nbelow = 1\n\n# main\.py\n$/);
  assert.equal(retrieved('QZ = jwk(8)\n++++\nmore▸\nbelow = 1\n'), first);
  assert.doesNotMatch(retrieved('QZ = jwk(8)\n▸\nother = 1\n'), /below/);
  rmSync(join(root, 'like.py'));
  await refresh();
  assert.doesNotMatch(retrieved('QZ = jwk(8)\n▸\nother = 1\n'), /follow_up/);
});
