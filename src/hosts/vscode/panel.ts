/** The webview that the explanation's page runs in, under a policy that allows only our own script and style sheets. */
import * as vscode from 'vscode';
import type { FromPage, ToPage } from '../webview/messages';

export const PANEL_TYPE = 'pushdown.explanation';

export class Panel {
  /** `panel` is given where the editor has restored one. */
  constructor(
    root: vscode.Uri,
    heard: (message: FromPage) => void,
    closed: () => void,
    private readonly panel = vscode.window.createWebviewPanel(PANEL_TYPE, 'Explanation', {
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
    }),
  ) {
    const { webview } = this.panel;
    // A restored panel has the options of the version that opened it, whose folder may be gone.
    webview.options = {
      enableScripts: true,
      localResourceRoots: ['dist', 'media'].map((folder) => vscode.Uri.joinPath(root, folder)),
    };
    const address = (path: string): string => webview.asWebviewUri(vscode.Uri.joinPath(root, path)).toString();
    const nonce = crypto.randomUUID();
    webview.html = `<!doctype html>
      <html lang="en">
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
        <title>Explanation</title>
        <link rel="stylesheet" href="${address('media/diagram.css')}">
        <link rel="stylesheet" href="${address('media/panel.css')}">
        <body><script nonce="${nonce}" src="${address('dist/page.js')}"></script></body>
      </html>`;
    webview.onDidReceiveMessage(heard);
    this.panel.onDidDispose(closed);
  }

  get visible(): boolean {
    return this.panel.visible;
  }

  tell(message: ToPage): void {
    void this.panel.webview.postMessage(message);
  }

  reveal(): void {
    this.panel.reveal(undefined, true);
  }

  dispose(): void {
    this.panel.dispose();
  }
}
