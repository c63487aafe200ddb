/** What the panel does in the editor: selects code, and lights up where a value comes from and where it goes. */
import * as vscode from 'vscode';
import type { Span } from '../../analysis/program';
import type { Value } from '../../analysis/values';
import { lineageOf } from '../../service/helpers';

export function rangeOf({ line, column, endLine, endColumn }: Span): vscode.Range {
  return new vscode.Range(line - 1, column, endLine - 1, endColumn);
}

function light(color: string): vscode.TextEditorDecorationType {
  const theme = new vscode.ThemeColor(color);
  return vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('editor.wordHighlightBackground'),
    borderColor: theme,
    borderStyle: 'solid',
    borderWidth: '0 0 2px',
    overviewRulerColor: theme,
  });
}

export class Highlights implements vscode.Disposable {
  private readonly lights = { origins: light('charts.blue'), results: light('charts.green') };

  /** Null turns the lights off. */
  show(document: vscode.TextDocument | undefined, values: Value[], picked: number | null): void {
    const { origins = [], results = [] } = picked !== null && values[picked] ? lineageOf(values, picked) : {};
    const made = (id: number): Span[] => [...values[id].writes, ...values[id].changes];
    const spans = {
      origins: [...origins].flatMap(made),
      results: [...results].flatMap((id) => (id === picked ? values[id].reads : made(id))),
    };
    for (const editor of vscode.window.visibleTextEditors) {
      for (const name of ['origins', 'results'] as const)
        editor.setDecorations(this.lights[name], editor.document === document ? spans[name].map(rangeOf) : []);
    }
  }

  dispose(): void {
    for (const one of Object.values(this.lights)) one.dispose();
  }
}

/** The focus stays in the panel, so that its keys go on working. */
export async function select(document: vscode.TextDocument, selection: vscode.Range): Promise<void> {
  const viewColumn =
    vscode.window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn ??
    vscode.ViewColumn.One;
  await vscode.window.showTextDocument(document, { viewColumn, selection, preserveFocus: true });
}
