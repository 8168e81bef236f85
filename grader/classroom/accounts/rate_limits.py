"""How much one pupil may ask of the server. A whole lab shares an address, so none is counted."""

import threading
import time
from collections import OrderedDict
from collections.abc import Hashable

_BYTES_A_TOKEN = 4096
_LATELY_SECONDS = 30


class RateLimit:
    """A bucket of tokens for each pupil. A request takes one, and more if it is large."""

    def __init__(self, burst: int, each_second: float) -> None:
        self.burst, self.each_second = burst, each_second
        self._full_at: dict[Hashable, float] = {}
        self._lock = threading.Lock()

    def take(self, who: Hashable, size: int = 0) -> bool:
        with self._lock:
            now = time.monotonic()
            cost = (1 + size // _BYTES_A_TOKEN) / self.each_second
            full_at = max(now, self._full_at.get(who, 0)) + cost
            if full_at - now > self.burst / self.each_second:
                return False
            self._full_at[who] = full_at
            return True


class Pace:
    """Shares a rate out among those who have asked lately, by telling each how long to pause."""

    def __init__(self, each_second: float, shortest: float, longest: float) -> None:
        self.each_second, self.shortest, self.longest = each_second, shortest, longest
        self._asked_at: OrderedDict[Hashable, float] = OrderedDict()
        self._lock = threading.Lock()

    def pause_for(self, who: Hashable) -> float:
        with self._lock:
            now = self._asked_at[who] = time.monotonic()
            self._asked_at.move_to_end(who)
            while next(iter(self._asked_at.values())) < now - _LATELY_SECONDS:
                self._asked_at.popitem(last=False)
            return min(max(len(self._asked_at) / self.each_second, self.shortest), self.longest)
