/** The languages, each loaded when first asked for. The only importer of code under grammars/. */
import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { python } from '../../grammars/python/language';
import { Automaton } from '../automaton/automaton';
import { LineReader } from '../automaton/lines';
import type { Tables } from '../grammar/tables';
import type { LanguageDefinition } from './definition';

export interface Language extends LanguageDefinition {
  reader: LineReader;
}

export const DEFINITIONS: readonly LanguageDefinition[] = [python];

export function languageOfFile(path: string): string | undefined {
  return DEFINITIONS.find(({ extensions }) => extensions.includes(extname(path).toLowerCase()))?.id;
}

export class Languages {
  private readonly loaded = new Map<string, Language>();

  /** `root` is the folder that holds dist/. */
  constructor(private readonly root: string) {}

  has(id: string): boolean {
    return DEFINITIONS.some((definition) => definition.id === id);
  }

  get(id: string): Language {
    const known = this.loaded.get(id);
    if (known) return known;
    const definition = DEFINITIONS.find((candidate) => candidate.id === id);
    if (!definition)
      throw new Error(
        `The language ${JSON.stringify(id)} is not supported. Choose ${DEFINITIONS.map((each) => each.id).join(' or ')}.`,
      );
    const tables = JSON.parse(readFileSync(join(this.root, 'dist', 'grammars', `${id}.json`), 'utf8')) as Tables;
    const language = { ...definition, reader: new LineReader(new Automaton(tables)) };
    this.loaded.set(id, language);
    return language;
  }
}
