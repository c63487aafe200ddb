/** Where "Generate from Comment" is offered, and what it is asked for. */
import * as vscode from 'vscode';
import { withoutMarks } from '../../documents/comments';
import type { RichDocument } from '../../documents/open-document';
import { outlineOf } from '../../documents/outline';
import type { GenerationOptions } from '../../generation/pipeline';
import { requirementAt } from '../../generation/requirement';
import { lastLineOf, type Documents } from './documents';
import { PREVIEW_SCHEME } from './preview';
import { indentOf, languageVersion } from './settings';

/** The editor asks for code actions at every move of the cursor, so only this many lines either way are read. */
const NEAR_LINES = 80;

function hasRequirement({ language, document }: RichDocument, line: number): boolean {
  const outline = outlineOf(
    document,
    language.writing,
    Math.max(0, line - NEAR_LINES),
    Math.min(document.lineCount, line + NEAR_LINES),
  );
  return requirementAt(language, document, outline, { line }) !== null;
}

/** From the selection, the comment or docstring at the cursor, or a sentence that the user types. Null if they give none. */
export async function requestedGeneration(
  editor: vscode.TextEditor,
  open: RichDocument,
): Promise<GenerationOptions | null> {
  const { document, selection } = editor;
  const line = lastLineOf(selection);
  const selected = document.getText(selection).replaceAll('\r', '');
  let requirement: string | undefined = withoutMarks(
    open.language,
    open.language.writing.docstringIn(selected) ?? selected,
  );
  if (!requirement && !hasRequirement(open, line)) {
    requirement = await vscode.window.showInputBox({
      title: 'Pushdown: Generate from Comment',
      prompt: 'What should the code do?',
    });
    if (!requirement?.trim()) return null;
  }
  return {
    line,
    requirement,
    path: document.uri.path,
    indent: indentOf(editor),
    version: await languageVersion(open.language, document),
  };
}

export function registerCodeAction(documents: Documents): vscode.Disposable {
  const kind = vscode.CodeActionKind.RefactorRewrite.append('pushdown');
  const title = 'Generate from Comment (Pushdown)';
  return vscode.languages.registerCodeActionsProvider(
    '*',
    {
      async provideCodeActions(document, { end }) {
        const open = document.uri.scheme !== PREVIEW_SCHEME && documents.isRich(document) && documents.rich(document);
        if (!open || !(await open.catchUp()) || end.line >= document.lineCount || !hasRequirement(open, end.line))
          return [];
        return [
          Object.assign(new vscode.CodeAction(title, kind), { command: { title, command: 'pushdown.generate' } }),
        ];
      },
    },
    { providedCodeActionKinds: [kind] },
  );
}
