"""Remember the newest of something, up to a total weight."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    def __init__(self, capacity: float) -> None:
        self._room = capacity
        self._capacity = capacity
        self._kept: OrderedDict[Hashable, tuple[T, float]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, name: Hashable) -> T | None:
        kept = self._kept.get(name)
        return kept[0] if kept else None

    def put(self, name: Hashable, value: T, weight: float) -> None:
        if weight > self._capacity:
            return
        with self._lock:
            if name in self._kept:
                self._room += self._kept.pop(name)[1]
            self._kept[name] = value, weight
            self._room -= weight
            while self._room < 0 and self._kept:
                self._room += self._kept.popitem(last=False)[1][1]
