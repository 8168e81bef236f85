"""Prove a lesson: its programs show what it says they show, and what it points to exists."""

from collections.abc import Iterator
from itertools import zip_longest
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from grader.code_languages import CODE_LANGUAGES
from grader.exercise.lookup import folders
from grader.lessons.model import Code, Lesson, Practice, Terms
from grader.sandbox.execution import default_sandbox
from grader.sandbox.observation import RunResult, on_screen
from grader.sandbox.plan import Limits, Plan, Run
from grader.text import Text, say


class Fault(Struct, frozen=True):
    """Something untrue at this line of `Lesson.path`."""

    line: int
    cause: Text


def faults(lesson: Lesson, plan: Plan) -> Iterator[Fault]:
    """`plan` brings the exercise's files and packages, and needs no runs."""
    for code in lesson.code():
        if code.output is not None and (cause := _untrue(code, plan)):
            yield Fault(code.line, cause)
    examples = "\n".join(code.source for code in lesson.code("example"))
    for block in lesson.blocks("line-by-line"):
        for term in block.terms if isinstance(block, Terms) else ():
            if term.code not in examples:
                yield Fault(term.line, say("`{code}` is not in the example.", code=term.code))
    beside = lesson.path.resolve().parent.parent
    for block in lesson.blocks("practice"):
        if not isinstance(block, Practice):
            continue
        for name in block.ids:
            if not (beside / name / "exercise.toml").exists() and name not in folders():
                cause = say("There is no exercise or folder named `{name}`.", name=name)
                yield Fault(block.line, cause)


def _untrue(code: Code, plan: Plan) -> Text | None:
    run = Run(input=code.input, limits=Limits(seconds=10))
    program = CODE_LANGUAGES[code.syntax].to_run(code.source)
    observation = default_sandbox().run(program, replace(plan, runs=(run,)))
    result = observation.runs[0] if observation.runs else RunResult()
    promised, seen = _lines(code.output or ""), _lines(on_screen(result.transcript))
    stop = observation.refusal or result.stop
    # An error's wording changes from one Python to the next, so only its name must agree.
    if stop and (not promised or promised.pop().partition(":")[0] != stop.type):
        error = f"{stop.type}: {stop.message}"
        return say("This example stops with an error that its `output` lacks: {error}", error=error)
    for said, shown in zip_longest(promised, seen):
        if said is None:
            return say("This example also shows `{shown}`, which its `output` lacks.", shown=shown)
        if shown is None:
            return say("This example ends without showing `{said}`.", said=said)
        if said != shown:
            return say(
                "This example shows `{shown}`, but its `output` says `{said}`.",
                shown=shown,
                said=said,
            )
    return None


def _lines(screen: str) -> list[str]:
    return [line.rstrip() for line in normalize("NFC", screen).rstrip().splitlines()]
