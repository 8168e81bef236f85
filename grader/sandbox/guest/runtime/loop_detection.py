"""Prove that a `while` loop never ends, by seeing it come back to the very same state.

Two things need not come back: a total that steers nothing, and a counter that only the condition
reads, if it has moved away from the end. Nor need a loop that only adds up, once it has
passed the number that it waits to equal.

The proof holds only if the state is all in view, so the loop may use nothing but plain data
and built-ins that remember nothing. Any other loop is left to the limits.
"""

from __future__ import annotations

import builtins
import marshal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import FrameType

    from grader.sandbox.guest.compile.closed_loops import Approach, Counter

    #: A loop's first and last line, and then what `variables_of` and `approach_of` give.
    ClosedLoop = tuple[int, int, tuple[str, ...], tuple[str, ...], Counter | None, Approach | None]

#: Looking costs a unit for each step followed and each item read. It may spend a part of the
#: steps that the program has taken, so that it never slows a right program by much.
_EFFORT_SHARE, _MAX_EFFORT, _STATE_EFFORT = 8, 30_000, 10
_BUILTINS = vars(builtins)
_STATELESS = {
    name: _BUILTINS[name]
    for name in """abs all any bool chr dict divmod enumerate float int isinstance len list max min
    ord pow print range reversed round sorted str sum tuple type zip""".split()  # noqa: SIM905
}
# No sets: the order in which they give up their items depends on their past.
_SIMPLE = (int, float, bool, type(None))
_ADDABLE = (int, float, str, list, tuple)
_UNSET = object()


class RepeatDetector:
    """Follows the steps of one frame, for as long as they stay inside one of these loops."""

    def __init__(self, frames: list[FrameType], loops: Sequence[ClosedLoop], steps: int) -> None:
        self.effort = min(steps // _EFFORT_SHARE, _MAX_EFFORT)
        #: For each loop still in question, the states seen so far and its counter in each.
        self.states: dict[ClosedLoop, dict[bytes, int]] = {}
        for self.frame in frames[:-3:-1]:  # A comprehension may have a frame of its own.
            line = self.frame.f_lineno or 0
            self.states = {it: {} for it in loops if it[0] <= line <= it[1]}
            if self.states:
                break

    @property
    def is_done(self) -> bool:
        return not self.states or self.effort <= 0

    def repeating_loop(self, frame: FrameType) -> int | None:
        """Note a step taken in this frame. Gives the first line of a loop that cannot end."""
        self.effort -= 1
        if not self.states or frame is not self.frame:
            return None
        line = frame.f_lineno or 0
        for loop, seen in list(self.states.items()):
            if not loop[0] <= line <= loop[1]:
                del self.states[loop]
            elif line == loop[0]:
                state, count = self._state(loop[2], loop[3]), self._count(loop[4])
                if state is None or count is None:
                    del self.states[loop]
                elif loop[5] and self._has_overshot(loop[5]):
                    return line
                elif state not in seen:
                    seen[state] = count
                elif _never_arrives(loop[4], count - seen[state], [*seen.values(), count]):
                    return line
                else:
                    del self.states[loop]
        return None

    def _count(self, counter: Counter | None) -> int | None:
        return 0 if counter is None else self._whole_number(counter[0])

    def _whole_number(self, name: str) -> int | None:
        value = self.frame.f_locals.get(name, self.frame.f_globals.get(name))
        return value if type(value) is int else None

    def _has_overshot(self, approach: Approach) -> bool:
        name, direction, end, amounts = approach
        now = self._whole_number(name)
        goal = self._whole_number(end) if isinstance(end, str) else end
        if now is None or goal is None or (now - goal) * direction <= 0:
            return False
        return all(it is not None and it >= 0 for it in map(self._whole_number, amounts))

    def _state(self, read: tuple[str, ...], added_to: tuple[str, ...]) -> bytes | None:
        """The variables' values, and which of them are one object. None if that is not all."""
        self.effort -= _STATE_EFFORT
        local, shared = self.frame.f_locals, self.frame.f_globals
        found = {name: local.get(name, shared.get(name, _UNSET)) for name in (*read, *added_to)}
        unset = [name for name in found if found[name] is _UNSET]
        if any(_BUILTINS.get(name) is not _STATELESS.get(name) for name in unset):
            return None
        values = {name: found[name] for name in read if name not in unset}
        # Whether adding works depends on the type alone, so what a total holds steers nothing.
        totals = [found[name] for name in added_to if name not in unset]
        if any(type(it) not in _ADDABLE for it in totals):
            return None
        growing = [id(it) for it in totals if type(it) is list]
        pending = list(values.values())
        for value in pending:
            kind = type(value)
            if kind in (list, tuple, dict, str):
                self.effort -= len(value) >> 6 if kind is str else len(value)
            elif kind not in _SIMPLE:
                return None
            if self.effort <= 0 or id(value) in growing:
                return None
            if kind in (list, tuple, dict):
                pending += (*value, *value.values()) if kind is dict else value
        return marshal.dumps((values, unset, [type(it).__name__ for it in totals]))


def _never_arrives(counter: Counter | None, moved: int, counts: list[int]) -> bool:
    """The condition was true for these counts, and each time round will move them as much again."""
    if counter is None or not moved:
        return True
    _, direction, end = counter
    return moved * direction > 0 if direction else all((it - end) * moved > 0 for it in counts)
