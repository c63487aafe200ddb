"""Converts a Llama checkpoint in bfloat16 to Q8_0 for llama.cpp: to_gguf.py REPOSITORY REVISION OUT."""
import json
import pathlib
import sys

import gguf
import numpy
from huggingface_hub import hf_hub_download

repository, revision, out = sys.argv[1:]
read = lambda name: pathlib.Path(hf_hub_download(repository, name, revision=revision)).read_bytes()
config, tokenizer, checkpoint = json.loads(read("config.json")), json.loads(read("tokenizer.json")), read("model.safetensors")
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

writer = gguf.GGUFWriter(out, "llama")
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads["q_proj"])
writer.add_head_count_kv(heads["k_proj"])
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

vocabulary = tokenizer["model"]["vocab"]
controls = {token["content"] for token in tokenizer["added_tokens"]}
tokens = sorted(vocabulary, key=vocabulary.get)
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in controls else gguf.TokenType.NORMAL for token in tokens])
writer.add_token_merges(tokenizer["model"]["merges"])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
start = 8 + int.from_bytes(checkpoint[:8], "little")
for name, entry in json.loads(checkpoint[8:start]).items():
    if name == "__metadata__":
        continue
    begin, end = entry["data_offsets"]
    halves = numpy.frombuffer(checkpoint[start + begin : start + end], numpy.uint16)
    values = (halves.astype(numpy.uint32) << 16).view(numpy.float32).reshape(entry["shape"])
    if count := heads.get(name.split(".")[-2]):
        # llama.cpp rotates neighbouring channels, where the checkpoint pairs the halves of a head.
        values = values.reshape(count, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
    kind = gguf.GGMLQuantizationType.Q8_0 if values.ndim == 2 else gguf.GGMLQuantizationType.F32
    writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), gguf.quantize(values, kind), raw_dtype=kind)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
