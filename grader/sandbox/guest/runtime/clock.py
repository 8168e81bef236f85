"""The one clock that a program sees, behind every function of `time` and `datetime`.

It starts each run at the plan's moment. Sleeping, waiting for input, taking steps and reading it
all move it on, by amounts that are the same on every computer. Only a live run has the real time.
"""

from __future__ import annotations

import gc
import sys
import time
from time import asctime, gmtime, localtime, mktime, monotonic_ns, strftime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from grader.sandbox.guest.protocol.records import Job
    from grader.sandbox.guest.runtime.meter import Meter

_SECOND = 10**9
#: Nanoseconds. A loop that does nothing but wait for the clock must get there within its limits.
_READING = 10_000
#: Steps count only by the thousand, so that short programs all see the same times.
_THOUSAND_STEPS = 50_000
#: What `monotonic` and `perf_counter` show at the start.
_UPTIME = 1000 * _SECOND


class Clock:
    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.has_datetime = False
        counters = {
            "time": self.now,
            "monotonic": self.uptime,
            "perf_counter": self.uptime,
            "process_time": self.worked,
            "thread_time": self.worked,
        }
        for name, counter in counters.items():
            vars(time)[name] = _Seconds(counter).read
            vars(time)[f"{name}_ns"] = counter
        for name in "gmtime", "localtime", "mktime", "asctime", "ctime", "strftime":
            vars(time)[name] = getattr(self, name)

    def take_job(self, job: Job) -> None:
        self.started, self.utc_offset = int(job.started * _SECOND), job.utc_offset
        self.live_since = monotonic_ns() if job.live and not job.task else None
        if time.timezone != -job.utc_offset:
            time.timezone = time.altzone = -job.utc_offset

    def begin_run(self) -> None:
        self.readings = self.waited = 0
        self.steps_before = self.meter.total_steps

    def wait(self, seconds: float) -> None:
        self.waited += round(seconds * _SECOND)

    def worked(self) -> int:
        self.readings += 1
        thousands = (self.meter.total_steps - self.steps_before) // 1000
        return self.readings * _READING + thousands * _THOUSAND_STEPS

    def elapsed(self) -> int:
        if self.live_since is not None:
            return monotonic_ns() - self.live_since
        return self.worked() + self.waited

    def now(self) -> int:
        return self.started + self.elapsed()

    def uptime(self) -> int:
        return _UPTIME + self.elapsed()

    def gmtime(self, seconds: Any = None, /) -> time.struct_time:
        return gmtime(self.now() // _SECOND if seconds is None else seconds)

    def localtime(self, seconds: Any = None, /) -> time.struct_time:
        seconds = self.now() // _SECOND if seconds is None else seconds
        gmtime(seconds)  # Raises Python's own error.
        hours, minutes = divmod(abs(self.utc_offset) // 60, 60)
        zone = f"{'-' if self.utc_offset < 0 else '+'}{hours:02}{minutes:02}"
        return time.struct_time((*gmtime(seconds + self.utc_offset), zone, self.utc_offset))

    def mktime(self, moment: Any, /) -> float:
        here = mktime(moment)
        return here + localtime(here).tm_gmtoff - self.utc_offset

    def asctime(self, *moment: Any) -> str:
        return asctime(*moment or [self.localtime()])

    def ctime(self, seconds: Any = None, /) -> str:
        return asctime(self.localtime(seconds))

    def strftime(self, format: str, /, *moment: Any) -> str:
        return strftime(format, *moment or [self.localtime()])

    def adopt_datetime(self) -> None:
        """Call this after any import. `datetime` asks the system for the time, and not `time`."""
        if not self.has_datetime and hasattr(module := sys.modules.get("datetime"), "timezone"):
            self.has_datetime = True
            _replace_methods(self, module)


class _Seconds:
    """A method, like a built-in, takes no `self` in a program's class and no new attributes."""

    def __init__(self, nanoseconds: Any) -> None:
        self.nanoseconds = nanoseconds

    def read(self) -> float:
        return self.nanoseconds() / _SECOND  # type: ignore[no-any-return]


def _replace_methods(clock: Clock, module: Any) -> None:
    """Change the real classes. A subclass would show in `repr`, `isinstance` and pickles."""
    # Their attributes cannot be set, but the dictionary behind each read-only view can be reached.
    date, datetime = (gc.get_referents(vars(it))[0] for it in (module.date, module.datetime))
    real = dict(datetime)

    def zone() -> Any:
        return module.timezone(module.timedelta(seconds=clock.utc_offset))

    def aware(moment: Any) -> Any:
        return moment if moment.tzinfo is not None else moment.replace(tzinfo=zone())

    def fromtimestamp(cls: Any, timestamp: Any, tz: Any = None) -> Any:
        moment = real["fromtimestamp"](cls, timestamp, tz or zone())
        return moment if tz else moment.replace(tzinfo=None)

    def now(cls: Any, tz: Any = None) -> Any:
        return fromtimestamp(cls, clock.now() / _SECOND, tz)

    date.update(
        today=classmethod(lambda cls: cls.fromtimestamp(clock.now() / _SECOND)),
        fromtimestamp=classmethod(lambda cls, timestamp: cls(*clock.localtime(timestamp)[:3])),
    )
    datetime.update(
        now=classmethod(now),
        utcnow=classmethod(lambda cls: now(cls, module.timezone.utc).replace(tzinfo=None)),
        fromtimestamp=classmethod(fromtimestamp),
        timestamp=lambda self: real["timestamp"](aware(self)),
        astimezone=lambda self, tz=None: real["astimezone"](aware(self), tz or zone()),
    )
    # Python may remember the old methods, if a package has looked them up.
    if sys.version_info >= (3, 13):
        sys._clear_internal_caches()
    else:
        sys._clear_type_cache()
