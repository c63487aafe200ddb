/** "Suggest Here": asks the editor for a suggestion, and says why where Pushdown will not even be asked. */
import * as vscode from 'vscode';
import type { Documents } from './documents';
import type { Provider } from './provider';
import { isEnabled } from './settings';
import { toggleEnabled } from './switches';
import { plain } from './trouble';

export async function suggestHere(documents: Documents, provider: Provider): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (document) void explainSilence(documents, document);
  provider.renew();
  // Other extensions may answer all the same.
  await vscode.commands.executeCommand('editor.action.inlineSuggest.trigger');
}

async function explainSilence(documents: Documents, document: vscode.TextDocument): Promise<void> {
  const tell = (reason: string, ...buttons: string[]): Thenable<string | undefined> =>
    vscode.window.showInformationMessage(plain(`Pushdown: Nothing is suggested, because ${reason}.`), ...buttons);
  if (!documents.supports(document)) await tell(`the language "${document.languageId}" is not supported`);
  else if (!isEnabled(document) && (await tell('suggestions are turned off', 'Turn On')) && !isEnabled(document))
    await toggleEnabled(document);
}
