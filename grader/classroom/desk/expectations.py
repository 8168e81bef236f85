"""What an exercise's checks ask and expect, for its teacher to read in the editor."""

import re
from collections.abc import Iterator

from msgspec import Struct

from grader.checks.answers import Answers, taken_as_answers
from grader.checks.core.trial import Expected, KeyedCheck
from grader.exercise.model import Exercise
from grader.judge.key import Key
from grader.judge.solving import answer_key


class Expectations(Struct, frozen=True):
    #: For each check of one example, what is taken as the right answer.
    answers: list[str] = []
    #: What the solution asks with `input()`.
    questions: list[str] = []


class Expecting(Struct, frozen=True):
    exercise: Exercise

    def do(self) -> Expectations:
        key = answer_key(self.exercise)
        asked = (it for check in key.checks for it in _questions(check.examples[0]))
        # "Marks 1:" and "Marks 2:" are one question.
        questions = {re.sub(r"\d+", "", it): it for it in asked}
        return Expectations([_answer(key, it) for it in key.checks], [*questions.values()])


def _answer(key: Key, keyed: KeyedCheck) -> str:
    example, *others = keyed.examples
    if others:
        return ""
    if keyed.check.answers is True:
        return "\n".join(taken_as_answers(example, key.learned[Answers]))
    return next(filter(None, (it.wanted(example, reveal=True) for it in keyed.check.kinds)), "")


def _questions(example: Expected) -> Iterator[str]:
    """An `input()` with no prompt is known by the line that was printed before it."""
    printed = ""
    for part in example.transcript:
        if part.kind == "out":
            printed += part.text
        elif part.kind == "ask":
            yield part.text.strip() or printed.rstrip().rpartition("\n")[2]
