"""The task of a draft, which the teacher may have written at the top of the program."""

import ast
from itertools import takewhile

from grader import source
from grader.exercise.model import Exercise
from grader.text import Text, joined, say


def task_of(solution: str) -> Text:
    """What the program's opening comment says, which is where teachers write the question."""
    opening = ast.get_docstring(source.parse(solution)) or " ".join(
        line.lstrip("# ") for line in takewhile(lambda it: it[:1] == "#", solution.split("\n"))
    )
    words = " ".join(opening.split())
    is_question = len(words.split()) > 3 and not words.startswith(("!", "-*-"))
    return joined(Text.of(lambda language: words), _pointer()) if is_question else _pointer()


def has_written_task(exercise: Exercise) -> bool:
    """False if the teacher must be giving the task some other way, such as on the blackboard."""
    return exercise.task is not None and exercise.task.en != _pointer().en


def _pointer() -> Text:
    return say("Finish the program. The comment at its end shows how it should work.")
