"""A report as the list of tests that pytest, JUnit and Gradescope expect."""

from typing import Literal

from msgspec import Struct

from grader.exchange.results import verdict_named
from grader.exchange.summary import todo_of
from grader.exercise.model import Exercise
from grader.rendering import render
from grader.report import CheckResult, Report
from grader.text import say


class Case(Struct, frozen=True):
    name: str
    status: Literal["passed", "failed", "undecided"]
    #: If it failed, the hint and the failing example.
    message: str = ""
    hidden: bool = False
    points: float = 0


def names_of(exercise: Exercise) -> list[str]:
    """Each check's name. Tools track a test by its name, so it is the same in every language."""
    return [
        f"todo-{it.todo}-" * (it.todo is not None) + f"check-{int(it.place[-1]) + 1}"
        for it in exercise.all_checks()
    ]


def cases_of(exercise: Exercise, report: Report, source: str, lang: str) -> list[Case]:
    """One for each check, and one more if only a crash kept the attempt from passing."""

    def failure(check: CheckResult | None) -> str:
        hint = report.hints[0]
        todo = todo_of(report, hint)
        elsewhere = check is not None and todo is not None and check.todo != todo
        before = say("First finish TODO {n}.", n=todo) if elsewhere else None
        return render(
            "case.txt", lang, hint=hint, before=before, check=check, source=source
        ).strip()

    def case_of(name: str, check: CheckResult) -> Case:
        if check.status == "passed":
            return Case(name, "passed", "", check.hidden, check.points)
        if check.status == "undecided":
            message = " / ".join(verdict_named("undecided").shown(lang))
            return Case(name, "undecided", message, check.hidden, check.points)
        return Case(name, "failed", failure(check), check.hidden, check.points)

    cases = [case_of(*it) for it in zip(names_of(exercise), report.checks, strict=True)]
    if not (report.passed or report.undecided) and all(it.status != "failed" for it in cases):
        cases.append(Case("runs-to-the-end", "failed", failure(None)))
    return cases
