"""`file`: a file must end up as the solution leaves it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from grader.checks.core.failure import Failure
from grader.checks.core.kind import Kind
from grader.checks.core.line_comparison import Difference
from grader.checks.core.quoting import code, contrasted, value, where_they_part
from grader.checks.core.showing import cut, show
from grader.checks.core.trial import Expected, Judging, Trial
from grader.checks.core.values import incomparable, rounded
from grader.checks.file.comparison import first_differing_line, same_file
from grader.sandbox.observation import RunResult, decode
from grader.sandbox.plan import Capture
from grader.source import is_inside_folder
from grader.text import Text, say

if TYPE_CHECKING:
    from grader.checks.core.evidence import Evidence
    from grader.exercise.model import Check


class File(Kind, frozen=True):
    file: str | tuple[str, ...] | None = None

    rank = 50

    @classmethod
    def descriptions(cls) -> dict[str, Text]:
        return {"file": say("A file that must end up as the solution leaves it.")}

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.file,) if isinstance(self.file, str) else self.file or ()

    @property
    def question(self) -> File:
        return self

    def faults(self, check: Check) -> Iterator[tuple[str, Text]]:
        if not self.paths or not all(map(is_inside_folder, self.paths)):
            yield "file", say("`file` must name a file inside the program's folder.")

    def captures(self) -> tuple[Capture, ...]:
        return tuple(Capture("file", path) for path in self.paths)

    def unusable(self, examples: Sequence[Expected]) -> tuple[str, Text] | None:
        causes = (incomparable(contents(it.run, path)) for it in examples for path in self.paths)
        return next((("file", cause) for cause in causes if cause), None)

    def generalised(self, expected: Expected) -> File:
        return self

    def wanted(self, expected: Expected, *, reveal: bool) -> str:
        return cut("\n".join(expected.solution_lines))

    def failure(self, trial: Trial, judging: Judging) -> Failure | None:
        for path in self.paths:
            expected, actual = contents(trial.expected.run, path), contents(trial.run, path)
            if not same_file(path, trial.check, expected, actual):
                return WrongFile(trial, path, expected, actual)
        return None


def contents(run: RunResult, path: str) -> Any:
    """Text, a list of pickled values, bytes, or None for no file."""
    return decode(run.captured.get(Capture("file", path).key))


class WrongFile(Failure, frozen=True, eq=False):
    path: str
    expected: Any
    actual: Any

    name = "file"
    symptoms = ("grader.checks.file.symptoms",)

    def sides(self, *, reveal: bool) -> tuple[str | None, str | None]:
        return _shown(self.expected), _shown(self.actual)

    def given_answer(self) -> object:
        return rounded(self.actual, self.trial.check.tolerance)

    def line(self, evidence: Evidence) -> None:
        return None

    def is_cut_short(self) -> bool:
        return not self.actual

    def _differing_line(self) -> Difference | None:
        return first_differing_line(self.path, self.trial.check, self.expected, self.actual)

    def outcome(self, evidence: Evidence) -> Text:
        name, expected, actual = code(self.path), self.expected, self.actual
        if actual is None:
            return say(
                "Your program should leave a file named `{file}`, but there is none.", file=name
            )
        if expected is None:
            return say("The file `{file}` should not be there when your program ends.", file=name)
        if difference := self._differing_line():
            return _wrong_line(name, difference)
        # A pickle file is read as the list of the values in it, and mostly there is just one.
        if all(isinstance(it, list) and len(it) == 1 for it in (expected, actual)):
            expected, actual = expected[0], actual[0]
        return say(
            "`{file}` holds `{actual}`, but should hold `{expected}`.",
            file=name,
            actual=value(actual),
            expected=value(expected),
        )

    def pointer(self) -> list[Text]:
        it = self._differing_line()
        return where_they_part(it.expected, it.actual) if it and it.expected and it.actual else []


def _shown(contents: object) -> str | None:
    if isinstance(contents, str):
        return cut(contents)
    return None if contents is None else show(contents)


def _wrong_line(name: str, difference: Difference) -> Text:
    wanted, got = (
        it or "⏎" for it in contrasted(difference.expected or "", difference.actual or "")
    )
    if difference.actual is None:
        return say("The line `{expected}` is missing from `{file}`.", file=name, expected=wanted)
    if difference.expected is None:
        return say("`{file}` has a line too many: `{actual}`.", file=name, actual=got)
    return say(
        "`{file}` has the line `{actual}` where `{expected}` should be.",
        file=name,
        actual=got,
        expected=wanted,
    )


KIND = File
