"""Fill a new data folder with classes, and print their cards: `FOLDER PUPILS CLASS_SIZE`.

It is a process of its own because Django can be set up only once in each.
"""

import json
import sys
from pathlib import Path

from benchmarks.school.programs import exercises
from grader.classroom.server.settings import open_classroom

TEACHER = {"username": "meera", "password": "chalk and duster"}
_ASSIGNED = 4


def enrol(pupils: int, class_size: int) -> list[dict[str, object]]:
    from grader.classroom.accounts import pins, teachers
    from grader.classroom.models import Assignment, Pupil, SchoolClass
    from grader.classroom.server.database import writing

    ids, cards = sorted(exercises()), []
    with writing():
        teacher = teachers.create("Meera Rao", TEACHER["username"], TEACHER["password"])
        for number, first in enumerate(range(0, pupils, class_size)):
            room = SchoolClass.objects.create(teacher=teacher, name=f"Class {number + 1}")
            assigned = [ids[(number * _ASSIGNED + n) % len(ids)] for n in range(_ASSIGNED)]
            for id in assigned:
                Assignment.objects.create(school_class=room, exercise=id)
            for roll in map(str, range(1, min(class_size, pupils - first) + 1)):
                pupil = Pupil.objects.create(school_class=room, name=f"Pupil {roll}", roll=roll)
                form = {"code": room.code, "roll": roll, "pin": pins.pin_of(pupil)}
                cards.append({"id": pupil.id, "room": room.id, "form": form, "assigned": assigned})
    return cards


if __name__ == "__main__":
    open_classroom(Path(sys.argv[1]))
    print(json.dumps(enrol(int(sys.argv[2]), int(sys.argv[3]))))
