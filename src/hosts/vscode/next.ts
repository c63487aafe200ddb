/** "Show What May Come Next": the automaton's state and the valid terminals at the cursor. */
import * as vscode from 'vscode';
import { refusalAt } from '../../documents/limits';
import { readerFor } from '../../documents/readers';
import { REASONS, type Reason } from '../../documents/reasons';
import { cursorAt } from '../../documents/site';
import { positionOf, type Documents } from './documents';

export async function showNext(documents: Documents, editor: vscode.TextEditor | undefined): Promise<void> {
  const tell = (text: string): void => void vscode.window.showInformationMessage(`Pushdown: ${text}`);
  if (!editor || !documents.supports(editor.document)) return tell('Open a file in a supported language first.');
  const refuse = (reason: Reason): void => tell(`Nothing is listed, because ${REASONS[reason]}.`);
  const open = documents.get(editor.document);
  if (!open) return refuse('document-too-large');
  await open.settle();
  const cursor = cursorAt(open.document, positionOf(editor.selection.active));
  const refused = refusalAt(open.document, cursor);
  if (refused) return refuse(refused);
  const reader = readerFor(open.language);
  const parserState = reader.readPart(open.document.checkpoint(cursor.line), cursor.linePrefix);
  if (parserState.length === 0) return tell(`Nothing may come next, because ${REASONS['broken-before-cursor']}.`);
  await vscode.window.showQuickPick(reader.automaton.nextTerminals(parserState), {
    title: `Pushdown: in ${reader.automaton.stateName(parserState)}`,
    placeHolder: 'What may come next. Names in capitals are kinds of token.',
  });
}
