"""Draft teachers' programs with no edit, and grade pupils' answers to them.

    python -m benchmarks.practicals [FOLDER] [--only NAME...]

FOLDER has a folder for each practical: `program.py`, its data files, and answers in `right/` and
`wrong/`, or named `right-*.py` and `wrong-*.py`. The default is `../shared/practicals`.
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import grader
from benchmarks.measuring import ROOT, Scoreboard
from grader.authoring.new_exercise import create

PRACTICALS = ROOT.parent / "shared/practicals"
#: The answers, their verdict, and the least and the most that may get it, in percent.
TARGETS = [
    ("right", "passed", 90, 100),
    ("right", "failed", 0, 3),
    ("wrong", "passed", 0, 3),
    ("wrong", "undecided", 0, 15),
]
DRAFT_SECONDS = 3
CHECK_MILLISECONDS = 25


class Graded(NamedTuple):
    path: Path
    label: str
    verdict: str
    hint: str

    @property
    def is_miss(self) -> bool:
        return self.verdict != ("passed" if self.label == "right" else "failed")


class Practical(NamedTuple):
    answers: list[Graded]
    draft_seconds: float
    #: None if there is no draft.
    check_seconds: float | None


def answers_to(practical: Path) -> list[tuple[Path, str]]:
    return [
        (path, label)
        for label in ("right", "wrong")
        for path in sorted([*practical.glob(f"{label}/*.py"), *practical.glob(f"{label}-*.py")])
    ]


def measure(practical: Path, folder: Path) -> Practical:
    """A program that gives no draft counts against every one of its answers."""
    start = time.perf_counter()
    try:
        create(folder, practical / "program.py")
    except grader.GraderError as error:
        worst = {"right": "failed", "wrong": "passed"}
        lost = [Graded(*it, worst[it[1]], f"no draft: {error}") for it in answers_to(practical)]
        return Practical(lost, time.perf_counter() - start, None)
    drafted = time.perf_counter() - start
    exercise = grader.load(folder)
    grader.grade(exercise, exercise.solution)
    graded, times = [], []
    for path, label in answers_to(practical):
        start = time.perf_counter()
        report = grader.grade(exercise, path.read_bytes())
        times.append(time.perf_counter() - start)
        verdict = "passed" if report.passed else "undecided" if report.undecided else "failed"
        graded.append(
            Graded(path, label, verdict, report.hints[0].text["en"] if report.hints else "")
        )
    return Practical(graded, drafted, statistics.median(times) if times else None)


def shares(answers: list[Graded]) -> dict[tuple[str, str], tuple[int, int]]:
    """For each label and verdict: how many, and out of how many."""
    counts = Counter((it.label, it.verdict) for it in answers)
    totals = Counter(it.label for it in answers)
    verdicts = "passed", "failed", "undecided"
    return {(label, it): (counts[label, it], totals[label]) for label in totals for it in verdicts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=PRACTICALS)
    parser.add_argument("--only", nargs="+", metavar="NAME", help="only these practicals")
    options = parser.parse_args()
    folders = [it.parent for it in sorted(options.folder.glob("*/program.py"))]
    folders = [it for it in folders if not options.only or it.name in options.only]
    if not folders:
        parser.error(f"{options.folder} holds no such practicals")
    with tempfile.TemporaryDirectory() as temporary:
        measured = [measure(it, Path(temporary) / it.name) for it in folders]
    answers = [answer for it in measured for answer in it.answers]
    for it in answers:
        if it.is_miss:
            print(f"{it.path.relative_to(options.folder)}: {it.verdict}. {it.hint[:300]}")
    board, found = Scoreboard(), shares(answers)
    board.figure("practicals", str(len(folders)))
    for label, verdict, least, most in TARGETS:
        count, total = found.get((label, verdict), (0, 0))
        share = 100 * count / total if total else least
        target = f">= {least}%" if least else f"<= {most}%"
        value = f"{count}/{total} {share:.1f}%"
        board.target(f"{label} answers {verdict}", value, target, least <= share <= most)
    drafting = statistics.median(it.draft_seconds for it in measured)
    board.target(
        "a draft, median", f"{drafting:.2f} s", f"{DRAFT_SECONDS} s", drafting < DRAFT_SECONDS
    )
    board.figure("  the slowest", f"{max(it.draft_seconds for it in measured):.2f} s")
    if checks := [1000 * it.check_seconds for it in measured if it.check_seconds]:
        median, limit = statistics.median(checks), CHECK_MILLISECONDS
        board.target("a warm check, median", f"{median:.1f} ms", f"{limit} ms", median < limit)
        board.figure("  the slowest practical", f"{max(checks):.1f} ms")
    board.exit()


if __name__ == "__main__":
    main()
