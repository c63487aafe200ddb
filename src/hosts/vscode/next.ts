/** "Show What May Come Next": the automaton's state and the valid terminals at the cursor. */
import * as vscode from 'vscode';
import type { Reason } from '../../documents/reasons';
import { REASONS } from '../../service/helpers';
import type { Service } from '../../service/service';
import { positionOf, type Documents } from './documents';

export async function showNext(
  service: Service,
  documents: Documents,
  editor: vscode.TextEditor | undefined,
): Promise<void> {
  const tell = (text: string): void => void vscode.window.showInformationMessage(`Pushdown: ${text}`);
  if (!editor || !documents.supports(editor.document)) return tell('Open a file in a supported language first.');
  const refuse = (reason: Reason): void => tell(`Nothing is listed, because ${REASONS[reason]}.`);
  const open = documents.get(editor.document);
  if (!open) return refuse('document-too-large');
  await open.settle();
  const next = service.nextAt(open, positionOf(editor.selection.active));
  if (typeof next === 'string') return refuse(next);
  if (next.state === null) return tell(`Nothing may come next, because ${REASONS['broken-before-cursor']}.`);
  await vscode.window.showQuickPick(next.terminals, {
    title: `Pushdown: in ${next.state}`,
    placeHolder: 'What may come next. Names in capitals are kinds of token.',
  });
}
