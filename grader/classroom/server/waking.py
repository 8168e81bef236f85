"""Wake the thread that went to sleep last."""

import threading


class NewestFirst(threading.Condition):
    """Its stack, its database connection and its sandbox are still in the processor's caches.

    Threads that only a rush needs then stay asleep, and take no memory for what they never open.
    """

    def notify(self, n: int = 1) -> None:
        vars(self)["_waiters"].rotate(n)
        super().notify(n)
