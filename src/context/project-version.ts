/** Finds the version of a language that a file's project supports. */
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { LanguageDefinition } from '../languages/definition';
import { normalize } from '../syntax/text';
import { EncodingError, decodeUtf8 } from './utf8';

/** From the nearest project file above `path` that names one; null if none does. `misencoded` is told of one that is not UTF-8. */
export async function projectVersion(
  language: LanguageDefinition,
  path: string,
  misencoded?: (error: EncodingError) => void,
): Promise<string | null> {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    for (const [name, versionIn] of Object.entries(language.projectFiles)) {
      // A file that is absent, or half-written, names no version.
      const file = join(folder, name);
      const version = await readFile(file)
        .then((bytes) => versionIn(normalize(decodeUtf8(bytes, file))))
        .catch((error: unknown) => void (error instanceof EncodingError && misencoded?.(error)));
      if (version) return version;
    }
    if (folder === dirname(folder)) return null;
  }
}
