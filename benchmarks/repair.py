"""Search for a fix of each failing program of a real class. `real_class.py` credits the data.

The rules were written with all three questions in sight, so a new question may do worse.
"""

import os
import tempfile
import time
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import grader
from benchmarks.measuring import Scoreboard
from benchmarks.real_class import programs, unpack
from grader.feedback.repair.edits import lines_changed
from grader.grading import grade_in_stages


class Result(NamedTuple):
    #: A fix of at most three lines was found, and passes when it is graded afresh.
    fixed: bool
    #: It also passes the `wider` exercise, whose inputs the search never sees.
    holds_widely: bool
    seconds: float
    processor_seconds: float


def processor_seconds(pid: int) -> float:
    """Of a process, and of all below it, living or not."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    total = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        total += processor_seconds(int(child))
    return total


def search(course: grader.Exercise, wider: grader.Exercise, source: str) -> Result:
    _, locate = grade_in_stages(course, source)
    before, start = processor_seconds(os.getpid()), time.perf_counter()
    fix = locate(True).fix
    seconds, used = time.perf_counter() - start, processor_seconds(os.getpid()) - before
    fixed = fix is not None and grader.grade(course, fix).passed and lines_changed(source, fix) <= 3
    return Result(fixed, fixed and grader.grade(wider, fix).passed, seconds, used)


def main() -> None:
    board, results = Scoreboard(), []
    failing = [it for it in programs() if not it["passes"]]
    with tempfile.TemporaryDirectory() as folder:
        for question in unpack(Path(folder)):
            course, wider = (grader.load(question / name) for name in ("course", "wider"))
            sources = [it["source"] for it in failing if it["question"] == question.name]
            own = [search(course, wider, source) for source in sources]
            results += own
            share, name = mean(it.fixed for it in own), f"{question.name}, {len(own)} programs"
            result = f"{share:.1%} fixed, mean {mean(it.seconds for it in own):.2f} s"
            if question.name == "sort-by-age":
                board.target(name, result, "62%", share >= 0.62)
            else:
                board.figure(name, result)
    fixed, widely, seconds, used = zip(*results, strict=True)
    share, average, worst = mean(fixed), mean(seconds), max(seconds)
    board.target("A confirmed fix of at most three lines", f"{share:.1%}", "72%", share >= 0.72)
    board.figure("Of those, right on generated inputs too", f"{sum(widely) / sum(fixed):.1%}")
    board.target("Time for the search, mean", f"{average:.2f} s", "0.12 s", average <= 0.12)
    board.target("Time for the search, worst", f"{worst:.2f} s", "2 s", worst <= 2)
    board.figure("Processor time, mean and worst", f"{mean(used):.2f} s, {max(used):.2f} s")
    board.exit()


if __name__ == "__main__":
    main()
