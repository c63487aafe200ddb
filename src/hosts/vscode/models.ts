/** Choosing a model, and fetching it. */
import * as vscode from 'vscode';
import type { EngineClient } from '../../service/engine-client';
import { isHubName } from '../../service/helpers';
import type { Service } from '../../service/service';
import { chosenModel } from './settings';
import { plain } from './trouble';

/** The setting changes only once the model is whole. */
export async function chooseModel(service: Service): Promise<void> {
  const listed = (await service.listModels()).map(({ id, name, megabytes, license, note }) => ({
    label: id === chosenModel() ? `$(check) ${name}` : name,
    description: `${megabytes < 1000 ? `${megabytes} MB` : `${megabytes / 1000} GB`}, ${license}`,
    detail: note,
    choose: () => Promise.resolve<string | undefined>(id),
  }));
  const others = [
    {
      label: '$(cloud-download) From the Hugging Face hub…',
      detail: 'A Llama or Qwen2 checkpoint, by its name.',
      choose: askForHubName,
    },
    {
      label: '$(folder) From a folder…',
      detail: 'One that holds config.json, tokenizer.json and safetensors.',
      choose: askForFolder,
    },
  ];
  const model = await (
    await vscode.window.showQuickPick([...listed, ...others], {
      title: 'Pushdown: Choose Model',
      placeHolder: 'A model is downloaded only if it is not on this machine yet',
    })
  )?.choose();
  if (model && (await downloadModel(service.engine, model)))
    await vscode.workspace.getConfiguration('pushdown').update('model', model, true);
}

async function askForHubName(): Promise<string | undefined> {
  const name = await vscode.window.showInputBox({
    title: 'The name of the model on the hub',
    placeHolder: 'owner/model',
    ignoreFocusOut: true,
    validateInput: (text) => (isHubName(text.trim()) ? null : 'Write it like owner/model.'),
  });
  return name?.trim();
}

async function askForFolder(): Promise<string | undefined> {
  const options = { canSelectFolders: true, canSelectFiles: false, openLabel: 'Use This Model' };
  return (await vscode.window.showOpenDialog(options))?.[0].fsPath;
}

/** False if it failed or was cancelled. */
export async function downloadModel(engine: EngineClient, model = chosenModel()): Promise<boolean> {
  const options = { location: vscode.ProgressLocation.Notification, title: 'Pushdown', cancellable: true };
  return vscode.window.withProgress(options, async (bar, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    let shown = 0;
    try {
      await engine.install(
        ({ stage, fraction }) => {
          const percent = stage === 'downloading' ? 80 * fraction : 80 + 20 * fraction;
          bar.report({ message: `${stage} the model`, increment: percent - shown });
          shown = percent;
        },
        controller.signal,
        model,
      );
      if (model === chosenModel()) engine.start();
      return true;
    } catch (error) {
      if (!controller.signal.aborted)
        void vscode.window.showErrorMessage(`Pushdown: ${plain((error as Error).message)}`);
      return false;
    }
  });
}
