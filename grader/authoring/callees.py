"""The functions of a solution that a check can call on their own."""

import ast
from collections.abc import Iterator, Mapping

from msgspec import Struct

from grader.authoring import program_parts
from grader.code_search import is_call

_CHANGING = (".append", ".pop", ".extend", ".insert", ".remove", ".update", ".clear")
#: The object that a method is called on, in a check.
OBJECT = "it"


class Callee(Struct, frozen=True):
    #: `push`, or `Stack.push` for a method.
    name: str
    parameters: tuple[str, ...]
    first_line: int
    last_line: int
    annotations: dict[str, str]
    #: How many of the last parameters have a default.
    defaults: int = 0
    #: The program's lists and dictionaries that it shares with other functions.
    shared: tuple[str, ...] = ()
    #: For a method, the parameters of its class.
    makers: tuple[str, ...] = ()
    #: Only other functions call it.
    is_helper: bool = False
    #: The program itself calls it.
    is_called: bool = False

    @property
    def owner(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def drawn(self) -> list[str]:
        """The names that a case gives a value."""
        return [*(f"new_{it}" for it in self.makers), *self.shared, *self.parameters]

    def setup(self, values: Mapping[str, str]) -> list[str]:
        """What must run before the call. A name that `values` lacks stands for itself."""
        lines = [f"{it} = {values.get(it, it)}" for it in self.shared]
        if self.owner and not self.name.endswith(".__init__"):
            arguments = (values.get(f"new_{it}", f"new_{it}") for it in self.makers)
            lines.append(f"{OBJECT} = {self.owner}({', '.join(arguments)})")
        return lines

    def call(self, values: Mapping[str, str]) -> str:
        name = self.name.removesuffix(".__init__").replace(f"{self.owner}.", f"{OBJECT}.", 1)
        return f"{name}({', '.join(values.get(it, it) for it in self.parameters)})"


def callees(tree: ast.Module) -> list[Callee]:
    """Left out are those that only make sense inside the program: in a menu, or asking."""
    functions = program_parts.functions(tree)
    main = list(program_parts.main_statements(tree))
    main = [it for it in main if not isinstance(it, ast.FunctionDef | ast.ClassDef)]
    menus = [
        it
        for it in ast.walk(tree)
        if isinstance(it, ast.While) and program_parts.mentions_call(it, "input")
    ]
    asking = ["input"]
    for _ in functions:
        asking = [
            "input",
            *(it.name for it in functions if program_parts.mentions_call(it, *asking)),
        ]
    found = []
    for function in functions:
        name = function.name
        if name in asking or function.args.vararg or _called_in(menus, name):
            continue
        by_main, shared = _called_in(main, name), _shared(function, tree)
        is_called = by_main or _called_in([it for it in functions if it is not function], name)
        gives = any(isinstance(it, ast.Return) and it.value for it in ast.walk(function))
        reads = gives and program_parts.mentions_call(function, "open", ".read_csv")
        rolls = gives and "random" in ast.unparse(tree)
        # Shared counters must stay in step with their lists, which only the program sees to.
        is_bound = program_parts.mentions_call(tree, "input") or "global " in ast.unparse(tree)
        if is_called and (is_bound if shared else not (function.args.args or reads or rolls)):
            continue
        found.append(_callee(function, "", shared, (), is_called and not by_main, is_called))
    return [*found, *_methods(tree)]


def _called_in(nodes: list[ast.stmt] | list[ast.While] | list[ast.FunctionDef], name: str) -> bool:
    return any(program_parts.mentions_call(it, name) for it in nodes)


def _shared(function: ast.FunctionDef, tree: ast.Module) -> tuple[str, ...]:
    """The program's variables that it uses, and that some function changes."""
    at_top = program_parts.times_bound(ast.Module(list(program_parts.top_level(tree)), []))
    changed = set()
    for inner in program_parts.functions(tree):
        own = {it.arg for it in inner.args.args}
        for node in ast.walk(inner):
            match node:
                case ast.Global(names):
                    changed.update(names)
                case ast.Subscript(ast.Name(name), _, ast.Store() | ast.Del()) if name not in own:
                    changed.add(name)
                case ast.Call(ast.Attribute(ast.Name(name))) if is_call(node, *_CHANGING):
                    changed.update({name} - own - program_parts.times_bound(inner).keys())
    used = {it.id for it in ast.walk(function) if isinstance(it, ast.Name)}
    return tuple(sorted((used & changed & at_top.keys()) - {it.arg for it in function.args.args}))


def _methods(tree: ast.Module) -> Iterator[Callee]:
    for owner in (it for it in tree.body if isinstance(it, ast.ClassDef)):
        methods = {it.name: it for it in owner.body if isinstance(it, ast.FunctionDef)}
        maker = methods.get("__init__")
        makers = tuple(it.arg for it in maker.args.args[1:]) if maker else ()
        for method in methods.values():
            if not program_parts.mentions_call(method, "input"):
                yield _callee(method, owner.name, (), () if method is maker else makers)


def _callee(
    function: ast.FunctionDef,
    owner: str,
    shared: tuple[str, ...],
    makers: tuple[str, ...],
    is_helper: bool = False,
    is_called: bool = False,
) -> Callee:
    parameters = function.args.args[bool(owner) :]
    return Callee(
        name=f"{owner}.{function.name}".lstrip("."),
        parameters=tuple(it.arg for it in parameters),
        first_line=function.lineno,
        last_line=function.end_lineno or 0,
        annotations={it.arg: ast.unparse(it.annotation) for it in parameters if it.annotation},
        defaults=len(function.args.defaults),
        shared=shared,
        makers=makers,
        is_helper=is_helper,
        is_called=is_called,
    )
