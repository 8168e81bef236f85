from django.urls import reverse

from grader.classroom import models
from grader.classroom.desk import authoring_jobs, teacher_exercises
from grader.text import Text
from tests.classroom.desk.editing import as_sent, save

PASTED = """\
CREATE TABLE item (No INT PRIMARY KEY, Price INT);
INSERT INTO item VALUES (1, 10), (2, 400);
-- Show the prices above 30.
SELECT Price FROM item WHERE Price > 30;
"""


def test_pasted_sql_is_drafted_edited_assigned_and_followed_on_the_board(
    desk, teacher, school_class, pupil, hand_in
):
    form = {"title.en": "Prices", "solution": PASTED}
    assert desk.post(reverse("desk-new-exercise"), form).status_code == 302
    assert "SELECT Price" in desk.get(reverse("desk-editor", args=["prices"])).text
    assert desk.post(reverse("desk-findings", args=["prices"])).status_code == 200
    sent = as_sent(teacher_exercises.find(teacher, "prices"))
    sent["solution"] = sent["solution"].replace("> 30", "> 50")
    assert save(desk, sent, "prices").status_code == 302
    models.Assignment.objects.create(school_class=school_class, exercise="prices")
    assert not hand_in(pupil, "SELECT Price FROM item WHERE Price > 30", "prices").passed
    assert pupil.name in desk.get(reverse("desk-board", args=[school_class.id])).text
    assert hand_in(pupil, "SELECT Price FROM item WHERE Price > 50", "prices").passed


def test_a_teacher_can_name_a_mistake_in_sql(teacher):
    exercise = teacher_exercises.find(teacher, "book-fair").exercise
    attempt = exercise.solution.replace("DISTINCT ", "")
    job = authoring_jobs.NamingMistake(exercise, attempt, attempt, "repeats", Text("Once", "Once"))
    todo, mistake = job.do()
    assert (todo, mistake.with_) == (4, "SELECT Language FROM book")
