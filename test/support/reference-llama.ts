/** The tiny checkpoint's logits, computed the slow and plain way. */
import { CONFIG, WEIGHTS } from './tiny-model';

const HEAD = CONFIG.hidden_size / CONFIG.num_attention_heads;
const GROUP = CONFIG.num_attention_heads / CONFIG.num_key_value_heads;

const dot = (a: ArrayLike<number>, b: number[]) => b.reduce((sum, value, index) => sum + value * a[index], 0);
const add = (a: number[], b: number[]) => a.map((value, index) => value + b[index]);
const head = (vector: number[], index: number) => vector.slice(index * HEAD, (index + 1) * HEAD);

function linear(name: string, input: number[]) {
  return Array.from({ length: WEIGHTS[name].length / input.length }, (_, row) =>
    dot(WEIGHTS[name].subarray(row * input.length), input),
  );
}

function normalize(name: string, input: number[]) {
  const size = Math.sqrt(dot(input, input) / input.length + CONFIG.rms_norm_eps);
  return input.map((value, index) => (value / size) * WEIGHTS[name][index]);
}

function rotate(vector: number[], position: number) {
  return vector.map((value, index) => {
    const angle = position * CONFIG.rope_theta ** (-(index % (HEAD / 2)) / (HEAD / 2));
    return (
      value * Math.cos(angle) +
      (index % HEAD < HEAD / 2 ? -vector[index + HEAD / 2] : vector[index - HEAD / 2]) * Math.sin(angle)
    );
  });
}

export function referenceHidden(tokens: number[]) {
  let hidden = tokens.map((token) => [
    ...WEIGHTS['model.embed_tokens'].subarray(token * CONFIG.hidden_size, (token + 1) * CONFIG.hidden_size),
  ]);
  for (let layer = 0; layer < CONFIG.num_hidden_layers; layer++) {
    const name = (part: string) => `model.layers.${layer}.${part}`;
    const project = (part: string) =>
      hidden.map((row) => linear(name(`self_attn.${part}_proj`), normalize(name('input_layernorm'), row)));
    const [queries, keys, values] = [project('q').map(rotate), project('k').map(rotate), project('v')];
    hidden = hidden.map((row, position) => {
      const attended = Array.from({ length: CONFIG.num_attention_heads }, (_, index) => {
        const shared = Math.floor(index / GROUP);
        const weights = keys
          .slice(0, position + 1)
          .map((key) => Math.exp(dot(head(key, shared), head(queries[position], index)) / Math.sqrt(HEAD)));
        const total = weights.reduce((sum, weight) => sum + weight);
        return weights
          .map((weight, other) => head(values[other], shared).map((value) => (value * weight) / total))
          .reduce(add);
      });
      const middle = add(row, linear(name('self_attn.o_proj'), attended.flat()));
      const input = normalize(name('post_attention_layernorm'), middle);
      const up = linear(name('mlp.up_proj'), input);
      const gated = linear(name('mlp.gate_proj'), input).map(
        (gate, index) => (gate / (1 + Math.exp(-gate))) * up[index],
      );
      return add(middle, linear(name('mlp.down_proj'), gated));
    });
  }
  return normalize('model.norm', hidden.at(-1)!);
}

export const referenceLogits = (tokens: number[]) => linear('model.embed_tokens', referenceHidden(tokens));
