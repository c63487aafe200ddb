/** Models that an earlier release stored in format 1 still open, with no download. */
import { onnx } from 'onnx-proto';
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, renameSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { installModel } from '../src/model/install';
import { loadModel } from '../src/model/load';
import { GRAPH_FILE, isInstalled, modelFolder, readReceipt, writeReceipt } from '../src/model/store';
import { temporaryFolder } from './support/folders';
import { serveTinyModel } from './support/tiny-model';

/** Of the graph that release 0.2.0 makes of the tiny checkpoint. */
const RELEASED = 'c18eac9c7520bbe5f188155cfa50bcb28704cbc16c68c994864dfe09a4e5d810';
const { signal } = new AbortController();

async function oldStore() {
  const { manifest, requests } = await serveTinyModel();
  const store = temporaryFolder({ 'examples/0123.cache': 'of the old graph' });
  await installModel(store, manifest, () => undefined, signal);
  const folder = modelFolder(store, manifest, 1);
  renameSync(modelFolder(store, manifest), folder);
  const fresh = await readReceipt(folder);
  const model = onnx.ModelProto.decode(readFileSync(join(folder, GRAPH_FILE)));
  model.graph!.node!.pop();
  model.graph!.output!.pop();
  writeFileSync(join(folder, GRAPH_FILE), onnx.ModelProto.encode(model).finish());
  await writeReceipt(folder, fresh);
  assert.equal((await readReceipt(folder)).sha256, RELEASED);
  requests.length = 0;
  return { manifest, requests, store, folder, fresh };
}

async function reading(...[stores, manifest]: Parameters<typeof loadModel>) {
  const { network } = await loadModel(stores, manifest, 'auto');
  await network.begin([4, 5, 6], signal);
  return (await network.grow([{ token: 3, parent: -1 }], signal))[0];
}

test('opening it gives the very folder that a download would, and the same logits as before', async () => {
  const { manifest, requests, store, fresh } = await oldStore();
  // Only the first store is ever written to.
  const unchanged = await reading([temporaryFolder(), store], manifest, 'auto');
  assert.deepEqual(readdirSync(store), ['examples', 'tiny.v1']);
  const migrated = await reading([store], manifest, 'auto');
  assert.deepEqual(migrated.logits, unchanged.logits);
  assert.deepEqual([unchanged.hidden.length, migrated.hidden.length], [0, 64]);
  assert.deepEqual(await readReceipt(modelFolder(store, manifest)), fresh);
  assert.deepEqual([readdirSync(store), requests], [['tiny.v2'], []]);
});

test('setting up migrates it too, even in three windows at once', async () => {
  const { manifest, requests, store } = await oldStore();
  await Promise.all([1, 2, 3].map(() => installModel(store, manifest, () => undefined, signal)));
  assert.deepEqual([await isInstalled(store, manifest), readdirSync(store), requests], [true, ['tiny.v2'], []]);
});

test('a damaged one is named and not migrated, and setting up replaces it', async () => {
  const { manifest, store, folder } = await oldStore();
  truncateSync(join(folder, GRAPH_FILE), 1000);
  await assert.rejects(loadModel([store], manifest, 'auto'), { problem: 'model-damaged' });
  await installModel(store, manifest, () => undefined, signal);
  assert.deepEqual([await isInstalled(store, manifest), readdirSync(store)], [true, ['tiny.v2']]);
});
