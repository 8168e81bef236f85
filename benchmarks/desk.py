"""Time the desk's pages and the API's routes, with 60 pupils, 30 exercises and 50,000 attempts.

Requests go through Django's whole stack, gzip included, but not over a socket. The same pages are
asked for in a class of 6, whose query counts the large class must not exceed. Last, the whole
school is backed up and restored.
"""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

import grader
from benchmarks.commands import padded
from benchmarks.measuring import GRADER, ROOT, Scoreboard, seconds
from grader.classroom.settings import open_classroom

PUPILS, EXERCISES, ATTEMPTS = 60, 30, 50_000
TARGET_MS, ROUNDS = 200, 7
PASSWORD = "chalk and duster"


def filled_class(teacher: Any, size: int, attempts: int) -> Any:
    """The worst case for the board: all are at work now, and half the work is unfinished."""
    from django.utils import timezone

    from grader.classroom import catalogue, models, progress, syllabus
    from grader.classroom.database import writing

    chance, now = random.Random(size), timezone.now()
    school_class = models.SchoolClass.objects.create(teacher=teacher, name=f"Class of {size}")
    pupils = [
        models.Pupil.objects.create(school_class=school_class, name=f"विद्यार्थी {n}", roll=str(n))
        for n in range(1, size + 1)
    ]
    first = "nearest-neighbour"
    ids = [first, *(it for it in syllabus.course().ids if it != first)][:EXERCISES]
    samples = [ROOT / f"tests/attempts/{it}.py" for it in ("no-root", "manhattan", "caret")]
    for id in ids:
        version = catalogue.shipped()[id]
        catalogue.keep(version)
        models.Assignment.objects.create(school_class=school_class, exercise=id, due_at=now)
        exercise = version.exercise
        sources = [exercise.starter, exercise.starter + "\nprint(x)"]
        sources += [it.read_text(encoding="utf-8") for it in samples if id == first]
        *wrong, right = [(it, grader.grade(exercise, it)) for it in [*sources, exercise.solution]]
        each = -(-attempts // (size * len(ids)))
        rows = []
        for pupil in pupils:
            tries = chance.choices(wrong, k=each)
            tries[-1] = chance.choice([right, tries[-1]])
            rows += [
                models.Attempt(
                    pupil=pupil,
                    exercise=id,
                    key=f"{id}-{n}",
                    version_id=version.digest,
                    source=source,
                    created_at=now - timedelta(minutes=each - n),
                    graded_at=now,
                    passed=report.passed,
                    score=report.score,
                    hint_id=report.hints[0].id if report.hints else "",
                    report_json=report.to_json(),
                )
                for n, (source, report) in enumerate(tries)
            ]
        with writing():
            models.Attempt.objects.bulk_create(rows)
            for pupil in pupils:
                progress.recount(pupil.id, id)
    return school_class


def pages(client: Any, school_class: Any) -> dict[str, Callable[[], Any]]:
    from django.urls import reverse

    from grader.classroom.models import Attempt

    attempt = Attempt.objects.filter(pupil__school_class=school_class, passed=False).earliest("id")
    routes = [
        ((), "home account school exercises new-exercise"),
        ((school_class.id,), "board pupils cards assign marks settings"),
        ((school_class.id, attempt.exercise), "regrade"),
        ((school_class.id, "csv"), "marks-file"),
        ((attempt.pupil_id,), "pupil qr-code"),
        ((attempt.pupil_id, attempt.exercise), "work"),
        ((attempt.id,), "project name-mistake"),
        (("own",), "editor"),
    ]
    found = {
        name: partial(client.get, reverse(f"desk-{name}", args=arguments))
        for arguments, names in routes
        for name in names.split()
    }
    live = partial(client.post, reverse("desk-live", args=[school_class.id]))
    xlsx = reverse("desk-marks-file", args=[school_class.id, "xlsx"])
    return (
        found
        | api_routes(client, school_class)
        | {
            "marks-file, xlsx": partial(client.get, xlsx),
            "live, redrawn": partial(live, {}, "application/json"),
        }
    )


def api_routes(client: Any, school_class: Any) -> dict[str, Callable[[], Any]]:
    from grader.classroom.api import tokens

    headers = {"Authorization": f"Bearer {tokens.issue(school_class.teacher, 'timing')}"}
    get = partial(client.get, headers=headers)
    grading = "/api/exercises/nearest-neighbour/grade/"
    post = partial(client.post, grading, content_type="application/json", headers=headers)
    return {
        **{f"API {it}": partial(get, f"/api/{it}") for it in ("exercises/", "classes/")},
        "API openapi.json": partial(get, "/api/openapi.json"),
        "API results": partial(get, f"/api/classes/{school_class.id}/results/"),
        "API grade, 123 lines": partial(post, {"source": padded(25)}),
        "API grade, 1,023 lines": partial(post, {"source": padded(250)}),
    }


def moving(board: Scoreboard, data: Path) -> None:
    with tempfile.TemporaryDirectory() as elsewhere:
        for command, folder in ("backup", data), ("restore", "restored"):
            taken = seconds([GRADER, command, "school.backup", "--data", folder], Path(elsewhere))
            board.figure(f"grader {command}", f"{taken:.1f} s")


def measured(ask: Callable[[], Any]) -> tuple[float, float, int]:
    """Median milliseconds on the clock and of the processor, and the number of queries."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    ask()
    with CaptureQueriesContext(connection) as queries:
        if (status := ask().status_code) != 200:
            raise SystemExit(f"{ask} answered {status}")
    count, clock, processor = len(queries), [], []
    for _ in range(ROUNDS):
        started = time.perf_counter(), time.process_time()
        ask().getvalue()
        clock.append(time.perf_counter() - started[0])
        processor.append(time.process_time() - started[1])
    return statistics.median(clock) * 1000, statistics.median(processor) * 1000, count


def main(data: Path) -> None:
    open_classroom(data)
    from django.test import Client

    from grader.classroom.desk import accounts, publishing, shelf

    teacher = accounts.create("Teacher", "teacher", PASSWORD, is_admin=True)
    folder = publishing.folder_of(shelf.find(teacher, "nearest-neighbour"))
    publishing.create(teacher, "own", folder)
    client = Client(SERVER_NAME="localhost", HTTP_ACCEPT_ENCODING="gzip")
    client.post("/desk/sign-in/", {"username": "teacher", "password": PASSWORD})
    small = pages(client, filled_class(teacher, 6, 500))
    counts = {name: measured(ask)[2] for name, ask in small.items()}
    board = Scoreboard()
    for name, ask in pages(client, filled_class(teacher, PUPILS, ATTEMPTS)).items():
        clock, processor, queries = measured(ask)
        label = f"{name} (CPU {processor:.0f} ms; queries {counts[name]} -> {queries})"
        met = clock <= TARGET_MS and queries <= counts[name]
        board.target(label, f"{clock:.0f} ms", f"{TARGET_MS} ms", met)
    moving(board, data)
    board.exit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        main(Path(data))
