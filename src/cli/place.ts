/** A `FILE`, `FILE:LINE` or `FILE:LINE:COLUMN` argument. */
import { readFile } from 'node:fs/promises';
import { normalize } from '../automaton/text';
import type { Languages } from '../language/registry';

export interface Place {
  path: string;
  language: string;
  /** The file's text around the place, with `\n` for line ends. With no line or column, the place is the file's or the line's end. */
  before: string;
  after: string;
}

export async function readPlace(
  argument: string,
  languages: Languages,
  chosenLanguage: string | undefined,
): Promise<Place> {
  const [, path, line, column] = /^(.*?)(?::(\d+)(?::(\d+))?)?$/s.exec(argument)!;
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`Cannot read ${path}: ${error.code === 'ENOENT' ? 'there is no such file' : error.message}.`);
  });
  const language = chosenLanguage ?? languages.ofFile(path);
  if (!language) throw new Error(`The name ${path} shows no supported language. Give one with --language.`);
  const text = normalize(new TextDecoder().decode(bytes));
  if (line === undefined) return { path, language, before: text, after: '' };

  const lines = text.split('\n');
  const row = Number(line) - 1;
  const units = column === undefined ? lines[row]?.length : Number(column) - 1;
  if (!(units >= 0 && units <= lines[row]?.length))
    throw new Error(`${path} has no line ${line}${column ? ` with a column ${column}` : ''}.`);
  const before = [...lines.slice(0, row), lines[row].slice(0, units)].join('\n');
  return { path, language, before, after: text.slice(before.length) };
}
