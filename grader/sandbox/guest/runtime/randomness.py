"""One source of randomness: all that a program can draw follows from the plan's seed."""

from __future__ import annotations

import os
import sys
from os import urandom

from grader.sandbox.guest.runtime import loaded_dice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

#: Keeps the stream that stands in for the system's apart from the `random` module's own.
_SYSTEM_STREAM = 1 << 64


class _Places:
    """An iterator that can start again, so that a program's own draws use up none of a call's."""

    def __init__(self, places: tuple[float, ...]) -> None:
        self.places = places
        self.rewind()

    def rewind(self) -> None:
        self.rest = iter(self.places)

    def __iter__(self) -> _Places:
        return self

    def __next__(self) -> float:
        return next(self.rest)


class Randomness:
    """`secrets`, `uuid4` and NumPy's `default_rng` all draw from `os.urandom` in the end."""

    def __init__(self) -> None:
        self.has_random = False
        self.dice: loaded_dice.loaded | None = None
        self.begin_run(0, ())
        os.urandom = self.urandom

    def begin_run(self, seed: int, chance: tuple[float, ...]) -> None:
        self.seed = seed
        #: The modules that have been seeded in this run.
        self.seeded: list[str] = []
        self.system: Any = None
        self.has_own_seed = False
        if self.dice is not None:
            self.dice.__exit__()
        self.places = _Places(chance) if chance else None
        self.dice = loaded_dice.loaded(self.places).__enter__() if self.places else None

    def urandom(self, size: int, /) -> bytes:
        if self.system is None:
            import random

            self.system = random.Random(self.seed + _SYSTEM_STREAM)
        return self.system.randbytes(size)  # type: ignore[no-any-return]

    def seed_modules(self) -> None:
        """Call this after any import. Seeding is slow, so only a run that imports pays for it."""
        if "random" not in self.seeded and hasattr(sys.modules.get("random"), "SystemRandom"):
            if not self.has_random:
                self._adopt(sys.modules["random"])
            self.seeded.append("random")
            self.seed_shared(self.seed)
        if "numpy.random" not in self.seeded and "numpy.random" in sys.modules:
            self.seeded.append("numpy.random")
            sys.modules["numpy.random"].seed(self.seed)

    def _adopt(self, random: Any) -> None:
        """With no seed given, `random` would ask the system from C."""
        self.has_random = True
        self.seed_shared, seed_any = random.seed, random.Random.seed

        def seed(generator: Any, a: Any = None, version: int = 2) -> None:
            seed_any(generator, self.urandom(16) if a is None else a, version)

        random.Random.seed, random.seed = seed, self.reseed
        vars(random).update(
            {it: self.urandom for it in vars(random) if vars(random)[it] is urandom}
        )

    def reseed(self, a: Any = None, version: int = 2) -> None:
        """A bare `random.seed()` changes nothing, so the solution's dice stay the attempt's."""
        if a is not None or self.has_own_seed:
            self.seed_shared(self.urandom(16) if a is None else a, version)
        self.has_own_seed = a is not None
