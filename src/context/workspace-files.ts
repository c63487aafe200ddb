/** Finds the files of a workspace that may be indexed, nearest to the edited one first. */
import { dirname, extname, join, relative, resolve, sep } from 'node:path';
import type { Files } from './files';
import { isPrivate, privateAmong } from './privacy';

/** Which files to look for. */
export interface Scope {
  /** The workspace's folder. */
  root: string;
  /** The edited file, if it has a path. */
  near: string | null;
  extensions: string[];
  /** The user's globs for private files. */
  excluded: string[];
}

export interface FoundFile {
  path: string;
  stamp: string;
}

/** About 200,000 lines. */
export const MAX_INDEX_BYTES = 8_000_000;
/** A larger file is data, or was generated. */
export const MAX_FILE_BYTES = 400_000;
export const MAX_FOLDERS = 5000;
/** Hidden folders and installed packages are not the project's code, whether git ignores them or not. */
const FOREIGN_FOLDER = /^(\.|(node_modules|site-packages|__pycache__)$)/;
/** With these, the files that decide what git ignores in a folder. */
const RULE_FILES = ['.gitignore', join('.git', 'info', 'exclude'), join('.git', 'config')];

/** `rules` changes whenever a rule file of the folder, or of one above it, does. */
interface Entry {
  path: string;
  rules: string;
}

export class WorkspaceFiles {
  /** From the last scan, since asking git takes longer than all the rest. */
  private verdicts = new Map<string, { rules: string; isPrivate: boolean }>();

  constructor(private readonly files: Files) {}

  /** Rejects if the root is no folder. */
  async scan({ root, near, extensions, excluded }: Scope, signal: AbortSignal): Promise<FoundFile[]> {
    const { files } = this;
    await files.list(root);
    const [real, earlier] = [await files.realPath(root), this.verdicts];
    if (real !== resolve(root) && (await isPrivate(files, root, excluded))) return [];
    // A linked root has two names, and each may be private.
    const namesOf = (path: string): string[] => [
      ...new Set([path, join(real, relative(root, path), path.endsWith(sep) ? sep : '')]),
    ];
    const verdicts: typeof earlier = new Map();
    const allowed = async (entries: Entry[]): Promise<string[]> => {
      const unknown = entries.filter(({ path, rules }) => earlier.get(path)?.rules !== rules).map(({ path }) => path);
      const hidden = unknown.length ? await privateAmong(files, unknown.flatMap(namesOf), excluded) : new Set();
      for (const { path, rules } of entries) {
        const known = earlier.get(path);
        verdicts.set(
          path,
          known?.rules === rules ? known : { rules, isPrivate: namesOf(path).some((name) => hidden.has(name)) },
        );
      }
      return entries.filter(({ path }) => !verdicts.get(path)!.isPrivate).map(({ path }) => path);
    };
    const rulesIn = this.ruleStamps(JSON.stringify(excluded));

    // Each step goes one folder further from the edited file, up or down.
    const found: FoundFile[] = [];
    const towardsFile = foldersBetween(resolve(root), resolve(near ?? root));
    const seen = new Set(towardsFile);
    let [folders, room] = [[] as string[], MAX_INDEX_BYTES];
    while ((folders.length || towardsFile.length) && room > 0 && seen.size < MAX_FOLDERS) {
      signal.throwIfAborted();
      const listed = [...towardsFile.splice(-1), ...folders].map(async (folder) => {
        const names = await files.list(folder).catch(() => ({ files: [], folders: [] }));
        const rules = await rulesIn(folder, [...names.files, ...names.folders]);
        const inner = names.folders.filter((name) => !FOREIGN_FOLDER.test(name) && !seen.has(join(folder, name)));
        const wanted = names.files.filter((name) => extensions.includes(extname(name).toLowerCase()));
        return [...wanted, ...inner.map((name) => name + sep)]
          .sort()
          .map((name) => ({ path: join(folder, name), rules }));
      });
      const paths = await allowed((await Promise.all(listed)).flat());
      folders = paths
        .filter((path) => path.endsWith(sep))
        .map((path) => resolve(path))
        .slice(0, MAX_FOLDERS - seen.size);
      folders.forEach((folder) => seen.add(folder));
      const stats = paths
        .filter((path) => !path.endsWith(sep))
        .map((path) =>
          files.stat(path).then(
            (stat) => ({ path, ...stat }),
            () => null,
          ),
        );
      for (const stat of await Promise.all(stats))
        if (stat && stat.size <= MAX_FILE_BYTES && (room -= stat.size) >= 0)
          found.push({ path: stat.path, stamp: stat.stamp });
    }
    this.verdicts = verdicts;
    return found;
  }

  /** Gives `Entry.rules` for a folder. Its `names`, where they are known, spare looking for files that are not there. */
  private ruleStamps(top: string): (folder: string, names?: string[]) => Promise<string> {
    const known = new Map<string, Promise<string>>();
    const rulesIn = (folder: string, names?: string[]): Promise<string> => {
      if (!known.has(folder)) {
        const present = RULE_FILES.filter((name) => names?.includes(name.split(sep)[0]) ?? true);
        const own = present.map((name) =>
          this.files.stat(join(folder, name)).then(
            ({ stamp }) => stamp,
            () => '',
          ),
        );
        const above = folder === dirname(folder) ? Promise.resolve(top) : rulesIn(dirname(folder));
        known.set(
          folder,
          Promise.all([above, ...own]).then((stamps) => stamps.join('')),
        );
      }
      return known.get(folder)!;
    };
    return rulesIn;
  }
}

/** From `root` down to the folder of `file`. Only the root if the file lies elsewhere. */
function foldersBetween(root: string, file: string): string[] {
  const folders: string[] = [];
  for (let folder = dirname(file); folder !== root; folder = dirname(folder)) {
    if (folder === dirname(folder)) return [root];
    folders.unshift(folder);
  }
  return [root, ...folders];
}
