/** The setting `pushdown.grammars`: loads each grammar, again when it changes, and shows its mistakes as diagnostics. */
import { dirname, resolve } from 'node:path';
import * as vscode from 'vscode';
import { GrammarError } from '../grammar/syntax';
import type { Languages } from '../language/registry';
import { loadGrammar } from '../workspace/user-grammar';
import { chosenGrammars } from './settings';
import { plain } from './trouble';

/** A save arrives as several events. */
const SETTLE_MS = 150;

export class Grammars implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('pushdown');
  /** By language id. */
  private readonly watched = new Map<string, vscode.Disposable>();
  private readonly subscription = vscode.workspace.onDidChangeConfiguration(
    (event) => event.affectsConfiguration('pushdown.grammars') && this.apply(),
  );

  /** `changed` is called whenever a language id may mean something else. */
  constructor(
    private readonly root: string,
    private readonly languages: Languages,
    private readonly changed: () => void,
  ) {
    this.apply();
  }

  dispose(): void {
    vscode.Disposable.from(this.subscription, this.diagnostics, ...this.watched.values()).dispose();
  }

  private apply(): void {
    for (const [id, watcher] of this.watched) {
      watcher.dispose();
      this.languages.assign(id, null);
    }
    this.watched.clear();
    this.diagnostics.clear();
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? '';
    for (const [id, choice] of chosenGrammars()) {
      const builtIn = this.languages.isBuiltIn(choice);
      if (builtIn) this.languages.assign(id, choice);
      this.watched.set(
        id,
        builtIn ? vscode.Disposable.from() : this.watch(id, vscode.Uri.file(resolve(folder, choice))),
      );
    }
    this.changed();
  }

  private watch(id: string, file: vscode.Uri): vscode.Disposable {
    let timer: NodeJS.Timeout | undefined;
    /** Only the last load counts. */
    let turn = 0;
    const load = async (own: number): Promise<void> => {
      const loaded = await loadGrammar(this.root, file.fsPath).catch((error: Error) => error);
      if (own !== turn) return;
      this.diagnostics.set(file, loaded instanceof GrammarError ? [diagnosticOf(loaded)] : []);
      if (!(loaded instanceof Error)) {
        this.languages.define(id, loaded.source, loaded.tables);
        this.changed();
      } else if (!(loaded instanceof GrammarError))
        void vscode.window.showWarningMessage(
          plain(`Pushdown: The grammar for "${id}" cannot be read at ${file.fsPath}.`),
        );
    };
    const touched = ({ fsPath }: vscode.Uri): void => {
      if (fsPath !== file.fsPath) return;
      clearTimeout(timer);
      timer = setTimeout(() => void load(++turn), SETTLE_MS);
    };
    void load(turn);
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.file(dirname(file.fsPath)), '*'),
    );
    return vscode.Disposable.from(
      watcher,
      watcher.onDidChange(touched),
      watcher.onDidCreate(touched),
      new vscode.Disposable(() => {
        clearTimeout(timer);
        turn++;
      }),
    );
  }
}

function diagnosticOf({ line, problem }: GrammarError): vscode.Diagnostic {
  const range = new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER);
  return Object.assign(new vscode.Diagnostic(range, problem), { source: 'Pushdown' });
}
