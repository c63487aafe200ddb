/** A checkpoint's shape, from its config.json. */

export interface ModelConfig {
  model_type: string;
  hidden_size: number;
  intermediate_size: number;
  num_hidden_layers: number;
  num_attention_heads: number;
  num_key_value_heads?: number;
  head_dim?: number;
  vocab_size: number;
  rms_norm_eps: number;
  rope_theta: number;
  rope_scaling?: object | null;
  tie_word_embeddings?: boolean;
}

export interface Architecture {
  layers: number;
  heads: number;
  keyHeads: number;
  headSize: number;
  vocabularySize: number;
  normEpsilon: number;
  ropeBase: number;
  tiedEmbedding: boolean;
}

export function architectureOf(config: ModelConfig): Architecture {
  if (config.model_type !== 'llama') throw new Error(`models of type ${config.model_type} are not supported`);
  if (config.rope_scaling) throw new Error('models with rope_scaling are not supported');
  return {
    layers: config.num_hidden_layers,
    heads: config.num_attention_heads,
    keyHeads: config.num_key_value_heads ?? config.num_attention_heads,
    headSize: config.head_dim ?? config.hidden_size / config.num_attention_heads,
    vocabularySize: config.vocab_size,
    normEpsilon: config.rms_norm_eps,
    ropeBase: config.rope_theta,
    tiedEmbedding: config.tie_word_embeddings ?? false,
  };
}
