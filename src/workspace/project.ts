/** Finds the version of a language that a file's project supports. */
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { LanguageDefinition } from '../language/definition';

/** From the nearest project file above `path` that names one; null if none does. */
export async function projectVersion(language: LanguageDefinition, path: string): Promise<string | null> {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    for (const [name, versionIn] of Object.entries(language.projectFiles)) {
      // A file that is absent, or half-written, names no version.
      const version = await readFile(join(folder, name))
        .then((bytes) => versionIn(new TextDecoder().decode(bytes)))
        .catch(() => null);
      if (version) return version;
    }
    if (folder === dirname(folder)) return null;
  }
}
