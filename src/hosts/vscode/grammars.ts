/** The setting `pushdown.grammars`: loads each grammar, again when it changes, and shows its mistakes as diagnostics. */
import { createHash } from 'node:crypto';
import { dirname, resolve, sep } from 'node:path';
import * as vscode from 'vscode';
import { GrammarError } from '../../service/helpers';
import type { Service } from '../../service/service';
import type { UserGrammar } from '../../service/user-grammar';
import { chosenGrammars } from './settings';
import { plain } from './trouble';

/** A save arrives as several events. */
const SETTLE_MS = 150;

export class Grammars implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('pushdown');
  /** By language id: a built-in language's id, or a file's path. */
  private readonly applied = new Map<string, { choice: string; watcher?: vscode.Disposable }>();
  private readonly subscriptions = vscode.Disposable.from(
    this.diagnostics,
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('pushdown.grammars') && this.apply(),
    ),
  );

  /** `changed` is called whenever a language id comes to mean something else, with whether code was generated in it until then. */
  constructor(
    private readonly service: Service,
    private readonly storage: vscode.Uri,
    private readonly changed: (wasRich: boolean) => void,
  ) {
    this.apply();
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const { watcher } of this.applied.values()) watcher?.dispose();
  }

  private apply(): void {
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? '';
    const chosen = new Map(
      chosenGrammars().map(([id, choice]) => [
        id,
        this.service.languages.isBuiltIn(choice) ? choice : resolve(folder, choice),
      ]),
    );
    for (const [id, { choice, watcher }] of this.applied) {
      if (chosen.get(id) === choice) continue;
      this.applied.delete(id);
      watcher?.dispose();
      if (watcher && ![...chosen.values()].includes(choice)) this.diagnostics.delete(vscode.Uri.file(choice));
      this.use(id, null);
    }
    for (const [id, choice] of chosen) {
      if (this.applied.has(id)) continue;
      const builtIn = this.service.languages.isBuiltIn(choice);
      this.applied.set(id, { choice, watcher: builtIn ? undefined : this.watch(id, vscode.Uri.file(choice)) });
      if (builtIn) this.use(id, choice);
    }
  }

  /** With null, the id means what it did at first. */
  private use(id: string, grammar: UserGrammar | string | null): void {
    const wasRich = this.service.isRich(id);
    if (this.service.useGrammar(id, grammar)) this.changed(wasRich);
  }

  /** A copy of the last good text is kept, and stands in for a file with a mistake, also after a reload. */
  private async load(file: vscode.Uri): Promise<{ grammar: UserGrammar | null; error?: Error }> {
    const name = createHash('sha256').update(file.fsPath).digest('hex').slice(0, 16);
    const copy = vscode.Uri.joinPath(this.storage, 'grammars', `${name}.grammar`);
    try {
      const grammar = await this.service.loadGrammar(file.fsPath);
      // A disk that is full or read-only costs only the copy.
      await vscode.workspace.fs.writeFile(copy, Buffer.from(grammar.source)).then(undefined, () => undefined);
      return { grammar };
    } catch (error) {
      const grammar =
        error instanceof GrammarError ? await this.service.loadGrammar(copy.fsPath).catch(() => null) : null;
      return { grammar, error: error as Error };
    }
  }

  private watch(id: string, file: vscode.Uri): vscode.Disposable {
    let timer: NodeJS.Timeout | undefined;
    /** Only the last load counts. */
    let turn = 0;
    const reload = async (own: number): Promise<void> => {
      const { grammar, error } = await this.load(file);
      if (own !== turn) return;
      this.diagnostics.set(file, error instanceof GrammarError ? [diagnosticOf(error)] : []);
      // Where no copy could be kept, the grammar in use is the last good one.
      if (grammar || !(error instanceof GrammarError)) this.use(id, grammar);
      if (error && !(error instanceof GrammarError))
        void vscode.window.showWarningMessage(
          plain(`Pushdown: The grammar for "${id}" cannot be read at ${file.fsPath}.`),
        );
    };
    const touched = ({ fsPath }: vscode.Uri): void => {
      if (!(file.fsPath + sep).startsWith(fsPath + sep)) return;
      clearTimeout(timer);
      timer = setTimeout(() => void reload(++turn), SETTLE_MS);
    };
    void reload(turn);
    const watchers = [
      // The file may lie outside the workspace.
      vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.file(dirname(file.fsPath)), '*')),
      // A folder that is renamed or deleted gives one event, and none for the files in it.
      vscode.workspace.createFileSystemWatcher('**', false, true, false),
    ];
    return vscode.Disposable.from(
      ...watchers,
      ...watchers.flatMap((one) => [one.onDidChange(touched), one.onDidCreate(touched), one.onDidDelete(touched)]),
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
