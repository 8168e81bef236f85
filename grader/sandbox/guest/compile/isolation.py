"""Decide whether a program's runs may share a process.

A fork for each run would cost more than most runs do. So they share one, unless the program uses
something through which one run could change what the next finds.
"""

from __future__ import annotations

import ast
from typing import Any

from grader.sandbox.guest import allowed_modules

#: These change the interpreter or a module, or can be changed, whatever they are reached through.
_LASTING = frozenset(
    """
    EXCLUDED_ATTRIBUTES __builtins__ __del__ __import__ all_feature_names delattr dispatch_table
    environ errorcode exec field_size_limit register register_dialect set_config
    set_eng_float_format set_option set_printoptions setattr seterr unregister_dialect use
    """.split()  # noqa: SIM905
)


def root_of(node: Any) -> str:
    """The `a` of `a.b.c`."""
    while type(node) is ast.Attribute:
        node = node.value
    return node.id if type(node) is ast.Name else ""


class Uses:
    """What a program does with names. The policy notes it while walking the tree."""

    def __init__(self) -> None:
        #: The module that each name stands for, after `import`.
        self.modules: dict[str, str] = {}
        #: A package and a name, for each that `from` takes.
        self.taken: set[tuple[str, str]] = set()
        self.packages: set[str] = set()
        #: Names that are used otherwise than before a dot.
        self.bare_names: set[str] = set()
        #: The name before the dot, if it is a plain one, and the name after it.
        self.attributes: set[tuple[str, str]] = set()
        #: The `a` of `a.b = 1`, and of `a.b[0] = 1` if it is a module.
        self.changed: set[str] = set()

    def note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            package = (getattr(node, "module", None) or alias.name).partition(".")[0]
            self.packages.add(package)
            if type(node) is ast.Import:
                self.modules[alias.asname or package] = package
            else:
                self.taken.add((package, alias.name))

    @property
    def needs_own_process(self) -> bool:
        members = self.taken | {(self.modules.get(it, ""), name) for it, name in self.attributes}
        if not _LASTING.isdisjoint(self.bare_names | {name for _, name in members}):
            return True
        if not self.packages:
            return False
        return bool(
            (self.packages & allowed_modules.ALLOWED) - allowed_modules.STATELESS
            # Under another name, a module or one of its classes could be changed unseen.
            or self.bare_names & self.modules.keys()
            or self.changed - {"self"}
            or not all(_is_stateless(package, name) for package, name in members if package)
        )


def _is_stateless(package: str, name: str) -> bool:
    if package in allowed_modules.STATELESS_PARTS:
        return name in allowed_modules.STATELESS_PARTS[package]
    return not name.startswith("_")
