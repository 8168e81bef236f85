"""What verifying an exercise gives back."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from grader.exercise.model import Exercise, Todo
from grader.exercise.toml_positions import Place, line_of
from grader.text import Text

#: A `fault` makes the exercise unfit for pupils. An `error` kept it from being verified at all.
Severity = Literal["error", "fault", "advice"]


class Finding(Struct, frozen=True):
    """One weakness, and how to mend it. In its text, `backticks` mark code."""

    severity: Severity
    #: Stable, so that a script can count it.
    kind: str
    text: Text
    #: A file in the exercise's folder.
    file: str | None = None
    line: int | None = None
    #: The edit of the solution that this is about, in lines marked `-`, `+` and ` `.
    diff: tuple[str, ...] = ()
    #: A check that mends it, as TOML.
    check: str | None = None
    #: The TODO that the check belongs to, counted from 1. None for the whole program.
    todo: int | None = None


class Mutations(Struct, frozen=True):
    tried: int = 0
    caught: int = 0
    #: Those beyond the limit for one exercise.
    untried: int = 0
    #: Those whose words a teacher would have to read. They are not among the caught.
    undecided: int = 0


class Verification(Struct, frozen=True):
    exercise: str
    #: True when there is nothing but advice.
    passed: bool
    #: Faults first.
    findings: tuple[Finding, ...]
    mutations: Mutations = Mutations()


def found_at(
    exercise: Exercise, place: Place, severity: Severity, kind: str, text: Text
) -> Finding:
    return Finding(severity, kind, text, "exercise.toml", line_of(exercise.toml, place))


def parts_of(exercise: Exercise) -> Iterator[tuple[Place, Exercise | Todo]]:
    """Everything that holds hints and mistakes, with its place in the file."""
    yield (), exercise
    yield from ((("todo", n), todo) for n, todo in enumerate(exercise.todos))
