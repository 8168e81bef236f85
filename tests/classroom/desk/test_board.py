from datetime import timedelta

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
    assert [[it.pupil for it in board.stuck] for board in (now, soon, tomorrow)] == [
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
    causes = board_of(school_class, timezone.now()).mistakes
    assert [[it.name for it in cause.pupils] for cause in causes] == [["1", "2"], ["0"]]
    assert (causes[0].hint.id, causes[0].todo) == ("no-square-root", 2)
