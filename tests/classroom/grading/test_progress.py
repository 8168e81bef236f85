from random import Random

import pytest

from grader.classroom import catalogue
from grader.classroom.grading import progress
from grader.classroom.grading.marks import mark_for
from grader.classroom.models import Assignment, Attempt, Progress

EX = "nearest-neighbour"


@pytest.fixture
def after(pupil):
    """`after(fields, ...)` is the progress that these graded attempts leave."""

    def after(*made):
        version = catalogue.current(EX)
        catalogue.keep(version)
        for fields in made:
            attempt = Attempt(pupil=pupil, exercise=EX, key=Attempt.objects.count(), **fields)
            attempt.version_id, attempt.graded_at = version.digest, attempt.created_at
            attempt.save()
        progress.recount(pupil.id, EX)
        return Progress.objects.get()

    return after


@pytest.mark.parametrize("seed", range(10))
def test_progress_is_the_sum_of_the_graded_attempts(pupil, seed):
    random, version = Random(seed), catalogue.current(EX)
    catalogue.keep(version)
    graded = []
    for n in range(seed):
        score, exercise = random.choice([0, 0.5, 0.5, 1]), random.choice([EX, EX, EX, "other"])
        made = Attempt(pupil=pupil, exercise=exercise, key=n, version_id=version.digest)
        made.score, made.passed, made.hints_used = score, score == 1, random.randrange(3)
        made.graded_at = made.created_at if random.random() < 0.8 else None
        made.save()
        graded += [made] if made.graded_at and exercise == EX else []
    progress.recount(pupil.id, EX)
    row, best = Progress.objects.get(), max(graded, key=lambda it: it.score, default=None)
    assert (row.attempts, row.hints_used) == (len(graded), sum(it.hints_used for it in graded))
    assert (row.best_score, row.best_at) == ((best.score, best.created_at) if best else (0, None))
    assert row.passed == any(it.passed for it in graded)
    assert row.last_attempt_id == (graded[-1].id if graded else None)


@pytest.mark.parametrize(
    ("tries", "failures"),
    [
        ([(0, "a"), (0, "b"), (0, "")], 3),
        ([(0.25, ""), (0.5, ""), (0.75, "")], 0),
        ([(0, "a"), (0, "a"), (0.5, "b")], 1),
        ([(0.5, ""), (0.5, "a"), (0, "b")], 2),
        ([(1, ""), (0, "a"), (1, ""), (0.5, "a")], 1),
    ],
)
def test_failures_are_counted_since_the_pupil_last_got_further(after, tries, failures):
    made = [{"score": score, "passed": score == 1, "mistake": why} for score, why in tries]
    assert after(*made).failures_in_a_row == failures


def test_an_undecided_attempt_is_no_pass_no_failure_and_no_mark(after):
    row = after({"score": 0.25, "mistake": "a"}, {"score": 0.5, "undecided": True})
    mark = mark_for(Assignment(), 10, row)
    assert (row.passed, row.failures_in_a_row, row.best_score) == (False, 0, 0.25)
    assert (mark.undecided, mark.mark, mark.score) == (True, None, None)
    row.mark_override = 7
    assert mark_for(Assignment(), 10, row).mark == 7
    mark = mark_for(Assignment(), 10, after({"score": 1, "passed": True}))
    assert (mark.undecided, mark.mark) == (False, 10)
