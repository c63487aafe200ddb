"""Replays the token lists on standard input through llguidance and xgrammar, and prints each step's microseconds."""
import json
import sys
import time

import llguidance
import llguidance.numpy
import xgrammar

job = json.load(sys.stdin)
spellings = [text.encode("latin1") or b"\xff<%d>" % token for token, text in enumerate(job["vocabulary"])]


class Tokenizer:
    tokens = spellings
    eos_token_id = 0
    bos_token_id = None
    special_token_ids = [token for token, text in enumerate(job["vocabulary"]) if not text]
    by_bytes = {text: token for token, text in enumerate(spellings)}

    def __call__(self, text):
        data = text.encode() if isinstance(text, str) else text
        return [self.by_bytes[bytes([byte])] for byte in data if bytes([byte]) in self.by_bytes]


def start_llguidance():
    tokenizer = llguidance.LLTokenizer(llguidance.TokenizerWrapper(Tokenizer()))
    matcher = llguidance.LLMatcher(tokenizer, llguidance.LLMatcher.grammar_from_lark(job["lark"]))
    assert not matcher.is_error(), matcher.get_error()
    mask = llguidance.numpy.allocate_token_bitmask(1, len(spellings))
    # The array itself stays in the tuple, so that its memory stays.
    buffer = (mask.ctypes.data, mask.nbytes, mask)
    return matcher.reset, lambda: matcher.unsafe_compute_mask_ptr(buffer[0], buffer[1]), matcher.consume_token


def start_xgrammar():
    plain = [text.encode("latin1") for text in job["vocabulary"]]
    compiler = xgrammar.GrammarCompiler(xgrammar.TokenizerInfo(plain, stop_token_ids=[0]), max_threads=1)
    # For JSON it has a grammar of its own, which is faster than ours in its notation.
    grammar = compiler.compile_builtin_json_grammar() if job["language"] == "json" else compiler.compile_grammar(job["gbnf"])
    matcher = xgrammar.GrammarMatcher(grammar)
    mask = xgrammar.allocate_token_bitmask(1, len(plain))
    return matcher.reset, lambda: matcher.fill_next_token_bitmask(mask), matcher.accept_token


def replay(texts, reset, fill, take):
    steps = []
    for tokens in texts:
        reset()
        for index, token in enumerate(tokens):
            started = time.perf_counter_ns()
            fill()
            taken = take(token)
            steps.append((time.perf_counter_ns() - started) / 1000)
            assert taken, [spellings[one] for one in tokens[: index + 1][-12:]]
    return steps


results = {}
for name in job["peers"]:
    start = {"llguidance": start_llguidance, "xgrammar": start_xgrammar}[name]
    started = time.perf_counter()
    engine = start()
    results[name] = {"startMs": 1000 * (time.perf_counter() - started), "passes": [replay(texts, *engine) for texts in job["passes"]]}
json.dump(results, sys.stdout)
