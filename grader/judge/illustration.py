"""Add pictures to a report. They are slow to make, so only a person's report gets them."""

from msgspec.structs import replace

from grader.judge.attempt import Attempt
from grader.report import Report
from grader.sandbox.observation import RunResult
from grader.sandbox.plan import Capture


def illustrated(report: Report, attempt: Attempt) -> Report:
    """The report with pictures of the example that its hints are about."""
    position = attempt.focus
    if position is None or report.checks[position].hidden:
        return report
    if (failure := attempt.verdicts[position].failure) is None:
        return report
    key, example = attempt.key, failure.trial.expected.example

    def rerun(capture: Capture) -> tuple[RunResult, RunResult]:
        run = replace(key.plan.runs[example.run], draws=(example.draw,), captures=(capture,))
        sources = [key.exercise.solution, attempt.program.source]
        solved, tried = attempt.sandbox.run_all(sources, replace(key.plan, runs=(run,)))
        return solved.runs[0], tried.runs[0]

    expected, actual = failure.pictures(rerun)
    checks = list(report.checks)
    checks[position] = replace(checks[position], expected_artifact=expected, actual_artifact=actual)
    return replace(report, checks=tuple(checks))
