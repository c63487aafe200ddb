/** Asks the language's own server which members may follow a dot. */
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';

const { Method, Function, Field, Variable, Class, Interface, Module, Property, Enum, EnumMember, Constant } =
  vscode.CompletionItemKind;
/** A list without any of these holds only the editor's guesses from the words of the file. */
const MEMBER_KINDS = [
  Method,
  Function,
  Field,
  Variable,
  Class,
  Interface,
  Module,
  Property,
  Enum,
  EnumMember,
  Constant,
];
const MAX_MEMBERS = 500;

export class Members {
  /** The server is asked once for each dot, and a late answer serves the keys after it. */
  private last: { place: string; names: Promise<string[]> } | undefined;

  /** None if the cursor follows no dot, or the server knows none within `waitMs`. */
  at(document: vscode.TextDocument, line: number, linePrefix: string, waitMs: number): Promise<string[]> {
    const [, owner] = /^(.*[\p{L}_$)\]]\d*\??\.)[\p{XID_Continue}$]*$/u.exec(linePrefix.slice(-200)) ?? [];
    if (owner === undefined) {
      this.last = undefined;
      return Promise.resolve([]);
    }
    const place = `${document.uri.toString()} ${line} ${owner}`;
    if (this.last?.place !== place)
      this.last = {
        place,
        names: namesAt(document, new vscode.Position(line, linePrefix.lastIndexOf('.') + 1)).catch(() => []),
      };
    return Promise.race([this.last.names, setTimeout(waitMs, [])]);
  }
}

async function namesAt({ uri }: vscode.TextDocument, position: vscode.Position): Promise<string[]> {
  const list = await vscode.commands.executeCommand<vscode.CompletionList>(
    'vscode.executeCompletionItemProvider',
    uri,
    position,
    '.',
  );
  const names = list.items
    .filter(({ kind }) => kind !== undefined && MEMBER_KINDS.includes(kind))
    .flatMap(({ label }) => /[\p{XID_Continue}$]+/u.exec(typeof label === 'string' ? label : label.label)?.[0] ?? []);
  return list.isIncomplete || names.length > MAX_MEMBERS ? [] : names;
}
