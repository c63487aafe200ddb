/** The setting `pushdown.grammars`: loads each grammar, again when it changes, and shows its mistakes as diagnostics. */
import { createHash } from 'node:crypto';
import { dirname, resolve, sep } from 'node:path';
import * as vscode from 'vscode';
import type { Language, Languages } from '../../languages/registry';
import { loadGrammar } from '../../service/user-grammar';
import { GrammarError } from '../../syntax/grammar/syntax';
import { chosenGrammars } from './settings';
import { plain } from './trouble';

/** A save arrives as several events. */
const SETTLE_MS = 150;

type Grammar = Awaited<ReturnType<typeof loadGrammar>>;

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

  /** `changed` is called whenever a language id comes to mean something else, with what it meant until then. */
  constructor(
    private readonly root: string,
    private readonly storage: vscode.Uri,
    private readonly languages: Languages,
    private readonly changed: (former: Language | null) => void,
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
      chosenGrammars().map(([id, choice]) => [id, this.languages.isBuiltIn(choice) ? choice : resolve(folder, choice)]),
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
      const builtIn = this.languages.isBuiltIn(choice);
      this.applied.set(id, { choice, watcher: builtIn ? undefined : this.watch(id, vscode.Uri.file(choice)) });
      if (builtIn) this.use(id, choice);
    }
  }

  /** With null, the id means what it did at first. */
  private use(id: string, grammar: Grammar | string | null): void {
    const meaning = (): Language | null => (this.languages.has(id) ? this.languages.get(id) : null);
    const former = meaning();
    if (grammar === null || typeof grammar === 'string') this.languages.assign(id, grammar);
    else if (grammar.source !== former?.source) this.languages.define(id, grammar.source, grammar.tables);
    if (meaning() !== former) this.changed(former);
  }

  /** A copy of the last good text is kept, and stands in for a file with a mistake, also after a reload. */
  private async load(file: vscode.Uri): Promise<{ grammar: Grammar | null; error?: Error }> {
    const name = createHash('sha256').update(file.fsPath).digest('hex').slice(0, 16);
    const copy = vscode.Uri.joinPath(this.storage, 'grammars', `${name}.grammar`);
    try {
      const grammar = await loadGrammar(this.root, file.fsPath);
      // A disk that is full or read-only costs only the copy.
      await vscode.workspace.fs.writeFile(copy, Buffer.from(grammar.source)).then(undefined, () => undefined);
      return { grammar };
    } catch (error) {
      const grammar =
        error instanceof GrammarError ? await loadGrammar(this.root, copy.fsPath).catch(() => null) : null;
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
