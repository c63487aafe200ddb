/** The extension's entry: it only wires the parts together. */
import * as vscode from 'vscode';
import type { EngineOptions } from '../engine/messages';
import { DEFINITIONS, Languages } from '../language/registry';
import { Completer } from '../workspace/completer';
import { EngineClient } from '../workspace/engine-client';
import { Documents } from './documents';
import { Log } from './log';
import { Provider } from './provider';
import { chosenRuntime, isEnabled, toggleEnabled } from './settings';
import { Status } from './status';
import { downloadModel, offerRemedy } from './trouble';
import { registerWarming } from './warming';

/** What the editor suite looks at. It is no public interface. */
export interface Internals {
  engine: EngineClient;
  documents: Documents;
  statusItem: vscode.StatusBarItem;
}

export function activate(context: vscode.ExtensionContext): Internals {
  const root = context.extensionPath;
  const stores = [context.globalStorageUri, context.extensionUri].map(
    (base) => vscode.Uri.joinPath(base, 'models').fsPath,
  );
  const engineOptions = (): EngineOptions => ({ root, stores, runtime: chosenRuntime() });
  const languages = new Languages(root);
  const log = new Log();
  const status = new Status(languages);
  const documents = new Documents(languages);
  const engine = new EngineClient(engineOptions(), {
    changed(state) {
      log.engine(state);
      status.showEngine(state);
      if (state.name === 'failed') void offerRemedy(state.error);
    },
    worked: (job, usage, cancelled) => log.work(job, usage, cancelled),
  });
  const completer = new Completer(engine);
  const provider = new Provider(documents, completer, {
    answered(outcome, trigger, ms) {
      log.request(outcome, trigger, ms);
      const reason = 'reason' in outcome ? outcome.reason : null;
      if (reason !== 'cancelled') status.showRequest(reason, trigger);
    },
    failed: (error) => log.failure(error),
  });

  const restart = (): void => {
    engine.stop(engineOptions());
    if (isEnabled(vscode.window.activeTextEditor?.document)) engine.start();
  };
  const commands = {
    suggest: () => vscode.commands.executeCommand('editor.action.inlineSuggest.trigger'),
    toggle: () => toggleEnabled(vscode.window.activeTextEditor?.document),
    downloadModel: () => downloadModel(engine),
    restart,
    showLog: () => log.show(),
  };
  context.subscriptions.push(
    { dispose: () => engine.stop() },
    log,
    status,
    documents,
    registerWarming(languages, documents, completer),
    vscode.languages.registerInlineCompletionItemProvider(
      DEFINITIONS.map(({ id }) => ({ language: id })),
      provider,
    ),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('pushdown.runtime') || event.affectsConfiguration('pushdown.enabled')) restart();
    }),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`pushdown.${name}`, run)),
  );
  restart();
  return { engine, documents, statusItem: status.item };
}
