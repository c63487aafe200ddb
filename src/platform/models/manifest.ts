/** Which model a name stands for: one of the manifests in models/, a repository on the hub, or a folder. */
import { createHash } from 'node:crypto';
import { readFile, readdir } from 'node:fs/promises';
import { basename, isAbsolute, join } from 'node:path';
import type { SentenceScores } from '../../inference/measured';

export const DEFAULT_MODEL = 'smollm2-360m-instruct';

/** The marks around the text of a prompt. Control tokens are given by name. */
export interface PromptFormat {
  documentStart: string[];
  /** With these the model ends a document or an answer. */
  stopTokens: string[];
  /** What stands before the first question, between a question and its answer, and between that and the next. */
  chat?: Record<'start' | 'answer' | 'next', string>;
  /** What stands before the text above a gap, before the text under it, and before the gap's own. */
  fillIn?: Record<'prefix' | 'suffix' | 'middle', string>;
}

export interface Manifest {
  id: string;
  name: string;
  /** The folder that holds the checkpoint: a path, or an address on the hub without its host. */
  source: string;
  /** SHA-256 by file, for a pinned revision. */
  checksums?: Record<string, string>;
  /** Without one, it is read from the checkpoint. */
  format?: PromptFormat;
  sentences?: SentenceScores;
}

export interface ListedManifest extends Manifest {
  license: string;
  /** Of the download. */
  megabytes: number;
  note: string;
}

export async function readJson<Shape>(path: string): Promise<Shape> {
  return JSON.parse(new TextDecoder().decode(await readFile(path))) as Shape;
}

/** `root` is the folder that holds models/. Smallest first. */
export async function listedManifests(root: string): Promise<ListedManifest[]> {
  const names = (await readdir(join(root, 'models'))).filter((name) => name.endsWith('.json'));
  const manifests = await Promise.all(names.map((name) => readJson<ListedManifest>(join(root, 'models', name))));
  return manifests.sort((a, b) => a.megabytes - b.megabytes);
}

export function isHubName(name: string): boolean {
  return /^\w[\w.-]*\/\w[\w.-]*$/.test(name);
}

export async function findManifest(root: string, name = DEFAULT_MODEL): Promise<Manifest> {
  const listed = await listedManifests(root);
  const known = listed.find(({ id, source }) => id === name || source.startsWith(`${name}/resolve/`));
  if (known) return known;
  if (!isAbsolute(name) && !isHubName(name)) {
    const ids = listed.map(({ id }) => id).join(', ');
    throw new Error(`There is no model "${name}". Give one of ${ids}, a hub name such as owner/model, or a folder.`);
  }
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 8);
  return {
    id: `${basename(name).replace(/[^\w.-]/g, '_')}-${hash}`,
    name: basename(name),
    source: isAbsolute(name) ? name : `${name}/resolve/main`,
  };
}
