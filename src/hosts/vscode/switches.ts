/** Changes `pushdown.enabled`, which the user, the workspace and each folder may set, for all languages or for one. */
import * as vscode from 'vscode';
import { isEnabled } from './settings';

const { Global, Workspace, WorkspaceFolder } = vscode.ConfigurationTarget;

/** One place where the setting has a value. */
interface Value {
  value: boolean;
  set: (value: boolean | undefined) => Thenable<void>;
}

interface LanguageScope {
  uri: vscode.Uri | undefined;
  languageId: string;
}

/** The widest first. With `languageId`, the values that are for that language alone. */
function valuesFor(uri: vscode.Uri | undefined, languageId?: string): Value[] {
  const settings = settingsFor(uri, languageId);
  const found = settings.inspect<boolean>('enabled') ?? { key: '' };
  const values = languageId
    ? [found.globalLanguageValue, found.workspaceLanguageValue, found.workspaceFolderLanguageValue]
    : [found.globalValue, found.workspaceValue, found.workspaceFolderValue];
  return [Global, Workspace, WorkspaceFolder].flatMap((target, level) => {
    const set = (value: boolean | undefined): Thenable<void> =>
      settings.update('enabled', value, target, languageId !== undefined);
    return values[level] === undefined ? [] : { value: values[level], set };
  });
}

function settingsFor(uri: vscode.Uri | undefined, languageId?: string): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('pushdown', languageId ? { uri, languageId } : uri);
}

/** The value is written where it is in force, since a narrower one would hide the change. */
async function write(enabled: boolean, uri: vscode.Uri | undefined, languageId?: string): Promise<void> {
  if (settingsFor(uri, languageId).get('enabled') === enabled) return;
  const narrowest = valuesFor(uri, languageId).at(-1);
  await (narrowest?.set(enabled) ??
    settingsFor(uri, languageId).update('enabled', enabled, Global, languageId !== undefined));
}

/** A language keeps a value of its own only where it differs from the others. */
export async function setEnabledFor(enabled: boolean, { uri, languageId }: LanguageScope): Promise<void> {
  for (const { value, set } of valuesFor(uri, languageId)) if (value !== enabled) await set(undefined);
  await write(enabled, uri, languageId);
}

export async function setEnabledForAll(enabled: boolean): Promise<void> {
  for (const uri of [undefined, ...(vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri)]) {
    await write(enabled, uri);
    for (const languageId of settingsFor(uri).inspect('enabled')?.languageIds ?? [])
      await setEnabledFor(enabled, { uri, languageId });
  }
}

/** Changes the value that decides for `document`, so that the languages which were set by name stay as they are. */
export async function toggleEnabled(document?: vscode.TextDocument): Promise<void> {
  const enabled = !isEnabled(document);
  const isByLanguage = document && valuesFor(document.uri, document.languageId).length > 0;
  await (isByLanguage ? setEnabledFor(enabled, document) : write(enabled, document?.uri));
}
