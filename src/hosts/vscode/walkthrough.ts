/**
 * Ticks a walkthrough's step when its command runs. The editor's own `onCommand` events are not enough: it starts to
 * listen only once a walkthrough has been opened, and never hears the command of an accepted suggestion.
 */
import * as vscode from 'vscode';

interface Manifest {
  contributes: { walkthroughs: { id: string; steps: { id: string; completionEvents: string[] }[] }[] };
}

export function completeSteps(extension: vscode.Extension<unknown>, command: string): void {
  for (const { id, steps } of (extension.packageJSON as Manifest).contributes.walkthroughs) {
    for (const step of steps.filter(({ completionEvents }) => completionEvents.includes(`onCommand:${command}`))) {
      // The first call throws after it has stored the tick, since the editor has not yet read the steps.
      vscode.commands
        .executeCommand('welcome.markStepComplete', `${extension.id}#${id}#${step.id}`)
        .then(undefined, () => undefined);
    }
  }
}
