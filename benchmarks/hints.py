"""Measure how often the first hint is on the line of the mistake, and write the hints for reading.

The folder has `labels.csv`, with the columns exercise, file, lines and cause, and each attempt as
EXERCISE/FILE. An exercise is the course's one of that name, unless it is in EXERCISE/exercise/.

Whether a hint names the cause is for a reader to say, from the file that this writes.
"""

import argparse
import csv
from pathlib import Path
from statistics import mean
from time import perf_counter
from typing import NamedTuple

import grader
from benchmarks.measuring import Scoreboard
from grader.grading import grade_in_stages
from grader.report import Hint

ROOT = Path(__file__).parent.parent


class Hinted(NamedTuple):
    name: str
    source: str
    lines: set[int]
    cause: str
    #: None if the attempt passes.
    hint: Hint | None
    #: How long the slow stage took.
    seconds: float


def hinted(folder: Path, label: dict[str, str]) -> Hinted:
    name, own = f"{label['exercise']}/{label['file']}", folder / label["exercise"] / "exercise"
    source = (folder / name).read_text("utf-8")
    _, located = grade_in_stages(grader.load(own if own.is_dir() else label["exercise"]), source)
    start = perf_counter()
    hint = next(iter(located(False).hints), None)
    lines = set(map(int, label["lines"].split()))
    return Hinted(name, source, lines, label["cause"], hint, perf_counter() - start)


def for_reading(it: Hinted) -> str:
    line = it.hint and it.hint.line
    code = [
        f"{n:3}{'>' if n == line else ' '} {text}"
        for n, text in enumerate(it.source.split("\n"), 1)
        if text.strip()
    ]
    said = [f"Hint (line {line}): {it.hint.text.en}", it.hint.text.hi] if it.hint else ["Passes."]
    label = f"Label (lines {sorted(it.lines)}): {it.cause}"
    return "\n".join([f"=== {it.name}", *code, label, *said, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "../shared/weak-attempts")
    parser.add_argument("--write", type=Path, default=ROOT / "build/hints.txt")
    options = parser.parse_args()
    with (options.folder / "labels.csv").open(encoding="utf-8-sig", newline="") as file:
        found = [hinted(options.folder, it) for it in csv.DictReader(file)]
    options.write.parent.mkdir(parents=True, exist_ok=True)
    options.write.write_text("\n".join(map(for_reading, found)), "utf-8")

    named = [it.hint.line in it.lines for it in found if it.hint and it.hint.line]
    right, wrong = named.count(True) / len(found), named.count(False) / len(found)
    seconds = [it.seconds for it in found]
    board = Scoreboard()
    board.figure("Attempts", str(len(found)))
    board.figure("Their hints, to be read", str(options.write))
    board.target("On a labelled line", f"{right:.1%}", "85%", right >= 0.85)
    board.target("On another line", f"{wrong:.1%}", "4%", wrong <= 0.04)
    board.target("The slow stage: mean", f"{mean(seconds):.3f} s", "0.12 s", mean(seconds) <= 0.12)
    board.target("The slow stage: worst", f"{max(seconds):.2f} s", "2 s", max(seconds) <= 2)
    board.exit()


if __name__ == "__main__":
    main()
