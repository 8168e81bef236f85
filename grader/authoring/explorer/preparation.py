"""Make a program ready to be run on other data, or to have one of its functions called."""

import ast
from collections.abc import Collection

#: The name under which a program finds the case's data.
DATA = "_data_"


def with_data_opened(tree: ast.Module, names: Collection[str]) -> ast.Module:
    """The literal first assigned to each of these names is taken from the case instead."""
    waiting = set(names)
    statements = [it for it in ast.walk(tree) if isinstance(it, ast.Assign | ast.AnnAssign)]

    def opened(target: ast.expr, value: ast.expr) -> ast.expr:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            value.elts = list(map(opened, target.elts, value.elts))
        elif isinstance(target, ast.Name) and target.id in waiting:
            waiting.remove(target.id)
            taken = ast.Subscript(ast.Name(DATA, ast.Load()), ast.Constant(target.id), ast.Load())
            if not isinstance(value, ast.Call):
                return taken
            value.args[0] = taken
        return value

    for it in statements:
        if it.value:
            it.value = opened(it.targets[0] if isinstance(it, ast.Assign) else it.target, it.value)
    return tree


def definitions_of(tree: ast.Module) -> ast.Module:
    """The program without the lines that try its functions out."""
    own = {it.name for it in tree.body if isinstance(it, ast.FunctionDef | ast.ClassDef)}
    left_out = {"input", "open", *own}
    kept: list[ast.stmt] = []
    for statement in tree.body:
        names = [it for it in ast.walk(statement) if isinstance(it, ast.Name)]
        if isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom) or (
            isinstance(statement, ast.Assign | ast.AnnAssign)
            and not any(it.id in left_out for it in names)
        ):
            kept.append(statement)
        else:
            left_out |= {it.id for it in names if isinstance(it.ctx, ast.Store)}
    return ast.Module(kept, [])
