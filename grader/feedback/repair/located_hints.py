"""Work the line to look at into an attempt's hints, which stay about one problem."""

from msgspec.structs import replace

from grader.checks.core.registry import PLAIN_HINTS
from grader.exercise.model import Exercise
from grader.feedback.repair.edit_messages import advice
from grader.feedback.repair.edits import Edit
from grader.report import Hint
from grader.text import joined

#: Hints that leave nothing to add.
_COMPLETE = ("exits-early", "name-")


def with_line(hints: tuple[Hint, ...], edit: Edit, exercise: Exercise) -> tuple[Hint, ...]:
    """A bare example gains the line and a sentence. Most other hints are followed by that sentence.

    A named mistake gains only the line, so that the teacher's own ladder comes next.
    An explained error or a symptom keeps its own line, since its words are about that line.
    """
    first, *rest = hints
    if first.id.startswith(_COMPLETE):
        return hints
    look = Hint(f"look-at-{edit.kind}", advice(edit.line)[edit.kind], edit.line, check=first.check)
    if first.id in PLAIN_HINTS or first.id == "hidden-check":
        return replace(first, text=joined(first.text, look.text), line=edit.line), *rest
    if (edit.pasted or edit.kind == "line") and first.line is not None:
        return hints  # The first hint says more than that a line should be rewritten.
    mistakes = [*exercise.mistakes, *(it for todo in exercise.todos for it in todo.mistakes)]
    named = [it.name for it in mistakes]
    if first.line is None or (first.id in named and first.python is None):
        first = replace(first, line=edit.line)
    return (first, *rest) if first.id in named else (first, look, *rest)
