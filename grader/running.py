"""Run a program for its own sake, with no checks."""

import os
import re
import time
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from grader.checks.chart.model import IMAGES, images_of
from grader.checks.drawing.model import DRAWING, SAMPLE, canvas_of, first_marks
from grader.checks.drawing.svg import picture
from grader.code_languages import DATABASE_PACKAGE, PYTHON, CodeLanguage
from grader.exercise.model import Exercise, RaisedLimits
from grader.feedback.errors import explain_stop
from grader.judge.limits import raised_limits
from grader.judge.planning import bare_plan
from grader.report import Drawing, Hint, Image
from grader.sandbox.execution import Terminal, default_sandbox
from grader.sandbox.observation import RunResult, Stop
from grader.sandbox.plan import Limits, Plan, Run
from grader.sandbox.walls.selection import ML_PACKAGES

_DATABASE_DRIVERS = {"mysql", "pymysql", "sqlite3", "sql_client"}


class Ran(Struct, frozen=True):
    result: RunResult
    #: What stopped the program or kept it from starting, and the explanation.
    stop: Stop | None
    hint: Hint | None

    def pictures(self) -> list[Image | Drawing]:
        """Its charts, and what its turtle drew."""
        canvas = canvas_of(self.result)
        if self.stop and self.stop.type in ("PictureLimit", "StepLimit"):
            canvas = replace(canvas, marks=first_marks(canvas.marks, SAMPLE))
        return [
            *images_of(self.result),
            *([picture(canvas, animated=True)] if canvas.marks else []),
        ]


def plan_for(
    source: str,
    exercise: Exercise | None,
    input: tuple[str, ...] = (),
    *,
    waits: tuple[float, ...] = (),
    after_input: Literal["limit", "wait", "end"] = "limit",
    seed: int | None = None,
    started: float | None = None,
    utc_offset: int | None = None,
) -> Plan:
    """One run: with the exercise's files and limits, or with the packages that it imports.

    It has a new seed and starts now, unless it is to replay an earlier run.
    """
    plan = bare_plan(exercise) if exercise else Plan((), packages=_packages_imported(source))
    is_slow = plan.packages or "turtle" in source
    raised = exercise.limits if exercise else RaisedLimits(seconds=10 if is_slow else 0)
    limits = raised_limits(Limits(), raised)
    run = Run(input=input, waits=waits, after_input=after_input, forgiving=False, limits=limits)
    captures = [IMAGES] * ("matplotlib" in plan.packages) + [DRAWING] * ("turtle" in source)
    return replace(
        plan,
        runs=(replace(run, captures=tuple(captures)),),
        seed=int.from_bytes(os.urandom(4)) if seed is None else seed,
        started=time.time() if started is None else started,
        utc_offset=plan.utc_offset if utc_offset is None else utc_offset,
    )


def run(
    source: str, plan: Plan, terminal: Terminal | None = None, code: CodeLanguage = PYTHON
) -> Ran:
    """Run decoded source. Without a `terminal`, running out of input stops it with `InputLimit`."""
    observation = default_sandbox().run(code.to_run(source), plan, terminal)
    result = observation.runs[0] if observation.runs else RunResult()
    stop = observation.refusal or result.stop
    if stop and not code.is_python:
        from grader.checks.sql import running  # Other programs need none of its libraries.

        return Ran(result, *running.explain_stop(source, stop, plan.files))
    return Ran(result, stop, explain_stop(source, stop) if stop else None)


def _packages_imported(source: str) -> tuple[str, ...]:
    imports = re.findall(r"(?:^|[;:])[ \t]*(?:from +(\w+)|import +([^#\n]*))", source, re.MULTILINE)
    named = {word for found in imports for word in re.findall(r"\w+", " ".join(found))}
    if "pylab" in named or ("pandas" in named and re.search(r"\.(plot|hist)\b", source)):
        named.add("matplotlib")
    if "matplotlib" in named:
        named.add("numpy")
    database = [DATABASE_PACKAGE] if named & _DATABASE_DRIVERS else []
    return (*sorted(named & ML_PACKAGES.keys()), *database)
