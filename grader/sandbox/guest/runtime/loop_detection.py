"""Prove that a `while` loop never ends, by seeing it come back to the very same state.

That holds only if the state is all in view, so the loop may use nothing but plain data and
built-ins that remember nothing. Any other loop is left to the limit on steps.
"""

from __future__ import annotations

import builtins
import marshal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

    #: A loop's first and last line, and every name that it uses.
    Circuit = tuple[int, int, tuple[str, ...]]

#: One step can draw this many times, and must not be mistaken for two.
_LONGEST_STEP = 16
_MAX_DRAWS = 1500
_MAX_STATES = 12
_MAX_ITEMS = 1000
_BUILTINS = vars(builtins)
_FORGETFUL = {
    name: _BUILTINS[name]
    for name in """abs all any bool chr dict divmod enumerate float int isinstance len list max min
    ord pow print range reversed round sorted str sum tuple type zip""".split()  # noqa: SIM905
}
# No sets: the order in which they give up their items depends on their past.
_SIMPLE = (int, float, bool, type(None))


class Lookout:
    """Follows the steps of one frame, for as long as they stay inside one of these loops."""

    def __init__(self, frame: FrameType, circuits: list[Circuit]) -> None:
        self.frame = frame
        #: For each loop still in question, its states and the draw at which each was seen.
        self.states: dict[Circuit, dict[bytes, int]] = {circuit: {} for circuit in circuits}
        self.draws = 0

    @property
    def is_done(self) -> bool:
        return not self.states or self.draws > _MAX_DRAWS

    def endless_loop(self, frame: FrameType) -> int | None:
        """Note a step taken in this frame. Gives the first line of a loop that cannot end."""
        self.draws += 1
        if frame is not self.frame:
            return None
        line = frame.f_lineno or 0
        for circuit, seen in list(self.states.items()):
            first, last, names = circuit
            if not first <= line <= last or len(seen) >= _MAX_STATES:
                del self.states[circuit]
            elif line == first and self.draws >= max(seen.values(), default=0) + _LONGEST_STEP:
                if (state := _state(frame, names)) is None:
                    del self.states[circuit]
                elif state in seen:
                    return first
                else:
                    seen[state] = self.draws
        return None


def _state(frame: FrameType, names: tuple[str, ...]) -> bytes | None:
    """The variables' values, and which of them are one object. None if that is not everything."""
    values = {}
    scopes = frame.f_locals, frame.f_globals
    for name in names:
        if holders := [scope for scope in scopes if name in scope]:
            values[name] = holders[0][name]
        elif _BUILTINS.get(name) is not _FORGETFUL.get(name):
            return None
    pending, size = list(values.values()), 0
    for value in pending:
        kind = type(value)
        if kind in (list, tuple, dict, str):
            size += len(value) >> 4 if kind is str else len(value)
        elif kind not in _SIMPLE:
            return None
        if size > _MAX_ITEMS:
            return None
        if kind in (list, tuple, dict):
            pending += (*value, *value.values()) if kind is dict else value
    return marshal.dumps(values)
