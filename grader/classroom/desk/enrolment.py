"""Bring a class into line with a roster. Nobody is removed, and work stays with its pupil."""

from collections import Counter
from collections.abc import Callable, Hashable
from itertools import count
from typing import Literal

from msgspec import Struct

from grader.classroom.desk.rosters import MAX_PUPILS, Line, too_many
from grader.classroom.grading.marks import in_roll_order
from grader.classroom.models import Pupil, SchoolClass, roll_key
from grader.classroom.server.database import writing
from grader.errors import GraderError
from grader.text import say


class Change(Struct, frozen=True):
    roll: str
    name: str
    #: The pupil as they are now, unless they are new.
    pupil: Pupil | None

    @property
    def kind(self) -> Literal["new", "changed", "same"]:
        if self.pupil is None:
            return "new"
        return "same" if (self.pupil.roll, self.pupil.name) == (self.roll, self.name) else "changed"


class Plan(Struct, frozen=True):
    changes: list[Change]
    #: In the class, but not in the roster.
    absent: list[Pupil]


def pupils_of(school_class: SchoolClass) -> list[Pupil]:
    return sorted(Pupil.objects.filter(school_class=school_class), key=in_roll_order)


def plan_for(lines: list[Line], pupils: list[Pupil]) -> Plan:
    matched = _matched(lines, pupils)
    present = {it.id for it in matched.values()}
    absent = [it for it in pupils if it.id not in present]
    if len(lines) + len(absent) > MAX_PUPILS:
        raise too_many()
    wanted = {roll_key(it.roll) for it in lines}
    for holder in absent:
        if holder.roll_key in wanted:
            cause = say(
                "Roll number {roll} belongs to {name}, who is not in this list. "
                "Give that pupil another roll number first, or delete the pupil.",
                roll=holder.roll,
                name=holder.name,
            )
            raise GraderError(cause)
    numbers = [int(it.roll_key) for it in pupils if it.roll_key.isdecimal()]
    free = map(str, count(max(numbers, default=0) + 1))
    changes = []
    for line in lines:
        pupil = matched.get(line)
        changes.append(Change(line.roll or (pupil.roll if pupil else next(free)), line.name, pupil))
    return Plan(changes, absent)


def enrol(school_class: SchoolClass, lines: list[Line]) -> Plan:
    with writing(alone=f"roster {school_class.id}"):
        plan = plan_for(lines, pupils_of(school_class))
        new, changed = [], []
        for change in plan.changes:
            fields = {"name": change.name, "roll": change.roll, "roll_key": roll_key(change.roll)}
            if change.pupil is None:
                new.append(Pupil(school_class=school_class, **fields))
            elif change.kind == "changed":
                changed.append(Pupil(id=change.pupil.id, **fields))
        # Pupils may swap numbers, so each first steps aside to a key that nobody can type.
        aside = [Pupil(id=it.id, roll_key=f" {it.id}") for it in changed]
        Pupil.objects.bulk_update(aside, ["roll_key"])
        Pupil.objects.bulk_update(changed, ["name", "roll", "roll_key"])
        Pupil.objects.bulk_create(new)
    return plan


def _matched(lines: list[Line], pupils: list[Pupil]) -> dict[Line, Pupil]:
    matched: dict[Line, Pupil] = {}
    lines = sorted(lines, key=lambda it: in_roll_order(Pupil(roll_key=roll_key(it.roll))))

    def match(key: Callable[[str, str], Hashable], may: Callable[[Pupil], bool]) -> None:
        taken = {it.id for it in matched.values()}
        waiting: dict[Hashable, list[Pupil]] = {}
        for pupil in pupils:
            if pupil.id not in taken and may(pupil):
                waiting.setdefault(key(pupil.roll_key, pupil.name.casefold()), []).append(pupil)
        for line in lines:
            alike = waiting.get(key(roll_key(line.roll), line.name.casefold()))
            if alike and line not in matched:
                matched[line] = alike.pop(0)

    rolls = {roll_key(it.roll) for it in lines}
    listed = Counter(it.name.casefold() for it in lines)
    known = Counter(it.name.casefold() for it in pupils)
    # A known name with a new number is a renumbering in a list of the whole class, and a namesake
    # in a list of a few newcomers.
    whole = "" in rolls or (listed & known).total() > max(1, len(pupils) // 2)
    places = {(roll_key(it.roll), it.name.casefold()) for it in lines}
    moved = {it.name.casefold() for it in pupils if (it.roll_key, it.name.casefold()) not in places}
    # Where numbers have shifted, one namesake may land on the other's. Their order still holds.
    if whole and any(listed[name] == known[name] == 1 for name in moved):
        same_count = {name for name in known if listed[name] == known[name]}
        match(lambda roll, name: name, lambda pupil: pupil.name.casefold() in same_count)
    match(lambda roll, name: (roll, name), lambda pupil: True)
    match(lambda roll, name: name, lambda pupil: whole or pupil.roll_key in rolls)
    match(lambda roll, name: roll, lambda pupil: True)
    return matched
