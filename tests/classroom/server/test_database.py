import pytest
from django.db import OperationalError, connection

from grader.classroom.models import Attempt, Draft


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has settings of its own")
def test_each_commit_is_flushed_past_the_drives_own_cache():
    with connection.cursor() as cursor:
        found = [cursor.execute(f"PRAGMA {it}").fetchone() for it in ("synchronous", "fullfsync")]
    assert found == [(2,), (1,)]


def test_work_whose_commit_fails_is_not_called_saved(visit, pupil, send, monkeypatch):
    def failing():
        raise OperationalError("disk I/O error")

    client = visit(pupil)
    monkeypatch.setattr(connection, "commit", failing)
    for part in "draft", "check", "check":
        answer = send(client, f"/exercises/nearest-neighbour/{part}/", source="x = 1", key="a")
        assert (answer.status_code, "disk is full or failing" in answer.text) == (507, True)
    assert not (Draft.objects.exists() or Attempt.objects.exists())
