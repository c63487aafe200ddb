/** A head on disk: safetensors, with its spec in the metadata. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Head, type HeadSpec, type Weights } from '../../decoding/head/head';
import type { Language } from '../../languages/registry';
import type { LoadedModel } from './load';
import { encodeSafetensors, readSafetensors } from './safetensors';

/** In a language's folder under grammars/. */
export const HEAD_FILE = 'head.safetensors';

const NAMES = ['mean', 'scale', 'input', 'bias', 'embeddings', 'tokenRows', 'stateRows'] as const;

export type Ties = Pick<HeadSpec, 'model' | 'grammar'>;

/** Of the grammar, a head knows only the names of the states. */
export function tiesOf({ fingerprint }: Pick<LoadedModel, 'fingerprint'>, { automaton }: Language): Ties {
  const states = [...new Set(automaton.tables.parser.names)].sort();
  return {
    model: fingerprint,
    grammar: createHash('sha256').update(states.join()).digest('hex'),
  };
}

/** Null unless the head was fitted to just this model and grammar. */
export async function readHead(path: string, ties: Ties): Promise<Head | null> {
  const tensors = await readSafetensors([path]);
  const spec = JSON.parse(tensors.metadata.spec) as HeadSpec;
  if (spec.model !== ties.model || spec.grammar !== ties.grammar) return null;
  const entries = await Promise.all(NAMES.map(async (name) => [name, (await tensors.get(name)).values]));
  return new Head(spec, Object.fromEntries(entries) as Weights);
}

/** Where the build puts a language's head. `root` is the folder that holds dist/. */
export function builtHeadPath(root: string, grammarFolder: string): string {
  return join(root, 'dist', 'grammars', `${grammarFolder}.safetensors`);
}

export async function builtHead(root: string, model: LoadedModel, language: Language): Promise<Head | null> {
  const path = builtHeadPath(root, language.grammar[0]);
  return existsSync(path) ? readHead(path, tiesOf(model, language)) : null;
}

/** As bfloat16, which is the upper half of a float32. */
export function encodeHead({ spec, weights }: Head): Buffer {
  const halved = (values: Float32Array): Uint16Array =>
    Uint16Array.from(new Uint32Array(values.buffer), (bits) => (bits + 0x8000) >>> 16);
  return Buffer.concat(
    encodeSafetensors(
      NAMES.map((name) => [name, { shape: [weights[name].length], values: halved(weights[name]) }]),
      { spec: JSON.stringify(spec) },
    ),
  );
}
