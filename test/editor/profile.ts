/** A clean editor profile and workspace. Settings are the defaults, but for the network and the start-up layout. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../support/folders';

const OFFLINE = {
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'workbench.enableExperiments': false,
  'npm.fetchOnlinePackageInfo': false,
  'json.schemaDownload.enable': false,
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'chat.disableAIFeatures': true,
  'typescript.disableAutomaticTypeAcquisition': true,
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
};

export function makeProfile() {
  const root = temporaryFolder({
    'data/User/settings.json': JSON.stringify(OFFLINE),
    'data/Machine/settings.json': '{}',
    'workspace/modern/pyproject.toml': '[project]\nrequires-python = ">=3.12"\n',
    'code-server.yaml': 'auth: none\n',
  });
  /** In code-server, as in any remote window, the machine's settings are in a file of their own. */
  const configure = (settings: object) =>
    writeFileSync(join(root, 'data', 'Machine', 'settings.json'), JSON.stringify(settings));
  return {
    root,
    configure,
    resetSettings() {
      configure({});
      writeFileSync(join(root, 'data', 'User', 'settings.json'), JSON.stringify(OFFLINE));
    },
    workspace: join(root, 'workspace'),
    /** What a suite has left. */
    results: () => JSON.parse(readFileSync(join(root, 'results.json'), 'utf8')),
    flags: ['--user-data-dir', join(root, 'data'), '--extensions-dir', join(root, 'extensions')],
  };
}

export type Profile = ReturnType<typeof makeProfile>;
