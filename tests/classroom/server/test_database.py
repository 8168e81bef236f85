import os
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import takewhile
from random import Random

import pytest
from django.db import OperationalError, connection

from grader.classroom import catalogue
from grader.classroom.grading import progress
from grader.classroom.models import Attempt, Draft, Progress, Pupil
from grader.classroom.pupil import drafts
from grader.classroom.server import sql
from grader.classroom.server.bounded_cache import Recent
from grader.classroom.server.database import writing

EX = "nearest-neighbour"
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL flushes its own")


@on_sqlite
def test_no_write_ends_before_a_flush_that_began_after_it(school_class, monkeypatch):
    pupils = [Pupil.objects.create(school_class=school_class, roll=str(n)) for n in range(12)]
    flushes, on_disk, all_written = [], set(), threading.Event()

    def slow_flush(fd):
        assert os.path.samestat(os.fstat(fd), os.stat(f"{connection.settings_dict['NAME']}-wal"))
        flushes.append(committed := set(Draft.objects.values_list("pupil_id", flat=True)))
        while Draft.objects.count() < len(pupils):
            all_written.wait(0.01)
        on_disk.update(committed)

    def save(pupil):
        drafts.save(pupil, EX, "x = 1", 0)
        return pupil.id in on_disk

    monkeypatch.setattr(os, "fsync", slow_flush)
    with ThreadPoolExecutor(len(pupils)) as threads:
        assert all(threads.map(save, pupils))
    assert len(flushes) < len(pupils)


@on_sqlite
def test_a_save_that_cannot_be_flushed_is_not_called_saved(visit, pupil, send, monkeypatch):
    def failing(fd):
        raise OSError(5, "Input/output error")

    client = visit(pupil)
    monkeypatch.setattr(os, "fsync", failing)
    for part in "draft", "check", "check":
        answer = send(client, f"/exercises/{EX}/{part}/", source="x = 1", key="a")
        assert (answer.status_code, "disk is full or failing" in answer.text) == (507, True)


@on_sqlite
def test_a_write_outside_the_queue_is_still_flushed_by_sqlite():
    with pytest.raises(OperationalError), writing():
        sql.change("not a statement")
    assert sql.column("PRAGMA synchronous") == [2]


def test_plain_sql_and_the_orm_read_each_others_rows(pupil):
    moment = datetime(2027, 3, 1, 9, 30, 0, 250, UTC)
    row = Progress(pupil=pupil, exercise="मेरा %s", best_at=moment, passed=True, best_score=0.5)
    assert sql.insert(row)
    assert not sql.insert(Progress(pupil=pupil, exercise=row.exercise))
    for read in Progress.objects.get(best_at=moment), *sql.select(Progress, "best_at = %s", moment):
        for field in Progress._meta.concrete_fields:
            assert getattr(read, field.attname) == getattr(row, field.attname)


@pytest.mark.parametrize("seed", range(10))
def test_progress_is_the_sum_of_the_graded_attempts(pupil, seed):
    random, version = Random(seed), catalogue.current(EX)
    catalogue.keep(version)
    graded = []
    for n in range(seed):
        score, exercise = random.choice([0, 0.5, 0.5, 1]), random.choice([EX, EX, EX, "other"])
        made = Attempt(pupil=pupil, exercise=exercise, key=n, version_id=version.digest, hint_id=n)
        made.score, made.passed, made.hints_used = score, score == 1, random.randrange(3)
        made.graded_at = made.created_at if random.random() < 0.8 else None
        made.save()
        graded += [made] if made.graded_at and exercise == EX else []
    progress.recount(pupil.id, EX)
    row, best = Progress.objects.get(), max(graded, key=lambda it: it.score, default=None)
    assert (row.attempts, row.hints_used) == (len(graded), sum(it.hints_used for it in graded))
    assert (row.best_score, row.best_at) == ((best.score, best.created_at) if best else (0, None))
    assert row.passed == any(it.passed for it in graded)
    assert row.failures_in_a_row == len(list(takewhile(lambda it: not it.passed, graded[::-1])))
    last = (graded[-1].id, str(graded[-1].hint_id)) if graded else (None, "")
    assert (row.last_attempt_id, row.hint_id) == last


def test_what_is_recent_is_kept_up_to_its_weight():
    recent = Recent(10)
    for name, weight in ("a", 4), ("b", 4), ("a", 5), ("c", 4), ("too heavy", 11):
        recent.put(name, weight, weight)
    assert [recent.get(it) for it in ("a", "b", "c", "too heavy")] == [5, None, 4, None]
