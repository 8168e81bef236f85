"""A file was opened in the wrong mode, or not written as it should be."""

from collections.abc import Callable

from grader.checks.core.evidence import Evidence
from grader.checks.core.failure import Failure
from grader.checks.core.lines import lines_of
from grader.checks.file import WrongFile
from grader.rules import rule
from grader.text import Text, say


def _always(
    evidence: Evidence, related: Callable[[list[str], list[str], list[str]], object]
) -> bool:
    """Whether the file's lines at the start, as they should end, and as they do, are related so."""

    def holds(failure: Failure) -> object:
        if not isinstance(failure, WrongFile):
            return False
        supplied = evidence.exercise.files.get(failure.path, b"").decode("utf-8-sig", "replace")
        start = failure.trial.check.shown_files.get(failure.path, supplied)
        texts = start, failure.expected, failure.actual
        return all(isinstance(it, str) for it in texts) and related(*map(lines_of, texts))

    return evidence.always(holds)


@rule()
def file_left_empty(evidence: Evidence) -> Text | None:
    if not _always(evidence, lambda start, wanted, got: not got):
        return None
    return say("The file is there, but nothing is written in it.")


@rule()
def file_unchanged(evidence: Evidence) -> Text | None:
    if not _always(evidence, lambda start, wanted, got: got == start):
        return None
    return say("The file is just as it was before your program ran.")


@rule()
def file_overwritten(evidence: Evidence) -> Text | None:
    if not _always(evidence, lambda start, wanted, got: start and start + got == wanted):
        return None
    return say("Your new lines are right, but the old ones are gone. Which mode opens the file?")


@rule()
def file_not_replaced(evidence: Evidence) -> Text | None:
    if not _always(evidence, lambda start, wanted, got: start and start + wanted == got):
        return None
    return say(
        "Your new lines are right, but the old ones are still there. Which mode opens the file?"
    )


@rule()
def file_lines_joined(evidence: Evidence) -> Text | None:
    if not _always(
        evidence,
        lambda start, wanted, got: len(got) < len(wanted) and "".join(got) == "".join(wanted),
    ):
        return None
    return say(
        "The lines have run together: unlike `print`, `write` does not end a line by itself."
    )
