"""Lists the names that each function reads and writes, by `ast`, and whose variables they are, by `symtable`.

Reads a JSON list of sources. An entry is "LINE KIND NAME OWNER", where LINE and OWNER are the lines of a function or
class, 0 is the module, and `inner` is a lambda or a comprehension. A source that does not compile gives null.
"""
import ast
import json
import symtable
import sys


def arguments_of(node):
    args = node.args
    return [one for one in (*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg) if one]


def stored_in(node):
    """Without what the lambdas in it store."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    if not isinstance(node, ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from stored_in(child)


def table_of(node, table):
    for child in table.get_children():
        is_scope = str(getattr(child.get_type(), "value", child.get_type())) in ("function", "class")
        if (child.get_name(), child.get_lineno()) == (node.name, node.lineno):
            return child if is_scope else table_of(node, child)
    raise LookupError(node.name)


class Names(ast.NodeVisitor):
    def __init__(self, source):
        # Each scope is a table, or the set of names of a lambda or comprehension.
        self.scopes = [symtable.symtable(source, "<source>", "exec")]
        self.found = []
        self.visit(ast.parse(source))

    def symbol(self, table, name):
        classes = [one.get_name() for one in self.scopes if isinstance(one, symtable.Class)]
        mangled = [f"_{owner.lstrip('_')}{name}" for owner in reversed(classes) if name.startswith("__")]
        return next((table.lookup(one) for one in [*mangled, name] if one in table.get_identifiers()), None)

    def owner(self, name):
        for depth, scope in enumerate(reversed(self.scopes[1:])):
            if isinstance(scope, set):
                if name in scope:
                    return "inner"
            elif (depth == 0 or not isinstance(scope, symtable.Class)) and (symbol := self.symbol(scope, name)):
                if symbol.is_declared_global():
                    return 0
                if symbol.is_local():
                    return scope.get_lineno()
        return 0

    def note(self, kind, name):
        table = next(scope for scope in reversed(self.scopes) if not isinstance(scope, set))
        self.found.append(f"{table.get_lineno()} {kind} {name} {self.owner(name)}")

    def visit_all(self, nodes):
        for node in nodes:
            if node:
                self.visit(node)

    def visit_Name(self, node):
        self.note({ast.Load: "read", ast.Store: "write", ast.Del: "delete"}[type(node.ctx)], node.id)

    def visit_AugAssign(self, node):
        if isinstance(node.target, ast.Name):
            self.note("read", node.target.id)
        self.generic_visit(node)

    def visit_AnnAssign(self, node):
        # A bare annotation is no step.
        if node.value:
            self.generic_visit(node)

    def visit_TypeAlias(self, node):
        self.visit(node.name)

    def visit_alias(self, node):
        if node.name != "*":
            self.note("write", node.asname or node.name.split(".")[0])

    def visit_capture(self, node):
        if name := getattr(node, "name", None) or getattr(node, "rest", None):
            self.note("write", name)
        self.generic_visit(node)

    visit_ExceptHandler = visit_MatchAs = visit_MatchStar = visit_MatchMapping = visit_capture

    def enter(self, scope, arguments, body):
        self.scopes.append(scope)
        for argument in arguments:
            self.note("write", argument.arg)
        self.visit_all(body)
        self.scopes.pop()

    def visit_FunctionDef(self, node):
        self.visit_all([*node.decorator_list, node.args, node.returns])
        self.enter(table_of(node, self.scopes[-1]), arguments_of(node), node.body)
        self.note("write", node.name)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node):
        self.visit_all([*node.decorator_list, *node.bases, *node.keywords])
        self.enter(table_of(node, self.scopes[-1]), [], node.body)
        self.note("write", node.name)

    def visit_Lambda(self, node):
        self.visit(node.args)
        assigned = [one.target.id for one in ast.walk(node.body) if isinstance(one, ast.NamedExpr)]
        self.enter({*(one.arg for one in arguments_of(node)), *assigned}, arguments_of(node), [node.body])

    def visit_comprehension_expression(self, node):
        first, *others = node.generators
        self.visit(first.iter)
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        names = {name for one in node.generators for name in stored_in(one.target)}
        self.enter(names, [], [first.target, *first.ifs, *others, *results])

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_comprehension_expression


def names_in(source):
    try:
        compile(source, "<source>", "exec")
    except (SyntaxError, ValueError):
        return None
    return Names(source).found


if __name__ == "__main__":
    sys.setrecursionlimit(10_000)
    json.dump([names_in(source) for source in json.load(sys.stdin.buffer)], sys.stdout)
