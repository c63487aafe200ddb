"""BLEU and CodeBLEU of several systems' code, each with its gain over the first and a paired bootstrap's 95% margin."""
import json
import logging
import random
import statistics
import sys

from codebleu import calc_codebleu
from sacrebleu import corpus_bleu

RESAMPLES = 100
METRICS = {
    "BLEU": lambda references, codes: corpus_bleu(codes, [references]).score,
    "CodeBLEU": lambda references, codes: 100 * calc_codebleu(references, codes, "python")["codebleu"],
}

logging.disable(logging.WARNING)
given = json.load(sys.stdin.buffer)
references, systems = given["references"], given["systems"]
tasks = range(len(references))
generator = random.Random(1)
samples = [tasks] + [generator.choices(tasks, k=len(tasks)) for _ in range(RESAMPLES)]

rows = [{} for _ in systems]
for name, metric in METRICS.items():
    scores = [[metric([references[at] for at in sample], [codes[at] for at in sample]) for sample in samples] for codes in systems]
    for row, own in zip(rows, scores):
        gains = [score - first for score, first in zip(own, scores[0])]
        row[name] = f"{own[0]:.1f} ({gains[0]:+.1f} ± {1.96 * statistics.stdev(gains[1:]):.1f})"
json.dump(rows, sys.stdout)
