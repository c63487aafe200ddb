/** Opens an installed model, after checking its files. */
import { architectureOf, type ModelConfig } from './architecture';
import { readJson, type Manifest } from './manifest';
import { OnnxNetwork, type Network } from './network';
import { openRuntime, type Runtime, type RuntimeChoice } from './runtime';
import { GRAPH_FILE, verifiedFile } from './store';
import { Tokenizer, type TokenizerFile } from './tokenizer';

export interface Model {
  network: Network;
  tokenizer: Pick<Tokenizer, 'encode' | 'vocabulary'>;
  documentStart: number[];
  stopTokens: number[];
}

export interface LoadedModel extends Model {
  network: OnnxNetwork;
  runtime: Runtime['name'];
}

export async function loadTokenizer(folder: string, manifest: Manifest): Promise<Tokenizer> {
  return new Tokenizer(await readJson<TokenizerFile>(await verifiedFile(folder, manifest, 'tokenizer.json')));
}

export async function loadModel(folder: string, manifest: Manifest, choice: RuntimeChoice): Promise<LoadedModel> {
  const shape = architectureOf(await readJson<ModelConfig>(await verifiedFile(folder, manifest, 'config.json')));
  const [tokenizer, graphPath] = await Promise.all([
    loadTokenizer(folder, manifest),
    verifiedFile(folder, manifest, GRAPH_FILE),
  ]);
  const runtime = await openRuntime(graphPath, choice);
  return {
    network: new OnnxNetwork(runtime, shape),
    runtime: runtime.name,
    tokenizer,
    documentStart: manifest.documentStart.map((name) => tokenizer.control(name)),
    stopTokens: manifest.stopTokens.map((name) => tokenizer.control(name)),
  };
}
