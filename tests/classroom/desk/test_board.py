from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from grader.classroom import catalogue, models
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


def test_one_mistake_in_different_words_is_one_group(school_class, enrol, hand_in):
    id = "overs-and-balls"
    models.Assignment.objects.create(school_class=school_class, exercise=id)
    start = "balls = int(input())\novers = balls // 6\nleft = balls - 6\n"
    for ending in [
        'print("Overs:", overs)\nprint("Balls:", left)',
        'print(overs, "overs and", left, "balls")',
        'print(f"ओवर {overs}, गेंद {left}")',
        'print("Total overs =", overs)\nprint("Remaining =", left)',
    ]:
        hand_in(enrol("Alike"), start + ending, id)
    hand_in(enrol("Other"), "balls = int(input())\nprint(balls // 5, balls % 5)", id)
    groups = board_of(school_class, timezone.now()).mistakes
    assert [[it.name for it in group.pupils] for group in groups] == [["Alike"] * 4, ["Other"]]


def test_checking_after_each_todo_is_neither_stuck_nor_a_mistake(school_class, pupil, hand_in):
    id = "canteen-bill"
    models.Assignment.objects.create(school_class=school_class, exercise=id)
    source = catalogue.shipped()[id].exercise.starter
    hand_in(pupil, source, id)
    for name, code in ("teas", "int(input())"), ("total", "samosas * 15 + teas * 10"):
        source = source.replace(f"{name} = 0", f"{name} = {code}")
        hand_in(pupil, source, id)
        board = board_of(school_class, timezone.now() + timedelta(minutes=6))
        assert (states(board), board.mistakes) == (["working"], [])
    for _ in range(3):
        hand_in(pupil, source.replace("share = 0", "share = total / 5"), id)
    board = board_of(school_class, timezone.now())
    assert (states(board), len(board.mistakes)) == (["stuck"], 1)
