"""What the pytest plugin collects: an attempt's checks, and an exercise's verification."""

import os
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest
from click import unstyle

from grader.errors import GraderError
from grader.exchange.exporters.junit_cases import Case, cases_of
from grader.exchange.importers.ignored_files import is_ignored
from grader.exchange.importers.programs import (
    Program,
    is_in_other_language,
    is_program,
    read_program,
)
from grader.exercise.loading import load
from grader.exercise.lookup import folders
from grader.exercise.model import Exercise
from grader.grading import grade
from grader.rendering import inert, render
from grader.report import Report
from grader.text import CHOICES


def _language() -> str:
    choice = os.environ.get("GRADER_LANG", "").lower()
    return choice if choice in CHOICES else "both"


def _wording(error: GraderError) -> str:
    return inert("\n".join(error.text.shown(_language())))


class Attempts:
    """The hooks of `--exercise`: every file is an attempt, and nothing is imported."""

    def __init__(self, name: str) -> None:
        try:
            self.exercise = load(name)
        except GraderError as error:
            raise pytest.UsageError(_wording(error)) from None

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, Any, None]:
        outcome = yield  # The others' collectors, which would import the file, are dropped unused.
        found = is_program(file_path.name) and not is_ignored(file_path.name)
        found &= not is_in_other_language(file_path.name, self.exercise.code)
        attempt = AttemptFile.from_parent(parent, path=file_path, exercise=self.exercise)
        outcome.force_result([attempt] if found or parent.session.isinitpath(file_path) else [])

    @pytest.hookimpl(tryfirst=True, optionalhook=True)  # pytest 7 has no such hook.
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Collector:
        return pytest.Dir.from_parent(parent, path=path)  # A package would run its __init__.py.

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        """An undecided check is skipped, but must not let the attempt count as passed."""
        statuses = {it.case.status for it in session.items if isinstance(it, CheckItem)}
        if "undecided" in statuses and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED


class _Item(pytest.Item):
    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, f"{self.path.parent.name}/{self.path.name}: {self.name}"


class CheckItem(_Item):
    def __init__(self, *, case: Case, **node: Any) -> None:
        super().__init__(**node)
        self.case = case

    def runtest(self) -> None:
        if self.case.status == "failed":
            pytest.fail(self.case.message, pytrace=False)
        if self.case.status == "undecided":
            pytest.skip(self.case.message)


class AttemptFile(pytest.File):
    def __init__(self, *, exercise: Exercise, **node: Any) -> None:
        super().__init__(**node)
        self.exercise = exercise

    def collect(self) -> Iterator[CheckItem]:
        try:
            program = read_program(self.path)
            report = program.placed(grade(self.exercise, program.source, locate=True))
        except GraderError as error:
            raise self.CollectError(_wording(error)) from None
        for case in cases_of(self.exercise, report, program.text, _language()):
            yield CheckItem.from_parent(self, name=case.name, case=case)


class VerifyItem(_Item):
    def runtest(self) -> None:
        from grader.authoring.verify.verification import verify_named

        verification = verify_named(self.path.parent)
        findings = unstyle(render("verify.txt", _language(), verification=verification))
        if not verification.passed:
            pytest.fail(findings, pytrace=False)
        self.add_report_section("call", "advice", findings)


class ExerciseFile(pytest.File):
    def collect(self) -> Iterator[VerifyItem]:
        yield VerifyItem.from_parent(self, name="verify")


def grade_sample(
    here: Path,
    exercise: Exercise | str | Path,
    attempt: str | bytes | Path,
    *,
    locate: bool = False,
    fix: bool = False,
) -> Report:
    if not isinstance(exercise, Exercise):
        beside = here / exercise
        exercise = load(exercise if exercise in folders() or not beside.exists() else beside)
    program = read_program(here / attempt) if isinstance(attempt, Path) else Program(attempt)
    return program.placed(grade(exercise, program.source, locate=locate, fix=fix))
