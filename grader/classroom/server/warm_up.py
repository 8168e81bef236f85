"""Do, before the first class comes, what its first Check would otherwise wait for."""

from contextlib import ExitStack, suppress

from django.template.loader import get_template

from grader.classroom.server.health import PROBE
from grader.errors import GraderError
from grader.grading import grade
from grader.sandbox import pool
from grader.sandbox.walls.interface import LaneBrokenError

_TEMPLATES = (
    "base",
    "sign_in",
    "course",
    "lesson",
    "exercise",
    "workspace",
    "entries",
    "parts",
    "result",
    "stopped",
)
#: The rules for each kind of mistake are imported when the first such mistake is met.
_MISTAKES = "x = 41", "x = y", "x = ("
_MAX_LANES = 6


def warm() -> None:
    for name in _TEMPLATES:
        get_template(f"classroom/{name}.html")
    # Whoever needs a sandbox that has failed will be told why.
    with suppress(GraderError, LaneBrokenError), ExitStack() as lanes:
        for source in _MISTAKES:
            grade(PROBE, source)
        for _ in range(min(pool.cores() + pool.SPARE, _MAX_LANES)):
            lanes.enter_context(pool.lane(()))
