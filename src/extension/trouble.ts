/** What the user is told when the engine cannot run, and the download that mends a missing or damaged model. */
import * as vscode from 'vscode';
import type { EngineClient, EngineError } from '../workspace/engine-client';

export function remedyFor({ problem }: EngineError): { title: string; command: string } {
  if (problem === 'model-missing') return { title: 'Download the Model', command: 'pushdown.downloadModel' };
  if (problem === 'model-damaged') return { title: 'Repair the Model', command: 'pushdown.downloadModel' };
  return { title: 'Restart the Engine', command: 'pushdown.restart' };
}

/** A failed engine stays failed until the user acts, so this shows once. */
export async function offerRemedy(error: EngineError): Promise<void> {
  const { title, command } = remedyFor(error);
  if (await vscode.window.showErrorMessage(`Pushdown: ${error.message}`, title))
    await vscode.commands.executeCommand(command);
}

export async function downloadModel(engine: EngineClient): Promise<void> {
  const options = { location: vscode.ProgressLocation.Notification, title: 'Pushdown', cancellable: true };
  await vscode.window.withProgress(options, async (bar, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    let shown = 0;
    try {
      await engine.install(({ stage, fraction }) => {
        const percent = stage === 'downloading' ? 90 * fraction : 90 + 10 * fraction;
        bar.report({ message: `${stage} the model`, increment: percent - shown });
        shown = percent;
      }, controller.signal);
      engine.start();
    } catch (error) {
      if (!controller.signal.aborted) void vscode.window.showErrorMessage(`Pushdown: ${(error as Error).message}`);
    }
  });
}
