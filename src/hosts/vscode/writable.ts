/** Edits a document only where the user could. `workspace.applyEdit` also writes into one that is read-only. */
import { stat } from 'node:fs/promises';
import * as vscode from 'vscode';

export const READ_ONLY_MESSAGE = 'Pushdown: The file is read-only, so it was not changed.';

const OWNER_MAY_WRITE = 0o200;

/**
 * Makes the edits as one undo step, in an editor that it brings to the front. They are for the document as it is at
 * the call: the outcome is `changed` if another edit came first.
 */
export async function editIfWritable(
  document: vscode.TextDocument,
  edits: { range: vscode.Range; newText: string }[],
  viewColumn?: vscode.ViewColumn,
): Promise<'edited' | 'read-only' | 'changed'> {
  const { version, uri } = document;
  // A file that was deleted, or never saved, has no permissions.
  const file = uri.scheme === 'file' ? await stat(uri.fsPath).catch(() => null) : null;
  if (file && !(file.mode & OWNER_MAY_WRITE)) return 'read-only';
  const editor = await vscode.window.showTextDocument(document, { viewColumn });
  if (document.version !== version) return 'changed';
  const taken = await editor.edit((builder) => edits.forEach(({ range, newText }) => builder.replace(range, newText)));
  // No API tells of `files.readonlyInclude` or of a read-only session, but such an editor drops the edit.
  return !taken ? 'changed' : document.version === version ? 'read-only' : 'edited';
}
