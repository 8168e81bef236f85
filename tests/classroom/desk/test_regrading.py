import pytest
from django.urls import reverse
from django.utils import timezone

from grader.classroom import models
from grader.classroom.desk import (
    regrading,
    teacher_exercises,
)
from grader.classroom.grading.marks import marks_of
from grader.exercise.model import Check
from tests.classroom.desk.editing import as_sent, check_boxes, save


def test_regrading_shows_the_changes_before_it_makes_them(
    desk, teacher, school_class, double, enrol, hand_in
):
    def marks():
        return [it.marks[0].mark for it in marks_of(school_class)]

    models.Assignment.objects.create(school_class=school_class, exercise="double")
    lucky = hand_in(enrol("Lucky"), "def double(n): return n * n", "double")
    hand_in(enrol("Right"), "def double(n): return n + n", "double")
    sent = as_sent(double)
    sent["checks"].append(check_boxes(Check(), value="double(3)"))
    assert save(desk, sent).status_code == 302
    newer, url = (
        teacher_exercises.find(teacher, "double"),
        reverse("desk-regrade", args=[school_class.id, "double"]),
    )
    assert url in desk.get(reverse("desk-marks", args=[school_class.id])).content.decode()
    assert desk.post(url, {"version": newer.digest}).status_code == 400
    while desk.post(url + "step/").json()["left"]:
        pass

    changes = regrading.changes(school_class, newer)
    assert [(it.pupil.name, it.before.mark, it.after.mark) for it in changes] == [("Lucky", 10, 5)]
    assert "Lucky" in desk.get(url).content.decode()
    assert desk.post(url, {"version": double.digest}).status_code == 400
    assert marks() == [10, 10]
    assert models.Attempt.objects.get(id=lucky.id).version_id == double.digest
    desk.post(url, {"version": newer.digest})
    assert marks() == [5, 10]
    assert {it.version_id for it in models.Attempt.objects.all()} == {newer.digest}
    assert desk.post(reverse("desk-editor", args=["double"]), {"delete": ""}).status_code == 400


@pytest.mark.parametrize(("call", "late"), [("double(3)", True), ("double(0)", False)])
def test_a_regrade_that_only_moves_lateness_says_so(
    desk, teacher, pupil, double, hand_in, call, late
):
    def check(call):
        sent = as_sent(teacher_exercises.find(teacher, "double"))
        save(desk, sent | {"checks": [check_boxes(Check(), value=call)]})

    check("double(2)" if late else "double(3)")
    hand_in(pupil, "def double(n): return n * n", "double")
    terms = {"exercise": "double", "due_at": timezone.now()}
    models.Assignment.objects.create(school_class=pupil.school_class, **terms)
    hand_in(pupil, "def double(n): return n + n", "double")
    check(call)
    url = reverse("desk-regrade", args=[pupil.school_class_id, "double"])
    while desk.post(url + "step/").json()["left"]:
        pass
    version = teacher_exercises.find(teacher, "double")
    (change,) = regrading.changes(pupil.school_class, version)
    assert (change.before, change.after) == (
        regrading.Result(10, not late),
        regrading.Result(10, late),
    )
    shown = desk.get(url).text
    assert "On time" in shown and "No mark would change" not in shown
    desk.post(url, {"version": version.digest})
    assert marks_of(pupil.school_class)[0].marks[0].late == late
