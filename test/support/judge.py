"""CPython as the judge of Python text. Reads a JSON list on standard input and writes a list of answers."""
import ast
import io
import json
import pathlib
import re
import subprocess
import sys
import tempfile
import tokenize
import warnings

warnings.simplefilter("ignore")


def parse_error(text):
    try:
        ast.parse(text)
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        return error
    return None


def parses(text):
    return parse_error(text) is None


def compile_error(text):
    try:
        compile(text, "<judged>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return getattr(error, "msg", str(error))
    return None


def compiles(text):
    return compile_error(text) is None


def supplied_error(text):
    return compile_error(supplied(text) or text)


def indent_of(line):
    return re.match(r"[ \t]*", line).group()


def supplied(text, depth=4):
    """`text` made to parse by adding only a missing body, handler, case or decorated definition; else None."""
    error = parse_error(text)
    if error is None:
        return text
    if depth == 0 or not isinstance(error, SyntaxError) or not error.lineno:
        return None
    lines = text.split("\n")
    for at in (error.lineno - 1, error.lineno, len(lines)):
        above = [line for line in lines[:at] if line.strip() and not line.strip().startswith("#")]
        for indent in sorted({indent_of(line) for line in above}, key=len, reverse=True):
            step = "\t" if "\t" in indent else "    "
            fillers = []
            if "expected an indented block" in error.msg:
                fillers = [step + ("case _: pass" if "'match'" in error.msg else "pass")]
            elif "expected 'except' or 'finally'" in error.msg:
                fillers = ["finally: pass"]
            elif any(line.startswith(indent + "@") for line in above[-20:]):
                fillers = ["def _(): pass"]
            for filler in fillers:
                longer = "\n".join(lines[:at] + [indent + filler] + lines[at:])
                later = parse_error(longer)
                # Two handlers may be missing at one line, and give the same message.
                is_next = later is not None and (later.msg != error.msg or filler.startswith("finally"))
                moved_on = later is None or (is_next and (later.lineno or 0) > at)
                result = moved_on and supplied(longer, depth - 1)
                if result:
                    return result
    return None


def promise(text):
    if parses(text):
        return "parses"
    return "unfinished" if supplied(text.replace("\r\n", "\n")) else "broken"


def passes(program, seconds=3):
    """Whether a program runs to its end, in a folder of its own and under limits of processor time and memory."""
    limits = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)); "
        f"resource.setrlimit(resource.RLIMIT_CPU, ({seconds}, {seconds})); "
        "exec(open('program.py', encoding='utf-8').read(), {'__name__': 'program'})"
    )
    with tempfile.TemporaryDirectory() as folder:
        pathlib.Path(folder, "program.py").write_text(program, encoding="utf-8")
        try:
            run = subprocess.run([sys.executable, "-IS", "-c", limits], cwd=folder, input=b"", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=30 * seconds)
        except subprocess.TimeoutExpired:
            return False
    return run.returncode == 0


def passes_slowly(program):
    return passes(program, 20)


def source(path):
    """A file's text, or None if it is not valid Python."""
    try:
        with tokenize.open(path) as file:
            text = file.read()
    except (SyntaxError, UnicodeError):
        return None
    return text if parses(text) else None


def functions(text):
    """The module's top-level functions, each as its text."""
    lines = text.split("\n")
    found = [node for node in ast.parse(text).body if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))]
    return ["\n".join(lines[node.lineno - 1 : node.end_lineno]) + "\n" for node in found]


def definitions(text):
    """Every function: its name, its first and last line, the last line of its docstring or 0, and its size."""
    found = [node for node in ast.walk(ast.parse(text)) if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))]
    documented = lambda node: node.body[0].end_lineno if ast.get_docstring(node) else 0
    size = lambda node: sum(isinstance(inner, ast.stmt) for inner in ast.walk(node))
    return [(node.name, node.lineno, node.end_lineno, documented(node), size(node)) for node in found]


def tokens(text):
    """Each token as its kind, its start and its end, in UTF-16 units."""
    lines = io.StringIO(text).readlines() + ["", ""]
    units = lambda part: len(part.encode("utf-16-le", "surrogatepass")) // 2
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + units(line))
    offset = lambda row, column: starts[row - 1] + units(lines[row - 1][:column])
    found = tokenize.generate_tokens(io.StringIO(text).readline)
    return [(tokenize.tok_name[token.type], offset(*token.start), offset(*token.end)) for token in found]


def statements(text):
    """The first and last line, from 1, of each statement that starts its line, and whether it is a simple one."""
    lines = text.split("\n")
    nodes = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.stmt)]
    first = [node for node in nodes if not lines[node.lineno - 1][: node.col_offset].strip()]
    return sorted((node.lineno, node.end_lineno, not hasattr(node, "body") and not hasattr(node, "cases")) for node in first)


if __name__ == "__main__":
    judge = globals()[sys.argv[1]]
    json.dump([judge(item) for item in json.load(sys.stdin.buffer)], sys.stdout)
