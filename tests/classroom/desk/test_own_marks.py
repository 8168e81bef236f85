from django.urls import reverse

from grader.classroom import models
from grader.classroom.grading.marks import marks_of
from tests.classroom.desk.editing import as_sent, save

NEAREST = "nearest-neighbour"


def mark_of(pupil):
    return next(it for it in marks_of(pupil.school_class) if it.id == pupil.id).marks[0]


def test_an_override_outlasts_later_attempts_until_cleared(
    desk, pupil, assignment, hand_in, program
):
    url = reverse("desk-work", args=[pupil.id, NEAREST])
    desk.post(url, {"mark": "७,५"})
    hand_in(pupil, program("right-plain"))
    for wrong in "11", "-1", "nan", "seven":
        assert desk.post(url, {"mark": wrong}).status_code == 400
    assert mark_of(pupil).mark == 7.5
    desk.post(url, {"mark": ""})
    assert mark_of(pupil).mark == 10


def test_a_mark_above_a_lowered_total_is_pointed_out(desk, pupil, double):
    models.Assignment.objects.create(school_class=pupil.school_class, exercise="double")
    work = reverse("desk-work", args=[pupil.id, "double"])
    pages = work, reverse("desk-marks", args=[pupil.school_class_id])
    pages += (reverse("desk-editor", args=["double"]),)

    def remarks():
        return ["more than the exercise is now out of" in desk.get(it).text for it in pages]

    desk.post(work, {"mark": "9"})
    assert not any(remarks())
    save(desk, as_sent(double) | {"marks": "5"})
    assert all(remarks())
    assert desk.post(work, {"mark": "9", "shown_mark": "9", "comment": "Hm"}).status_code == 302
    desk.post(work, {"mark": "4.5", "shown_mark": "9"})
    assert not any(remarks())
