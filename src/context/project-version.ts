/** Finds the version of a language that a file's project supports. */
import { dirname, join } from 'node:path';
import type { LanguageDefinition } from '../languages/definition';
import { normalize } from '../syntax/text';
import type { Files } from './files';
import { EncodingError, decodeUtf8 } from './utf8';

/** The version is asked for at every key, so a project file is read again only when its stamp has changed. */
export class ProjectVersions {
  /** By language and project file. */
  private readonly known = new Map<string, { stamp: string; version: string | null }>();

  constructor(private readonly files: Files) {}

  /** From the nearest project file above `path` that names one. `misencoded` is told of a file that is not UTF-8. */
  async find(language: LanguageDefinition, path: string, misencoded?: (error: Error) => void): Promise<string | null> {
    for (let folder = dirname(path); ; folder = dirname(folder)) {
      for (const name of Object.keys(language.projectFiles)) {
        // A file that is absent, or half-written, names no version.
        const version = await this.versionIn(language, folder, name).catch(
          (error: unknown) => void (error instanceof EncodingError && misencoded?.(error)),
        );
        if (version) return version;
      }
      if (folder === dirname(folder)) return null;
    }
  }

  private async versionIn(language: LanguageDefinition, folder: string, name: string): Promise<string | null> {
    const file = join(folder, name);
    const key = `${language.id} ${file}`;
    const { stamp } = await this.files.stat(file);
    const known = this.known.get(key);
    if (known?.stamp === stamp) return known.version;
    const version = language.projectFiles[name](normalize(decodeUtf8(await this.files.readFile(file), file)));
    this.known.set(key, { stamp, version });
    return version;
  }
}
