"""The failures that a check of any kind can have, before there is anything to compare."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from grader.checks.core.failure import Failure, Undecided
from grader.checks.core.quoting import code, value
from grader.checks.core.showing import cut, error_line
from grader.code_search import is_literal
from grader.report import Hint, Wording
from grader.sandbox.observation import Stop, decode
from grader.text import Text, joined, say

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence
    from grader.checks.core.trial import Judging, Trial

_LONGEST_DATA = 200


class Stopped(Failure, frozen=True, eq=False):
    """An exception or a limit came first. None is the program's own `exit()`."""

    cause: Stop | None

    name = "stop"

    @property
    def stop(self) -> Stop | None:
        return self.cause

    def sides(self, *, reveal: bool) -> tuple[str | None, str | None]:
        trial = self.trial
        wanted = trial.check.kinds[0].wanted(trial.expected, reveal=reveal)
        if self.cause is not None and trial.check.value is not None:
            return wanted, error_line(self.cause)
        return wanted, cut("\n".join(trial.lines))

    def given_answer(self) -> object:
        return self.cause and self.cause.type

    def solution_fault(self) -> tuple[str, Text]:
        return "value", say(
            "With the solution, `{call}` stops with {error}",
            call=self.trial.expected.shown_call,
            error=error_line(self.cause or Stop("SystemExit")),
        )

    def outcome(self, evidence: Evidence) -> Text:
        if self.cause is None or not evidence.call:
            return stopped(self.cause or evidence.run.exit or Stop("Crashed")).text
        return say(
            "`{call}` gave no answer: it stopped with `{error}`.",
            call=evidence.call,
            error=code(self.cause.type),
        )

    def hint(self, evidence: Evidence) -> Hint:
        plain, stop = super().hint(evidence), self.cause
        return plain if stop is None else Hint(plain.id, plain.text, stop.line, error_line(stop))


def stopped(stop: Stop) -> Hint:
    text = say("`{error}` stopped the program.", error=code(stop.type))
    return Hint("wrong-stop", text, stop.line, error_line(stop))


class Unmarkable(Undecided, frozen=True, eq=False):
    """The attempt uses something that the grader has not, and may be right all the same."""

    what: str

    def outcome(self, evidence: Evidence) -> Text:
        return say(
            "The grader cannot carry out `{what}`, so your teacher will read this answer. It is "
            "neither a pass nor a mistake. For a verdict now, use what the lessons have taught.",
            what=code(self.what),
        )


class Refused(Failure, frozen=True, eq=False):
    name = "by-teacher"

    def outcome(self, evidence: Evidence) -> Text:
        return say("Your teacher has read this answer, and it does not do what the task asks.")


def beyond_the_grader(trial: Trial, judging: Judging, written: str, what: str) -> Failure | None:
    """Undecided, until the teacher has accepted or refused what is written."""
    text, exercise = " ".join(written.split()), judging.exercise
    if text in exercise.accept:
        return None
    return Refused(trial) if text in exercise.refuse else Unmarkable(trial, Wording(text), what)


class DataLost(Failure, frozen=True, eq=False):
    """A `given` could not do its work, because the line that held the data has changed."""

    variable: str
    #: The line that assigns the variable, if one still does.
    assigned_on: int | None

    name = "given"
    shows_in_a_run = False

    def given_answer(self) -> object:
        return self.variable

    def hint(self, evidence: Evidence) -> Hint:
        """Ask for the line back. This tells nothing of what the check gives."""
        name, line = self.variable, self.assigned_on
        if line is not None and name not in evidence.run.replaced:
            text = say(
                "The checks try other data in `{name}`, but line {line}, which sets it, never ran. "
                "Put that line where the program always reaches it.",
                name=name,
                line=line,
            )
            return Hint("data-line-not-run", text, line)
        if line is None:
            text = say(
                "The checks try other data in `{name}`, but the line that sets it is gone. "
                "Put that line back, with the same name.",
                name=name,
            )
        else:
            text = say(
                "The checks try other data in `{name}`, but line {line} no longer holds the task's "
                "data. Put that line back as it was, and do your work below it.",
                name=name,
                line=line,
            )
        first = next(iter(evidence.solution.writers(name)), None)
        if isinstance(first, ast.Assign | ast.AnnAssign) and is_literal(first.value):
            shown = value(decode(self.trial.expected.run.replaced[name]), _LONGEST_DATA)
            text = joined(text, say("It starts as `{data}`.", data=shown))
        return Hint("data-line-changed" if line else "data-line-gone", text, line)
