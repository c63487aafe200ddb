/** A notebook's cell is a document of its own, with the cells before it as its context. */
import * as vscode from 'vscode';
import { LINE_BREAK } from '../../service/helpers';

/** Only so much of the earlier cells is looked at. */
const ROOM = 100_000;
/** After any other cell magic, the cell is in another language. */
const FOREIGN_MAGIC = /^\s*%%(?!(time|timeit|capture|prun|debug)\b)/;

export function isCell({ uri }: vscode.TextDocument): boolean {
  return uri.scheme === 'vscode-notebook-cell';
}

export function isForeignCell(document: vscode.TextDocument): boolean {
  return isCell(document) && FOREIGN_MAGIC.test(document.lineAt(0).text);
}

/** Each check of a suggestion's names asks for them. */
const known = new WeakMap<vscode.TextDocument, { version: number; lines: string[] }>();

function linesOf(cell: vscode.TextDocument): string[] {
  if (known.get(cell)?.version !== cell.version)
    known.set(cell, { version: cell.version, lines: [...cell.getText().trimEnd().split(LINE_BREAK), ''] });
  return known.get(cell)!.lines;
}

/** The lines of the earlier cells that are in its language. */
export function linesBefore(document: vscode.TextDocument): string[] {
  const notebooks = vscode.workspace.notebookDocuments.map((one) => one.getCells().map((cell) => cell.document));
  const cells = notebooks.find((all) => all.includes(document)) ?? [];
  const lines: string[][] = [];
  let room = ROOM;
  for (const cell of cells.slice(0, cells.indexOf(document)).reverse()) {
    if (cell.languageId !== document.languageId || isForeignCell(cell)) continue;
    if ((room -= cell.offsetAt(new vscode.Position(cell.lineCount, 0))) < 0) break;
    lines.unshift(linesOf(cell));
  }
  return lines.flat();
}
