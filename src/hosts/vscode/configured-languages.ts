/** Gives the second level to a language that Pushdown has no data for, from the editor's own configuration of it. */
import { parse } from 'jsonc-parser';
import * as vscode from 'vscode';
import type { LanguageConfiguration } from '../../languages/configuration';
import { decodeUtf8 } from '../../service/helpers';
import type { Service } from '../../service/service';

interface Contribution {
  id?: string;
  configuration?: string;
  extensions?: string[];
}

/** `added` is called when a language has become supported. */
export function registerConfiguredLanguages(service: Service, added: () => void): vscode.Disposable {
  const tried = new Set<string>();
  const consider = async (id: string | undefined): Promise<void> => {
    if (id === undefined || service.languages.has(id) || tried.has(id)) return;
    tried.add(id);
    const contributions = vscode.extensions.all.flatMap(({ extensionUri, packageJSON }) => {
      const { contributes } = packageJSON as { contributes?: { languages?: Contribution[] } };
      return [contributes?.languages ?? []].flat().flatMap((one) => (one.id === id ? { ...one, extensionUri } : []));
    });
    const found = contributions.findLast(({ configuration }) => configuration);
    if (!found) return;
    const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(found.extensionUri, found.configuration!));
    const configuration = parse(decodeUtf8(bytes, id)) as LanguageConfiguration;
    if (
      await service.useConfiguration(
        id,
        configuration,
        contributions.flatMap(({ extensions = [] }) => extensions),
      )
    )
      added();
  };
  // A configuration that cannot be used leaves its language unsupported, which the status bar says.
  const look = (): void => void consider(vscode.window.activeTextEditor?.document.languageId).catch(() => undefined);
  look();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(look),
    vscode.workspace.onDidOpenTextDocument(look),
    vscode.extensions.onDidChange(() => {
      tried.clear();
      look();
    }),
  );
}
