"""Share a draft's checks among its TODOs."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.authoring.draft.starter import (
    Region,
    starter_of,
)
from grader.checks.core.trial import KeyedCheck
from grader.exercise.model import Exercise, Todo
from grader.judge.attempt import Attempt
from grader.judge.key import Key


def failed_without(key: Key, region: Region) -> list[int]:
    undone = Attempt.of(key, starter_of(key.exercise.solution, [region]))
    return [n for n, verdict in enumerate(undone.verdicts) if verdict.status != "passed"]


def with_todos(
    exercise: Exercise,
    regions: Sequence[Region],
    checks: Sequence[KeyedCheck],
    failed: list[list[int]],
) -> Exercise:
    """Give each check to the TODO that it says most about. `failed` has each region's failures."""
    owned: list[list[int]] = [[] for _ in regions]
    whole: list[int] = []
    for n, keyed in enumerate(checks):
        # A check that the starter happens to pass goes with the others of its subject.
        alike = [n] if any(n in it for it in failed) else _of_subject(keyed, checks)
        needed = [todo for todo, own in enumerate(failed) if set(own).intersection(alike)]
        if keyed.check.value is None:
            (whole if len(regions) > 1 else owned[0]).append(n)
        elif needed:
            owned[min(needed, key=lambda todo: (len(failed[todo]), -todo))].append(n)
    for todo in reversed(range(len(regions))):
        if not owned[todo]:
            owned[todo] = [n for n in whole if n in failed[todo]] or failed[todo][:1]
            whole = [n for n in whole if n not in owned[todo]]
    todos = tuple(
        Todo(title=region.title or exercise.title, checks=tuple(checks[n].check for n in own))
        for region, own in zip(regions, owned, strict=True)
    )
    return replace(exercise, todos=todos, checks=tuple(checks[n].check for n in whole))


def _of_subject(keyed: KeyedCheck, checks: Sequence[KeyedCheck]) -> list[int]:
    return [n for n, it in enumerate(checks) if it.subject == keyed.subject]
