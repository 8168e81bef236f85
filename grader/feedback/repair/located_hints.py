"""Work what a fix shows into an attempt's hints, which stay about one problem."""

from msgspec.structs import replace

from grader.checks.core.evidence import Evidence
from grader.checks.core.registry import PLAIN_HINTS
from grader.feedback.first_difference import first_difference
from grader.feedback.repair.program import ParsedProgram
from grader.feedback.repair.search import Fix
from grader.feedback.repair.suspects import suspects
from grader.judge.attempt import Attempt
from grader.report import Hint
from grader.text import joined, say

#: Hints that leave nothing to add.
_COMPLETE = ("exits-early", "name-")


def with_difference(hints: tuple[Hint, ...], attempt: Attempt, fix: Fix) -> tuple[Hint, ...]:
    """A bare example gains the first difference. Most other hints are followed by it.

    A named mistake gains only the line, so that the teacher's own ladder comes next.
    An explained error or a symptom keeps its own line, since its words are about that line.
    """
    first, *rest = hints
    if first.id.startswith(_COMPLETE):
        return hints
    if first.id == "hidden-check":
        # Every value would tell of the hidden example.
        look = say("Look again at line {line}.", line=(line := fix.edits[0].line))
        return replace(first, text=joined(first.text, look), line=line), *rest
    if (found := difference_of(attempt, fix)) is None:
        return hints
    if first.id in PLAIN_HINTS and fix.other_example is None:
        return replace(found, id=first.id, text=joined(first.text, found.text)), *rest
    exercise = attempt.key.exercise
    mistakes = [*exercise.mistakes, *(it for todo in exercise.todos for it in todo.mistakes)]
    is_named = any(it.name == first.id for it in mistakes)
    if fix.other_example is None and (first.line is None or (is_named and first.python is None)):
        first = replace(first, line=found.line, visit=found.visit)
    return (first, *rest) if is_named else (first, found, *rest)


def difference_of(attempt: Attempt, fix: Fix) -> Hint | None:
    """The first difference on the example that is shown, or else on one that it states."""
    evidence = Evidence.of(attempt)
    if evidence is None or evidence.check.hidden:
        return None
    failure = fix.other_example or evidence.failure
    lines = {it.line for it in suspects(attempt, ParsedProgram(attempt.program.source))}
    found = first_difference(attempt, fix.mended.program, failure.trial.expected, lines)
    if found is None:
        return None
    if fix.other_example is None:
        return replace(found, check=attempt.focus)
    keyed = next(it for it in attempt.key.checks if it.check is failure.trial.check)
    example = failure.hint(Evidence(attempt, keyed, failure)).text
    return Hint(found.id, joined(say("Try another example."), example, found.text), found.line)
