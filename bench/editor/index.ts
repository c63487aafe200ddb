/** The installed package in code-server, with default settings. CODE_SERVER is its conda prefix. */
import { join } from 'node:path';
import { bundleSuite, ensurePackage } from '../../test/editor/bundles';
import { startCodeServer } from '../../test/editor/code-server';
import { makeProfile } from '../../test/editor/profile';

export default async function editor() {
  ensurePackage();
  const profile = makeProfile();
  const server = await startCodeServer(process.env.CODE_SERVER!, profile);
  await server.runSuite(bundleSuite(join(__dirname, 'host.ts')));
  console.log(profile.results());
  await server.close();
}
