"""The teacher's own hints for a TODO, less the steps that the pupil has plainly done."""

import re

from grader.feedback.unstarted import code_lines
from grader.judge.attempt import Attempt
from grader.report import Hint


def ladder(attempt: Attempt) -> list[Hint]:
    """A step is done when the pupil has added all the Python that it quotes. The last one stays."""
    exercise = attempt.key.exercise
    steps, starter = exercise.part(attempt.todo).hints, exercise.starter

    def is_done(text: str) -> bool:
        quoted = _words(" ".join(re.findall(r"`([^`]*)`", text)))
        new = quoted and quoted - _words(starter)
        return bool(new) and new <= _words(attempt.program.source) & _words(exercise.solution)

    return [
        Hint(f"ladder-{n}", text)
        for n, text in enumerate(steps, 1)
        if n == len(steps) or not is_done(text.en)
    ]


def _words(source: str) -> set[str]:
    """The names, keywords and telling signs of some code, outside its comments."""
    code = "\n".join(text for _, text in code_lines(source))
    return set(re.findall(r"\w+|\*\*|//|[<>!+]=|%", code))
