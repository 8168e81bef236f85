import pytest

from grader.classroom.desk import enrolment, rosters
from grader.errors import GraderError
from grader.exchange.importers.tables import read_table


def lines_in(text):
    return rosters.checked(rosters.roster_in(read_table(text, "list")))


@pytest.mark.parametrize(
    ("again", "expected"),
    [
        ("Asha\nRavi\nRavi", "1 Asha:0, 2 Ravi:1, 3 Ravi:2"),
        ("Ravi\nRavi\nRavi", "1 Asha:0, 2 Ravi:1, 3 Ravi:2, 4 Ravi:new"),
        ("001 आशा", "001 आशा:0, 2 Ravi:1, 3 Ravi:2"),
        ("9 Asha", "1 Asha:0, 2 Ravi:1, 3 Ravi:2, 9 Asha:new"),
        ("1 Anil\n2 Asha\n3 Ravi\n4 Ravi", "1 Anil:new, 2 Asha:0, 3 Ravi:1, 4 Ravi:2"),
        ("11 Asha\n12 Ravi\n13 Ravi", "11 Asha:0, 12 Ravi:1, 13 Ravi:2"),
        ("1 Asha\n3 Ravi\n9 Ravi", "1 Asha:0, 3 Ravi:2, 9 Ravi:1"),
        ("1 Ravi\n2 Asha\n3 Ravi", "1 Ravi:1, 2 Asha:0, 3 Ravi:2"),
    ],
)
def test_importing_again_updates_and_keeps_each_pupil_their_own(school_class, again, expected):
    enrolment.enrol(school_class, lines_in("Asha\nRavi\nRavi"))
    was = {it.id: n for n, it in enumerate(enrolment.pupils_of(school_class))}
    for _ in range(2):
        enrolment.enrol(school_class, lines_in(again))
        now = enrolment.pupils_of(school_class)
        assert ", ".join(f"{it.roll} {it.name}:{was.get(it.id, 'new')}" for it in now) == expected


def test_a_roll_number_is_not_taken_from_a_pupil_who_is_not_in_the_list(school_class):
    enrolment.enrol(school_class, lines_in("Asha\nBina\nRavi"))
    with pytest.raises(GraderError, match="1 belongs to Asha"):
        enrolment.enrol(school_class, lines_in("1 Bina\n2 Ravi"))
