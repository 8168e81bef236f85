"""Have a draft's checks look at the tables that the teacher's program changes."""

import re

from msgspec.structs import replace

from grader.authoring.trial_checks import tried
from grader.exercise.model import Check, Exercise

_CHANGED = re.compile(
    r"(?i)\b(?:INSERT\s+INTO|UPDATE|DELETE\s+FROM|(?:CREATE|ALTER|TRUNCATE)\s+TABLE"
    r"(?:\s+IF\s+NOT\s+EXISTS)?)\s+`?(?:\w+\.)?(\w+)"
)


def with_tables(exercise: Exercise, checks: list[Check]) -> list[Check]:
    """A program that prints nothing gets a check of its tables alone."""
    names = dict.fromkeys(it.lower() for it in _CHANGED.findall(exercise.solution))
    found = []
    for check in checks or [Check()]:
        kept = tuple(it for it in names if _is_left(exercise, check, it))
        # With no key of its own, a check compares the output, and should go on doing so.
        is_default = bool(checks) and not any(it.applies(check) for it in check.kinds)
        if kept:
            found.append(replace(check, table=kept, output=check.output or is_default))
        elif checks:
            found.append(check)
    return found


def _is_left(exercise: Exercise, check: Check, table: str) -> bool:
    return bool(tried(exercise, [replace(check, table=(table,))]))
