"""Everything that is known about a judged attempt."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct

from grader.judge.key import Key
from grader.judge.results import crash_of
from grader.judge.verdicts import Program, Verdict, judge
from grader.sandbox.execution import observe
from grader.sandbox.observation import Observation, Stop

T = TypeVar("T")
_REMEMBERED_BEHAVIOURS = 64


class Attempt(Struct, frozen=True, dict=True, eq=False):
    key: Key
    program: Program
    observation: Observation
    verdicts: tuple[Verdict, ...]
    #: What stopped the program. If `crash_is_secret`, nothing of it may be shown.
    crash: Stop | None
    crash_is_secret: bool

    @classmethod
    def of(cls, key: Key, source: str) -> "Attempt":
        """Run and judge a program."""
        return cls.judged(key, source, observe(source, key.plan))

    @classmethod
    def judged(cls, key: Key, source: str, observation: Observation) -> "Attempt":
        program = Program(source)
        verdicts = judge(key, program, observation)
        return cls(key, program, observation, verdicts, *crash_of(key, observation))

    def shared(self, name: object, work_out: Callable[[], T]) -> T:
        """Something that follows from the results alone, so attempts with the same share it."""
        if name not in self._shared:
            self._shared[name] = work_out()
        found: T = self._shared[name]
        return found

    @cached_property
    def _shared(self) -> dict[object, Any]:
        # The judge gives the very same verdicts to attempts that did the very same.
        known: dict[object, dict[object, Any]] = self.key.memo.setdefault(Attempt, {})
        if (shared := known.get(self.verdicts)) is not None:
            return shared
        if not self.observation.may_recur(range(len(self.observation.runs))):
            return {}
        if len(known) >= _REMEMBERED_BEHAVIOURS:
            known.clear()
        return known.setdefault(self.verdicts, {})

    @property
    def passed(self) -> bool:
        return self.crash is None and all(it.status == "passed" for it in self.verdicts)

    @cached_property
    def focus(self) -> int | None:
        """The position of the check to talk about: in the earliest TODO, visible if possible."""
        unmet = [n for n, verdict in enumerate(self.verdicts) if verdict.status != "passed"]
        if not unmet:
            return None
        todo = self.verdicts[unmet[0]].keyed.todo
        same_todo = [n for n in unmet if self.verdicts[n].keyed.todo == todo]
        return min(same_todo, key=lambda n: self.verdicts[n].keyed.check.hidden)

    @property
    def todo(self) -> int | None:
        """The number of the TODO to talk about. None is the whole program."""
        return None if self.focus is None else self.verdicts[self.focus].keyed.todo
