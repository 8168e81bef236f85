"""Choose the hints for a failed attempt: one problem at a time, the earliest TODO first."""

from msgspec.structs import replace

from grader.errors import SandboxError
from grader.feedback.attempt import Attempt
from grader.report import Hint
from grader.text import say


def hints_for(attempt: Attempt) -> tuple[Hint, ...]:
    """The hint about the first problem, then the teacher's ladder for that TODO."""
    if attempt.passed:
        return ()
    first = _first_hint(attempt)
    if attempt.observation.refusal is not None:
        return (first,)
    ladder = attempt.key.exercise.part(attempt.todo).hints
    rungs = (Hint(f"ladder-{n}", text) for n, text in enumerate(ladder, 1))
    return (replace(first, check=attempt.focus), *rungs)


def _first_hint(attempt: Attempt) -> Hint:
    """A fault in a rule costs the pupil that hint, and never the verdict."""
    from grader.feedback import priority  # A passing attempt loads no rules.

    for choose in priority.best_hint, priority.plain_hint:
        try:
            return choose(attempt)
        except SandboxError:
            raise  # Graded again, it would get another hint.
        except Exception:
            import logging

            logging.getLogger(__name__).exception("A hint rule failed. This is a fault in grader.")
    return Hint("not-passed", say("This program does not pass yet. Run it, and read its output."))
