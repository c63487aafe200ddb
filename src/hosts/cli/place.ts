/** A `FILE`, `FILE:LINE` or `FILE:LINE:COLUMN` argument, and a workspace's folder. */
import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Languages } from '../../languages/registry';
import { MAX_DOCUMENT_SIZE, REASONS, decodeUtf8, normalize, originalOffset } from '../../service/helpers';

export interface Place {
  path: string;
  language: string;
  /** The file's text around the place, exactly as it was saved. With no line or column, the place is the file's or the line's end. */
  before: string;
  after: string;
}

export async function readPlace(
  argument: string,
  languages: Languages,
  chosenLanguage: string | undefined,
): Promise<Place> {
  const [, path, line, column] = /^(.*?)(?::(\d+)(?::(\d+))?)?$/s.exec(argument)!;
  const bytes = await bytesOf(path);
  const language = chosenLanguage ?? languages.ofFile(path);
  if (!language) throw new Error(`The name ${path} shows no supported language. Give one with --language.`);
  const text = decodeUtf8(bytes, path);
  if (line === undefined) return { path, language, before: text, after: '' };

  const lines = normalize(text).split('\n');
  const row = Number(line) - 1;
  const units = column === undefined ? lines[row]?.length : Number(column) - 1;
  if (!(units >= 0 && units <= lines[row]?.length))
    throw new Error(`${path} has no line ${line}${column ? ` with a column ${column}` : ''}.`);
  const offset = originalOffset(
    text,
    lines.slice(0, row).reduce((sum, { length }) => sum + length + 1, units),
  );
  return { path, language, before: text.slice(0, offset), after: text.slice(offset) };
}

export async function workspaceAt(folder: string): Promise<string> {
  const stats = await stat(folder).catch(() => null);
  if (!stats?.isDirectory()) throw new Error(`The workspace ${folder} is no folder.`);
  return resolve(folder);
}

async function bytesOf(path: string): Promise<Buffer> {
  try {
    // UTF-8 takes at most three bytes for one UTF-16 unit.
    if ((await stat(path)).size > 3 * MAX_DOCUMENT_SIZE) throw new Error(REASONS['document-too-large']);
    return await readFile(path);
  } catch (cause) {
    const { code = '', message } = cause as NodeJS.ErrnoException;
    const why = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' }[code] ?? message;
    throw new Error(`Cannot read ${path}: ${why}.`, { cause });
  }
}
