"""What many machines cost, for sizing: `python -m benchmarks.cluster`.

It needs the extra `cluster`, PostgreSQL and Redis, and starts its own on loopback.
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from statistics import median

import grader
from benchmarks.measuring import ROOT, Scoreboard, megabytes
from grader.classroom.cluster.dispatcher import Workers
from grader.classroom.grading.jobs import Grading
from tests.cluster.browsing import enrol, signed_in
from tests.cluster.machines import Grader, Postgres, Redis, query

EXERCISE = "nearest-neighbour"
ATTEMPTS = ("no-root", "label-typo", "right-plain", "missing-colon", "drops-zeros", "manhattan")
ROUNDS, PUPILS = 300, 30


def sources() -> list[str]:
    """No two are the same, so no result can be reused."""
    texts = [(ROOT / f"tests/attempts/{it}.py").read_text("utf-8") for it in ATTEMPTS]
    return [f"{texts[n % len(texts)]}\nround_number = {n}\n" for n in range(ROUNDS)]


def busy_ms(pid: int | str) -> float:
    """Processor time of a process and of all below it, living or ended."""
    total = 0.0
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        total = sum(map(int, fields[11:15])) * 10
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(map(busy_ms, children.read_text().split()))
    return total


def taken_ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def overhead(board: Scoreboard, url: str) -> None:
    exercise, workers = grader.load(EXERCISE), Workers(url, lambda cores: None)
    jobs = [Grading(exercise, it) for it in sources()]
    pairs = [(taken_ms(it.do), taken_ms(lambda it=it: workers.carry_out(it))) for it in jobs]
    here, there = (median(it) for it in zip(*pairs, strict=True))
    board.figure("A grading in this process, median", f"{here:.1f} ms")
    board.figure("The same through the broker, median", f"{there:.1f} ms")
    board.figure("The broker's overhead", f"{there - here:.1f} ms")


def main() -> None:
    board = Scoreboard()
    with ExitStack() as stack:
        data, tables = (stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(2))
        postgres, redis = (stack.enter_context(closing(it)) for it in (Postgres(tables), Redis()))
        url = postgres.new_database()
        database, broker = {"GRADER_DATABASE_URL": url}, {"GRADER_BROKER_URL": redis.url}
        started = time.perf_counter()
        worker = stack.enter_context(closing(Grader("worker", env=broker))).ready()
        board.figure("grader worker, until it takes jobs", f"{time.perf_counter() - started:.1f} s")
        overhead(board, redis.url)

        node = Grader("serve", "--data", data, "--port", 0, env=database | broker)
        site = stack.enter_context(closing(node)).url
        pupils = [signed_in(site, card) for card in enrol(PUPILS, data, database)]
        parts = {"web node": node, "worker": worker, "PostgreSQL": postgres, "Redis": redis}
        numbers: list[int] = []

        def costs(action: str, ask: Callable[..., tuple[int, dict]]) -> None:
            before = {name: busy_ms(it.process.pid) for name, it in parts.items()}
            for n, source in enumerate(sources()):
                status, answer = ask(pupils[n % PUPILS], n, source)
                assert status == 200, answer
                numbers.append(answer.get("id"))
            for name, it in parts.items():
                each = (busy_ms(it.process.pid) - before[name]) / ROUNDS
                board.figure(f"{action}: processor time, {name}", f"{each:.1f} ms")

        page = f"{site}/exercises/{EXERCISE}"
        costs("Check", lambda pupil, n, source: pupil.check(site, EXERCISE, source))
        costs("Line search", lambda pupil, n, _: pupil.ask(f"{site}/attempts/{numbers[n]}/line/"))
        size = query(url, "SELECT pg_total_relation_size('classroom_attempt')")[0][0]
        costs("Run", lambda pupil, n, source: pupil.ask(f"{page}/run/", source=source))
        costs(
            "Save",
            lambda pupil, n, source: pupil.ask(
                f"{page}/draft/", source=source, revision=n // PUPILS
            ),
        )
        board.figure("An attempt in PostgreSQL", f"{size / ROUNDS / 1000:.1f} KB")
        for name, it in parts.items():
            board.figure(f"Memory (PSS), {name}", f"{megabytes(it.process.pid)[0]:.0f} MB")


if __name__ == "__main__":
    main()
