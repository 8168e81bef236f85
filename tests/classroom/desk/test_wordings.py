import csv
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from grader.classroom import models
from grader.classroom.desk import regrading, teacher_exercises, wordings
from grader.classroom.desk.board import board_of
from grader.classroom.grading.marks import marks_of
from tests.classroom.desk.editing import as_sent, save

CHECKS = "".join(f'[[check]]\ninput = ["{n}"]\nanswers = true\n' for n in (2, 3, 7, 10))


def saying(even, odd):
    return f"n = int(input())\nif n % 2 == 0:\n    print({even!r})\nelse:\n    print({odd!r})\n"


@pytest.fixture
def unread(own_exercise, enrol, hand_in):
    """Two pupils who share one unreadable wording, and one with another."""
    own_exercise(CHECKS, saying("Even", "Odd"))
    for name, words in ("A", "zig zag"), ("B", "zig zag"), ("C", "tick tock"):
        assert hand_in(enrol(name), saying(*words.split()), "own").undecided


def marks(school_class):
    return [it.marks[0].mark for it in marks_of(school_class)]


def decide_first(desk, school_class, button):
    """Every wording of the first pupil."""
    url = reverse("desk-wordings", args=[school_class.id])
    while asked := [it for it in wordings.questions_of(school_class) if it.pupils[0].name == "A"]:
        assert [it.name for it in asked[0].pupils] == ["A", "B"]
        assert desk.post(url, {button: asked[0].key}).status_code == 302
        assert desk.post(url, {button: asked[0].key}).status_code == 400


def test_an_unread_wording_is_no_mark_and_no_mistake(desk, school_class, unread):
    board = board_of(school_class, timezone.now() + timedelta(minutes=6))
    assert [cells[0].state for _, cells in board.rows] == ["undecided"] * 3
    assert (board.stuck, board.mistakes) == ([], [])
    url = reverse("desk-wordings", args=[school_class.id])
    pages = [reverse(f"desk-{it}", args=[school_class.id]) for it in ("board", "marks")]
    pages.append(reverse("desk-work", args=[board.rows[0][0].id, "own"]))
    assert all(url in desk.get(it).text for it in pages)
    assert "zig" in desk.get(url).text
    sheet = desk.get(reverse("desk-marks-file", args=[school_class.id, "csv"])).getvalue().decode()
    mark, total, _ = list(csv.reader(sheet.splitlines()))[1][2:]
    assert mark.startswith("For the teacher to read") and total == ""


@pytest.mark.parametrize("accept", [True, False])
def test_one_decision_settles_everyone_who_wrote_likewise(
    desk, teacher, school_class, unread, enrol, hand_in, accept
):
    decide_first(desk, school_class, "accept" if accept else "refuse")
    first, second, other = marks(school_class)
    assert first == second and (first == 10) == accept and first is not None and other is None
    later = hand_in(enrol("D"), saying("zig", "zag"), "own")
    assert (later.passed, later.undecided) == (accept, False)
    assert regrading.outdated(school_class, [teacher_exercises.find(teacher, "own")]) == []


def test_a_decision_outlasts_the_editor_and_can_be_taken_back(desk, teacher, school_class, unread):
    def own():
        return teacher_exercises.find(teacher, "own")

    decide_first(desk, school_class, "accept")
    save(desk, as_sent(own()) | {"marks": "5"}, "own")
    assert own().exercise.accept and marks(school_class) == [5, 5, None]
    save(desk, as_sent(own()) | {"accept": []}, "own")
    assert regrading.outdated(school_class, [own()])
    url = reverse("desk-regrade", args=[school_class.id, "own"])
    while desk.post(url + "step/").json()["left"]:
        pass
    assert [it.after.mark for it in regrading.changes(school_class, own())] == [None, None]
    assert "For you to read" in desk.get(url).text
    desk.post(url, {"version": own().digest})
    assert models.Attempt.objects.filter(undecided=True).count() == 3


def test_a_wording_is_accepted_in_one_click_on_a_phone(open_desk, audit, school_class, unread):
    page = open_desk("phone", "both")
    page.goto(f"/desk/classes/{school_class.id}/")
    audit(page)
    page.click("[href$='/wordings/']")
    page.wait_for_selector(".question")
    audit(page)
    before = page.locator(".question").count()
    page.locator("[name=accept]").first.dblclick(delay=200)
    expect(page.locator(".news")).to_be_visible()
    expect(page.locator(".question")).to_have_count(before - 1)


def test_a_decision_on_a_shipped_exercise_holds_for_this_teacher_only(
    desk, school_class, enrol, hand_in
):
    id, source = "overs-and-balls", "n = int(input())\nprint(n % 6, 'zig', n // 6, 'zag')"
    models.Assignment.objects.create(school_class=school_class, exercise=id)
    assert all(hand_in(enrol(name), source, id).undecided for name in "AB")
    decide_first(desk, school_class, "accept")
    assert marks(school_class) == [10, 10] and hand_in(enrol("C"), source, id).passed
    other = models.Teacher.objects.create(username="om", name="Om", password="!")
    theirs = models.SchoolClass.objects.create(teacher=other, name="9 C")
    assert hand_in(theirs.pupils.create(name="D", roll="1"), source, id).undecided
