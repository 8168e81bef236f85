"""Compare an attempt's outcomes with the solution's, the given rows first."""

from grader.checks.core.failure import Failure
from grader.checks.core.interruptions import beyond_the_grader
from grader.checks.core.trial import Expected, Judging, Trial
from grader.checks.sql import CAPTURE
from grader.checks.sql.failures import TypedIn, Unanswered, WrongOutcome, answer_in, setting_of
from grader.checks.sql.mutants import is_typed_in
from grader.checks.sql.outcomes import Outcome, Refusal, difference, outcomes_in
from grader.sandbox.guest.sql.errors import TOO_MUCH, UNSUPPORTED, SqlError
from grader.sandbox.guest.sql.tables import MAX_ROWS
from grader.text import Text, say


def failure(trial: Trial, judging: Judging) -> Failure | None:
    wanted = outcomes_in(trial.expected.run.captured.get(CAPTURE.key)) or []
    found = outcomes_in(trial.run.captured.get(CAPTURE.key))
    if found == []:
        return Unanswered(trial)
    for n, expected in enumerate(wanted):
        if found is None or n >= len(found):  # It met a limit of the sandbox's.
            actual = Outcome(Refusal(TOO_MUCH, (), SqlError(TOO_MUCH).line, 0))
        else:
            actual = found[n]
        if differs := difference(expected, actual, any_order=trial.check.any_order):
            wrong = WrongOutcome(trial, n, expected, actual, differs)
            if actual.refusal and actual.refusal.code == UNSUPPORTED:
                written = "; ".join(it.text for it in answer_in(judging.program.source, trial))
                return beyond_the_grader(trial, judging, written, actual.refusal.facts[0])
            return wrong
    return None


def typed_in(trial: Trial, judging: Judging) -> list[Failure]:
    """A question about no table has no rows to vary, so the statement itself must be read."""
    written = answer_in(judging.program.source, trial)[-1:]
    return [TypedIn(trial) for it in written if is_typed_in(it) and setting_of(trial)["works_out"]]


def unusable(expected: Expected) -> tuple[str, Text] | None:
    wanted = outcomes_in(expected.run.captured.get(CAPTURE.key))
    if wanted == []:
        return "statement", say("The solution has no statement under this TODO's mark.")
    if wanted is None or any(len(it.rows) > MAX_ROWS for it in wanted[0].results):
        return "statement", say("The solution gives more than {count} rows.", count=MAX_ROWS)
    return None
