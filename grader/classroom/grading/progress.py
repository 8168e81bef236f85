"""Keep each pupil's `Progress` row true to their attempts."""

from django.utils import timezone

from grader.classroom.models import Progress
from grader.classroom.server import sql
from grader.classroom.server.database import writing

_THE_ROW = "WHERE pupil_id = %s AND exercise = %s"
_GRADED = """FROM classroom_attempt WHERE graded_at IS NOT NULL
    AND pupil_id = classroom_progress.pupil_id AND exercise = classroom_progress.exercise"""
_RECOUNT = f"""UPDATE classroom_progress SET
    (attempts, hints_used, best_score, passed, last_attempt_id) = (
        SELECT COUNT(*), COALESCE(SUM(hints_used), 0), COALESCE(MAX(score), 0),
            COUNT(CASE WHEN passed THEN 1 END) > 0, MAX(id) {_GRADED}),
    failures_in_a_row = (
        SELECT COUNT(*) {_GRADED} AND id > (SELECT COALESCE(MAX(id), 0) {_GRADED} AND passed)),
    best_at = (SELECT created_at {_GRADED} ORDER BY score DESC, id LIMIT 1),
    hint_id = COALESCE((SELECT hint_id {_GRADED} ORDER BY id DESC LIMIT 1), '')
    {_THE_ROW}"""


def touch(pupil_id: int, exercise: str) -> None:
    """The pupil is working on this exercise now."""
    with writing():
        statement = f"UPDATE classroom_progress SET active_at = %s {_THE_ROW}"
        if not sql.change(statement, timezone.now(), pupil_id, exercise):
            sql.insert(Progress(pupil_id=pupil_id, exercise=exercise))


def recount(pupil_id: int, exercise: str) -> None:
    """Sum the graded attempts up afresh, so that nothing can be counted twice."""
    with writing():
        # This holds the row first. PostgreSQL would otherwise miss an attempt graded meanwhile.
        held = f"UPDATE classroom_progress SET attempts = attempts {_THE_ROW}"
        if not sql.change(held, pupil_id, exercise):
            sql.insert(Progress(pupil_id=pupil_id, exercise=exercise))
        sql.change(_RECOUNT, pupil_id, exercise)
