"""Hold a server's database against the pupils' own record, and against `grader.grade`."""

import sqlite3
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import grader
from benchmarks.school.programs import exercises
from benchmarks.school.pupils import Record
from grader.classroom.server.settings import DATABASE_FILE
from grader.sandbox import pool


def rows(data: Path, query: str) -> list[tuple]:
    with closing(sqlite3.connect(data / DATABASE_FILE, timeout=30)) as database:
        return database.execute(query).fetchall()


def ungraded(data: Path, patience: float = 0) -> int:
    """How many attempts have no verdict, after waiting this long for there to be none."""
    query = "SELECT COUNT(*) FROM classroom_attempt WHERE graded_at IS NULL"
    deadline = time.monotonic() + patience
    while (count := rows(data, query)[0][0]) and time.monotonic() < deadline:
        time.sleep(0.1)
    return count


def losses(data: Path, record: Record) -> Iterator[str]:
    """Whatever was acknowledged and is gone, and whatever is counted twice."""
    if (soundness := rows(data, "PRAGMA integrity_check")) != [("ok",)]:
        yield f"the database is damaged: {soundness}"
    stored = rows(data, "SELECT pupil_id, key, exercise, source, passed FROM classroom_attempt")
    copies = Counter(row[:2] for row in stored)
    by_key = {row[:2]: row[2:] for row in stored}
    for name in copies.keys() - record.attempts.keys():
        yield f"attempt {name} was never sent"
    for name, sent in record.attempts.items():
        if not sent.acknowledged <= copies[name] <= 1:
            yield f"attempt {name} is stored {copies[name]} times"
        elif copies[name] and by_key[name][:2] != (sent.exercise, sent.source):
            yield f"attempt {name} is not what was sent"
        elif sent.passed is not None and sent.passed != by_key[name][2]:
            yield f"attempt {name} has not the verdict that was shown"

    drafts = rows(data, "SELECT pupil_id, exercise, source FROM classroom_draft")
    saved = {row[:2]: row[2] for row in drafts}
    for name, texts in record.drafts.items():
        if saved.get(name) not in texts:
            yield f"draft {name} is older than the one that was acknowledged"

    counted = "SELECT pupil_id, exercise, attempts, best_score FROM classroom_progress"
    summed = """SELECT pupil_id, exercise, COUNT(*), MAX(score) FROM classroom_attempt
        WHERE graded_at IS NOT NULL GROUP BY pupil_id, exercise"""
    for row in set(rows(data, f"{counted} WHERE attempts > 0")) ^ set(rows(data, summed)):
        yield f"progress and attempts disagree: {row}"


def wrong_verdicts(data: Path) -> list[str]:
    """Grade every attempt again, in peace."""

    def differs(row: tuple) -> str | None:
        id, exercise, source, *verdict = row
        report = grader.grade(exercises()[exercise], source)
        due = [report.passed, report.score, report.hints[0].id if report.hints else ""]
        return f"attempt {id} at {exercise} has {verdict}, not {due}" if verdict != due else None

    query = """SELECT id, exercise, source, passed, score, hint_id FROM classroom_attempt
        WHERE graded_at IS NOT NULL"""
    with ThreadPoolExecutor(pool.cores()) as threads:
        return list(filter(None, threads.map(differs, rows(data, query))))
