/** What a manifest in models/ says about a model. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

export interface FileRecord {
  bytes: number;
  sha256: string;
}

export interface Manifest {
  id: string;
  name: string;
  license: string;
  /** The address of the folder that holds `files`. */
  source: string;
  files: Record<'config.json' | 'tokenizer.json' | 'model.safetensors', FileRecord>;
  /** Control tokens that stand before a document in the prompt. */
  documentStart: string[];
  /** Control tokens with which the model ends a document. */
  stopTokens: string[];
}

export async function readJson<Shape>(path: string): Promise<Shape> {
  return JSON.parse(await readFile(path, 'utf8')) as Shape;
}

/** `root` is the folder that holds models/. */
export function defaultManifest(root: string): Promise<Manifest> {
  return readJson(join(root, 'models', 'smollm2-360m-instruct.json'));
}
