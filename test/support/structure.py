"""CPython's reading of texts, for the property test of the final check. A JSON list in, a list of answers out."""
import ast
import io
import json
import sys
import tokenize

from judge import compiles, supplied

TEXT = {"STRING", "COMMENT", "FSTRING_MIDDLE"}


def structure(text):
    """Null for a text that breaks the promise. Offsets count code points."""
    whole = supplied(text)
    if whole is None or not compiles(whole):
        return None
    if whole != text:
        return {"unfinished": True}
    lines = text.split("\n")
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)
    offset = lambda row, column: starts[row - 1] + len(lines[row - 1].encode()[:column].decode())
    nodes = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.stmt)]
    simple = [node for node in nodes if not hasattr(node, "body") and not hasattr(node, "cases")]
    tokens = [token for token in tokenize.generate_tokens(io.StringIO(text).readline) if tokenize.tok_name[token.type] in TEXT]
    return {
        "starts": [offset(node.lineno, node.col_offset) for node in nodes],
        "statements": [(offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)) for node in simple],
        "texts": [[starts[row - 1] + column for row, column in (token.start, token.end)] for token in tokens],
    }


for request in sys.stdin.buffer:
    print(json.dumps([structure(text) for text in json.loads(request)]), flush=True)
