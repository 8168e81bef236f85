"""Find the kinds of check."""

from importlib import import_module
from pkgutil import iter_modules

from grader import checks
from grader.checks.core.kind import Kind

_MODULES = (it.name for it in iter_modules(checks.__path__) if it.name != "core")

KINDS: tuple[type[Kind], ...] = tuple(
    sorted(
        (import_module(f"{checks.__name__}.{name}").KIND for name in _MODULES),
        key=lambda kind: kind.rank,
    )
)
