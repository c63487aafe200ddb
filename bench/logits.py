"""Writes the float32 logits that `transformers` gives for a list of tokens: logits.py REPOSITORY REVISION OUT < tokens."""
import json
import sys

import torch
from transformers import AutoModelForCausalLM

repository, revision, out = sys.argv[1:]
model = AutoModelForCausalLM.from_pretrained(repository, revision=revision, dtype=torch.float32)
with torch.no_grad():
    model(torch.tensor([json.load(sys.stdin)])).logits[0].numpy().tofile(out)
