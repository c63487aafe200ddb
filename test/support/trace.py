"""Runs programs under their tests, and reports the steps taken and the definitions that each read saw.

Reads a JSON list of [source, tests]. A function is known by its first line, its entry is line 0 and its exit -1.
"""
import ast
import contextlib
import dis
import functools
import io
import json
import sys

MAX_EVENTS = 60_000


class Enough(BaseException):
    pass


@functools.cache
def instructions(code):
    return {one.offset: one for one in dis.get_instructions(code)}


@functools.cache
def inlined(code):
    """From 3.12 a comprehension borrows the slots of its function, and these cannot be told from variables."""
    return {one.argval for one in instructions(code).values() if one.opname == "LOAD_FAST_AND_CLEAR"}


def accesses(instruction):
    """Each as LOAD or STORE, and a name. From 3.13 one instruction may make two."""
    if "FAST" not in instruction.opname and "DEREF" not in instruction.opname:
        return []
    names = instruction.argval if isinstance(instruction.argval, tuple) else [instruction.argval]
    return zip([word for word in instruction.opname.split("_") if word in ("LOAD", "STORE")], names)


def passes_exception_on(code, offset):
    """Such code belongs to no statement, and is put down to whichever line came last in the text."""
    names = (one.opname for at, one in instructions(code).items() if at >= offset)
    return next((name for name in names if name not in ("COPY", "POP_EXCEPT")), None) == "RERAISE"


def trace(source, tests):
    withs = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.With)]
    steps, reads, lines, defined = set(), set(), {}, {}
    events = 0

    def owner(frame, name):
        while frame and (name in frame.f_code.co_freevars or name not in defined.get(frame, ())):
            frame = frame.f_back
        return frame

    def access(frame, kind, name):
        code = frame.f_code
        home = owner(frame, name) if name in code.co_freevars else frame
        if not home or name in inlined(code) or home.f_code.co_name[0] == "<":
            return
        if kind == "STORE":
            defined[home][name] = frame.f_lineno
        elif defined[home].get(name) and frame.f_lineno:
            # Closures are loaded to be passed on, too.
            if name not in code.co_cellvars + code.co_freevars or "DEREF" in instructions(code)[frame.f_lasti].opname:
                function = (home if code.co_name[0] == "<" else frame).f_code.co_firstlineno
                reads.add((function, name, defined[home][name], frame.f_lineno))

    def step(frame, line):
        last = lines.get(frame, 0)
        # On leaving a `with`, CPython goes back to its line to call __exit__.
        if any(node.lineno <= line < node.body[0].lineno <= last <= node.end_lineno for node in withs):
            return
        if frame.f_code.co_name[0] != "<":
            steps.add((frame.f_code.co_firstlineno, last, line))
        lines[frame] = line

    def tracer(frame, event, _):
        nonlocal events
        code = frame.f_code
        if code.co_filename != "<source>" or not code.co_flags & 1:
            return None
        frame.f_trace, frame.f_trace_opcodes = tracer, True
        if (events := events + 1) > MAX_EVENTS:
            raise Enough
        if frame not in defined:
            count = code.co_argcount + code.co_kwonlyargcount + bool(code.co_flags & 4) + bool(code.co_flags & 8)
            defined[frame] = dict.fromkeys(code.co_cellvars) | dict.fromkeys(code.co_varnames[:count], code.co_firstlineno)
        instruction = instructions(code).get(frame.f_lasti)
        if event == "line" and frame.f_lineno and not passes_exception_on(code, frame.f_lasti):
            step(frame, frame.f_lineno)
        elif event == "return" and instruction and instruction.opname in ("RETURN_VALUE", "RETURN_CONST"):
            step(frame, -1)
        elif event == "opcode" and instruction:
            for kind, name in accesses(instruction):
                access(frame, kind, name)
        return tracer

    names = {}
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Enough):
        exec(compile(source, "<source>", "exec"), names)
        sys._getframe().f_trace_opcodes = True
        sys.settrace(tracer)
        try:
            exec(tests, names)
        finally:
            sys.settrace(None)
    return {"steps": sorted(steps), "reads": sorted(reads)}


if __name__ == "__main__":
    json.dump([trace(*program) for program in json.load(sys.stdin.buffer)], sys.stdout)
