"""CPython's syntax tree of each text in a JSON list, without what was inserted. A text is a list of [part, is new]."""
import ast
import io
import json
import sys
import tokenize
import warnings

warnings.simplefilter("ignore")


def end_of(text):
    return text.count("\n") + 1, len(text.rpartition("\n")[2].encode("utf-8", "surrogatepass"))


def is_placeholder(node):
    if isinstance(node, ast.Raise):
        return getattr(getattr(node.exc, "func", node.exc), "id", "") == "NotImplementedError"
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and getattr(node.value, "value", 0) is ...)


def read(parts):
    text, new = "", []
    for part, is_new in parts:
        if is_new:
            new.append((end_of(text), end_of(text + part)))
        text += part
    try:
        module = ast.parse(text)
        compile(module, "<judged>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return None
    placeholders = []

    def is_new(node):
        if not hasattr(node, "lineno"):
            return False
        return any(start <= (node.lineno, node.col_offset) and (node.end_lineno, node.end_col_offset) <= end for start, end in new)

    def dump(value, owner=None):
        if isinstance(value, list):
            kept = [one for one in value if not is_new(one)]
            if isinstance(owner, (ast.FunctionDef, ast.AsyncFunctionDef)):
                placeholders.extend(filter(is_placeholder, kept))
                kept = [one for one in kept if not is_placeholder(one)]
            return "[" + ",".join(map(dump, kept)) + "]"
        if not isinstance(value, ast.AST):
            return ascii(value)
        if isinstance(value, (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            if ast.get_docstring(value) is not None:
                value.body[0].value.value = "docstring: " + ast.get_docstring(value)
        return type(value).__name__ + "(" + ",".join(dump(field, value) for _, field in ast.iter_fields(value)) + ")"

    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    comments = [token.string for token in tokens if token.type == tokenize.COMMENT]
    encoding = tokenize.detect_encoding(io.BytesIO(text.encode("ascii", "replace")).readline)[0]
    return {"tree": encoding + dump(module), "comments": comments, "placeholders": len(placeholders)}


json.dump([read(parts) for parts in json.load(sys.stdin.buffer)], sys.stdout)
