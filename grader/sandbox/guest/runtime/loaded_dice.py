"""Load the dice: each random draw takes a given place between its lowest and highest result.

With a seed, `randint(1, 6)` and `int(random() * 6) + 1` roll different faces. Loaded, they roll the
same one, so two right programs can be compared, and a die that lacks a face can be made to show it.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any


class loaded:
    """A context manager, written out because the fork server does not carry `contextlib`.

    Each place is from 0 up to 1. When they run out, the seeded numbers take over.
    """

    def __init__(self, places: Iterator[float]) -> None:
        import random

        self.module = vars(random)
        self.functions = _functions(places, dict(self.module))

    def __enter__(self) -> loaded:
        self.real = {name: self.module[name] for name in self.functions}
        self.module.update(self.functions)
        return self

    def __exit__(self, *error: object) -> None:
        self.module.update(self.real)


def _functions(places: Iterator[float], real: dict[str, Any]) -> dict[str, Any]:
    def place() -> float:
        return next(places, real["random"]())

    def randrange(*arguments: Any, **options: Any) -> Any:
        unloaded = real["randrange"](*arguments, **options)  # Raises Python's own errors.
        if options or any(type(it) is not int for it in arguments):
            return unloaded
        faces = range(*arguments)
        return faces[int(place() * -((faces.start - faces.stop) // faces.step))]

    def choice(seq: Sequence[Any]) -> Any:
        real["choice"](seq)
        if isinstance(seq, list | tuple) and {type(it) for it in seq} in ({str}, {int}):
            # The order in which a program lists the faces is its own affair.
            seq = sorted(seq, key=lambda it: it.casefold() if isinstance(it, str) else it)
        return seq[int(place() * len(seq))]

    return {
        "random": place,
        "uniform": lambda a, b: a + (b - a) * place(),
        "randrange": randrange,
        "randint": lambda a, b: randrange(a, b + 1),
        "choice": choice,
    }
