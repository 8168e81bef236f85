"""Gradescope: the autograder zip, and the `results.json` that its script writes."""

from typing import Any

from click import unstyle

from grader.errors import GraderError
from grader.exchange.exporters.junit_cases import Case, cases_of
from grader.exchange.exporters.wheels import own_wheel, zipped
from grader.exchange.importers.submissions import Problem
from grader.exchange.results import Result
from grader.exercise.loading import texts_of
from grader.exercise.model import Exercise
from grader.rendering import inert, render
from grader.resources import shipped
from grader.sandbox.walls.selection import ML_PACKAGES
from grader.text import Text


def autograder(exercise: Exercise, lang: str) -> bytes:
    """The zip to upload."""
    wheel, content = own_wheel()
    files = {wheel: content, "language": lang.encode()}
    for script in "setup.sh", "run_autograder":
        # Read as text: Git on Windows may have given it line ends that bash refuses.
        files[script] = (shipped("templates") / "gradescope" / script).read_text("utf-8").encode()
    # Only names that we know are installed: a name in `import` may be a stranger's on the index.
    extras = "wasm,ml" if ML_PACKAGES.keys() & exercise.packages else "wasm"
    files["requirements.txt"] = f"./{wheel}[{extras}]\n".encode()
    parts = {"exercise.toml": exercise.toml.encode()} | texts_of(exercise)
    return zipped(files | {f"exercise/{exercise.id}/{name}": it for name, it in parts.items()})


def unmarked(cause: Text, lang: str) -> dict[str, Any]:
    """Results that give the cause, and no score: a 0 would be taken for the pupil's."""
    return {"output_format": "text", "output": inert("\n".join(cause.shown(lang)))}


def results_of(exercise: Exercise, result: Result, lang: str) -> dict[str, Any]:
    """Every output is declared as plain text, so that none of a pupil's becomes markup."""
    formats = dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text")
    report = result.outcome
    if isinstance(report, Problem):
        if report.kind == "not-graded":
            raise GraderError(report.text)
        return formats | unmarked(report.text, lang) | {"score": 0}
    cases = cases_of(exercise, report, result.program.text, lang)
    marks_a_point = exercise.marks / (sum(case.points for case in cases) or 1)
    verdict = render("verdict.txt", lang, exercise=exercise, report=report)
    results: dict[str, Any] = formats | {"output": unstyle(verdict), "stdout_visibility": "hidden"}
    results["tests"] = [_test(case) for case in cases]
    # Without a total, Gradescope adds up the tests' scores. So an undecided attempt has neither.
    if not report.undecided:
        results["score"] = result.marks(exercise.marks)
        for test, case in zip(results["tests"], cases, strict=True):
            test["max_score"] = round(case.points * marks_a_point, 4)
            test["score"] = test["max_score"] if case.status == "passed" else 0
    return results


def _test(case: Case) -> dict[str, Any]:
    test = {
        "name": case.name,
        "output": case.message,
        "output_format": "text",
        "visibility": "after_published" if case.hidden else "visible",
    }
    return test if case.status == "undecided" else test | {"status": case.status}
