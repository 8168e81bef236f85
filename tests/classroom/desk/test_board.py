from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from grader.classroom import models
from grader.classroom.desk.board import board_of
from grader.classroom.grading import progress


def states(board):
    return [cells[0].state for _, cells in board.rows]


def test_the_board_tells_the_four_states_apart(school_class, assignment, enrol, hand_in, program):
    _, typing, once, thrice, done = map(enrol, "ABCDE")
    progress.touch(typing.id, assignment.exercise)
    for pupil in once, thrice, thrice, thrice, done:
        hand_in(pupil, program("no-root"))
    hand_in(done, program("right-plain"))
    now, soon, tomorrow = (
        board_of(school_class, timezone.now() + timedelta(minutes=it)) for it in (0, 6, 1440)
    )
    assert states(now) == ["not-started", "working", "working", "stuck", "done"]
    assert [[it.pupil for it in board.calls] for board in (now, soon, tomorrow)] == [
        [thrice],
        [thrice, once],
        [],
    ]


def test_a_mark_given_by_hand_does_not_start_the_work(desk, pupil, assignment):
    desk.post(reverse("desk-work", args=[pupil.id, assignment.exercise]), {"mark": "0"})
    assert models.Progress.objects.get().mark_override == 0
    assert states(board_of(pupil.school_class, timezone.now())) == ["not-started"]


def test_mistakes_are_grouped_by_cause(school_class, assignment, enrol, hand_in, program):
    respelled = program("no-root").replace("distance", "distance  ")
    for name, source in enumerate([program("manhattan"), program("no-root"), respelled]):
        hand_in(enrol(str(name)), source)
    hand_in(enrol("On the way"), program("only-todo-1"))
    causes = board_of(school_class, timezone.now()).causes
    assert [[it.name for it in cause.pupils] for cause in causes] == [["1", "2"], ["0"]]
    assert (causes[0].hint.id, causes[0].todo) == ("no-square-root", 2)


def test_the_next_asking_brings_new_work(desk, pupil, assignment, hand_in, program, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr("django.utils.timezone.now", lambda: now)
    url = reverse("desk-live", args=[pupil.school_class_id])
    stamp = {"stamp": desk.post(url, {}, "application/json").json()["stamp"]}
    assert desk.post(url, stamp, "application/json").json() == stamp
    hand_in(pupil, program("right-plain"))
    assert '<a class="cell done"' in desk.post(url, stamp, "application/json").json()["html"]


def test_a_projected_example_holds_no_name(desk, assignment, enrol, hand_in):
    enrol("Max Sum")
    source = '# roll 42, तारा\nprint("by TARA तारा #1")\ntara_x = max(1, 2)\nprint(kapoor)'
    attempt = hand_in(enrol("Tara Kapoor तारा"), source)
    shown = desk.get(reverse("desk-project", args=[attempt.id])).content.decode().casefold()
    assert [it for it in ("tara", "kapoor", "तारा", "roll 42") if it in shown] == []
    assert "xxx_x = max(" in shown and "#1" in shown


def test_a_name_is_never_markup(desk, school_class, assignment, enrol, hand_in):
    pupil = enrol("<img src=x>")
    for _ in range(3):
        hand_in(pupil, "print('<img src=x>')")
    pages = [reverse(f"desk-{it}", args=[school_class.id]) for it in ("board", "marks", "cards")]
    for url in *pages, reverse("desk-work", args=[pupil.id, assignment.exercise]):
        shown = desk.get(url).content.decode()
        assert "&lt;img src=x&gt;" in shown and "<img src=x>" not in shown


def test_more_pupils_cost_no_more_queries(desk, school_class, assignment, enrol, hand_in, program):
    def counts():
        for page in "board", "pupils", "cards", "assign", "marks":
            with CaptureQueriesContext(connection) as queries:
                assert desk.get(reverse(f"desk-{page}", args=[school_class.id])).status_code == 200
            yield len(queries)

    hand_in(enrol("A"), program("no-root"))
    small = list(counts())
    models.Assignment.objects.create(school_class=school_class, exercise="digit-sum")
    for name in "BCDE":
        hand_in(pupil := enrol(name), program("manhattan"))
        hand_in(pupil, "x", "digit-sum")
    assert list(counts()) == small
