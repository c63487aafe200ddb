/** A Llama checkpoint of random numbers, small enough to convert in a test, and a server on loopback that offers it. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Manifest } from '../../src/model/manifest';
import { Random } from './random';

export const CONFIG = {
  model_type: 'llama',
  hidden_size: 64,
  intermediate_size: 128,
  num_hidden_layers: 2,
  num_attention_heads: 4,
  num_key_value_heads: 2,
  vocab_size: 64,
  rms_norm_eps: 1e-5,
  rope_theta: 100,
  tie_word_embeddings: true,
};

const LAYER_SHAPES = {
  input_layernorm: [64],
  post_attention_layernorm: [64],
  'self_attn.q_proj': [64, 64],
  'self_attn.k_proj': [32, 64],
  'self_attn.v_proj': [32, 64],
  'self_attn.o_proj': [64, 64],
  'mlp.gate_proj': [128, 64],
  'mlp.up_proj': [128, 64],
  'mlp.down_proj': [64, 128],
};

const random = new Random(7);
const shapes: [string, number[]][] = [
  ['model.embed_tokens', [64, 64]],
  ['model.norm', [64]],
  ...[0, 1].flatMap((layer) =>
    Object.entries(LAYER_SHAPES).map(([name, shape]): [string, number[]] => [`model.layers.${layer}.${name}`, shape]),
  ),
];

export const WEIGHTS = Object.fromEntries(
  shapes.map(([name, [rows, columns]]) => [
    name,
    Float32Array.from({ length: rows * (columns ?? 1) }, () => (columns ? 0 : 1) + (random.below(2001) - 1000) / 4000),
  ]),
);

function safetensors() {
  let offset = 0;
  const entries = shapes.map(([name, shape]) => [
    `${name}.weight`,
    { dtype: 'F32', shape, data_offsets: [offset, (offset += WEIGHTS[name].byteLength)] },
  ]);
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const parts = [BigUint64Array.of(BigInt(header.length)), header, ...Object.values(WEIGHTS)];
  return Buffer.concat(parts.map((part) => Buffer.from(part.buffer, part.byteOffset, part.byteLength)));
}

export async function serveTinyModel() {
  const files: Record<string, Buffer> = {
    'config.json': Buffer.from(JSON.stringify(CONFIG)),
    'tokenizer.json': Buffer.from('{}'),
    'model.safetensors': safetensors(),
  };
  const requests: string[] = [];
  const server = createServer(({ url }, response) => {
    requests.push(url!);
    response.writeHead(files[url!.slice(1)] ? 200 : 404).end(files[url!.slice(1)]);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const records = Object.entries(files).map(([name, bytes]) => [
    name,
    { bytes: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') },
  ]);
  const source = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const manifest: Manifest = {
    id: 'tiny',
    name: 'Tiny',
    license: 'MIT',
    source,
    files: Object.fromEntries(records),
    documentStart: [],
    stopTokens: [],
  };
  return { manifest, files, requests };
}
