"""Put off the modules that our libraries import, but that a check never uses.

They would be a twentieth of its time. `importlib.util.LazyLoader` is of no help here, since a
second `import` of a lazy module loads it.
"""

import sys
from contextlib import suppress
from importlib import import_module

_UNUSED = "ipaddress", "json", "msgspec.inspect", "shutil", "textwrap"


def defer_unused() -> None:
    for name in _UNUSED:
        if name not in sys.modules:
            _defer(name)


def _defer(name: str) -> None:
    """Leave a stand-in, which imports the real module once anything is asked of it."""

    def fetch(attribute: str) -> object:
        if sys.modules.get(name) is stand_in:
            with suppress(KeyError):  # Another thread was first.
                del sys.modules[name]
        return getattr(import_module(name), attribute)

    stand_in = sys.modules[name] = type(sys)(name)
    vars(stand_in)["__getattr__"] = fetch
