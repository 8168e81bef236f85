import html
import io
import re

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from grader.classroom import models
from grader.classroom.accounts import pins
from grader.classroom.desk import enrolment, rosters
from grader.errors import GraderError
from grader.exchange.importers.tables import read_table

TWO = [("01", "आशा वर्मा"), ("02", "Ravi Kumar")]


def lines_in(text):
    return rosters.checked(rosters.roster_in(read_table(text, "list")))


def read(text):
    return [(it.roll, it.name) for it in lines_in(text)]


def pupils(school_class):
    return [(it.roll, it.name) for it in enrolment.pupils_of(school_class)]


@pytest.mark.parametrize(
    "text",
    [
        "Roll No.,Name\n01,आशा वर्मा\n02,Ravi Kumar",
        "अनुक्रमांक;छात्र/छात्रा का नाम\n०१;आशा वर्मा\n०२;Ravi Kumar",
        "क्र.सं.,रोल नं.,पिता का नाम,विद्यार्थी का नाम\n1,01,क,आशा वर्मा\n2,02,ख,Ravi Kumar",
        "S.No,Father's Name,Name of the Student,Adm No,Roll\n"
        "1,A,आशा वर्मा,77,01\n2,B,Ravi Kumar,78,02",
        "Govt School\nName:,Class 9\n\nRoll / अनुक्रमांक,Name / नाम\n"
        "01,आशा वर्मा\n02,Ravi Kumar\nTotal,2",
        "First name,Surname,Roll number\nआशा,वर्मा,01\nRavi,Kumar,02",
        "Roll,Name\n01,आशा वर्मा\nRoll,Name\n02,Ravi  Kumar\n03,\n,Class teacher",
        "01\tआशा वर्मा\n02\tRavi Kumar",
        "आशा वर्मा,01\nRavi Kumar,02",
        "Class 9 B\n01. आशा वर्मा\n02) Ravi Kumar",
        "Roll Name\n01 आशा वर्मा\n02 Ravi Kumar",
        "Roll,Name,,Roll,Name\n01,आशा वर्मा,,02,Ravi Kumar",
        "Kramank,Vidyarthi\n01,आशा वर्मा\n02,Ravi Kumar",
    ],
)
def test_a_roster_is_read_as_schools_keep_it(text):
    assert read(text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "Asha\nRavi K\nAsha",
        "नाम\nAsha\n\nRavi K\nAsha",
        "Asha, Ravi K, Asha",
        "Asha\nRavi, K\nAsha",
    ],
)
def test_names_alone_are_enough(text):
    assert read(text) == [("", "Asha"), ("", "Ravi K"), ("", "Asha")]


def test_a_repeated_header_and_a_total_cost_no_pupil():
    assert read("नाम\nयोग राज\nनाम\nकुल दीप\nकुल छात्र: 2") == [("", "योग राज"), ("", "कुल दीप")]


@pytest.mark.parametrize("roll", ["12", "12.0", "12.", "'12", "1.20E+01", "१२"])
def test_a_roll_number_is_read_however_a_spreadsheet_spells_it(roll):
    assert read(f"Roll,Name\n{roll},Asha") == [("12", "Asha")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Roll,Name\n7,Asha\n007,Ravi", "Rows 2 and 3"),
        ("Roll,Name\n1,??? ?????", "Row 2: The name has lost"),
        ("Roll,Name\n2.31E+11,Asha", "cut the roll number short"),
        ("Roll,Name\n", "No names"),
        ("Roll,Name,Father's name", "No names"),
        ("", "No names"),
        ("Asha\n" * 600, "up to 500"),
    ],
)
def test_a_roster_that_would_be_misread_is_refused(text, cause):
    with pytest.raises(GraderError, match=cause):
        read(text)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(
            st.sampled_from(["", "1", "2 b", "Name", "Roll", "आ", "-"]), min_size=3, max_size=3
        )
    )
)
def test_no_row_but_the_header_vanishes_unmentioned(table):
    roster = rosters.roster_in(table)
    rows = sorted([it.row for it in roster.lines] + [row for row, _ in roster.left_out])
    filled = [number for number, row in enumerate(table, 1) if any(row)]
    unmentioned = [table[number - 1] for number in filled if number not in rows]
    assert len(filled) == 1 or unmentioned in ([], [roster.headings])


def test_nothing_is_saved_until_the_preview_is_accepted(desk, school_class):
    book, file = Workbook(), io.BytesIO()
    other_section = book.create_sheet("9 C")
    for row in ["Class IX"], ["Roll", "Name"], [1, "आशा वर्मा"], [2, "Ravi Kumar"]:
        book.active.append(row)
    for cell in book.active["A"]:
        cell.number_format = "00"
    for row in ["Name", "Roll"], ["Zoya", 3]:
        other_section.append(row)
    book.create_sheet("Cover", 0).append(["Made by the office"])
    book.save(file)
    file.seek(0)
    url = reverse("desk-pupils", args=[school_class.id])
    preview = desk.post(url, {"file": file}).content.decode()
    assert "Ravi Kumar" in preview and pupils(school_class) == []
    sheets = html.unescape(re.search('name="sheets" value="(.*?)"', preview)[1])
    for _ in range(2):
        desk.post(url, {"sheets": sheets, "save": ""})
        assert pupils(school_class) == TWO
    other = {"sheets": sheets, "shown": "Sheet", "name": 2, "roll": 1, "sheet": "9 C"}
    assert "<bdi>Zoya</bdi>" in desk.post(url, other).content.decode()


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


def test_one_click_gives_a_new_pin_and_ends_the_old_card(desk, visit, pupil):
    card = pins.card_path(pupil)
    answer = desk.post(reverse("desk-new-pin", args=[pupil.id]), follow=True)
    pupil = models.Pupil.objects.get(id=pupil.id)
    assert f"is <code>{pins.pin_of(pupil)}</code>" in answer.content.decode()
    assert visit().get(card).status_code == 404


def test_cards_give_the_address_that_other_computers_reach(desk, lan, pupil, monkeypatch):
    monkeypatch.setattr("grader.classroom.server.network.reachable_at", lambda host: ["192.0.2.7"])
    cards = desk.get(reverse("desk-cards", args=[pupil.school_class_id]), SERVER_PORT="8000")
    assert "http://192.0.2.7:8000/sign-in/" in cards.content.decode()
