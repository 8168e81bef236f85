"""Measure how much the first hint tells each of 1,179 failing programs by real students.

The programs are from the data set of Refactory: see `real_class.py`. The rules were tuned on
sequential-search and remove-duplicates; sort-by-age only measures.

`--sample N [--seed S]` prints N random hints beside their programs, to be read.
"""

import argparse
import random
import re
import tempfile
from collections import Counter
from pathlib import Path
from time import process_time

import grader
from benchmarks import real_class
from benchmarks.against_peers import distinct_attempts
from benchmarks.measuring import Scoreboard
from grader.checks.core.registry import PLAIN_HINTS
from grader.feedback import repair
from grader.feedback.hints import hints_for
from grader.judge.attempt import Attempt
from grader.judge.solving import answer_key
from grader.report import Hint

TUNED_ON = ("sequential-search", "remove-duplicates")
#: These say what the exception means, and name no cause in the program.
MEANING_ONLY = {
    "syntax-error", "wrong-kind-of-value", "unusable-value", "index-not-there", "key-not-there",
}  # fmt: skip
UNEXPLAINED = {"error", "not-passed"}


def is_concrete(hint: Hint, attempt: Attempt) -> bool:
    """An explained error, or the failing example itself; in English and in Hindi."""
    verdict = None if attempt.focus is None else attempt.verdicts[attempt.focus]
    call = verdict and verdict.failure and verdict.failure.trial.expected.shown_call
    has_example = bool(call) and all(call in text for text in hint.text.shown("both"))
    is_explained = attempt.crash or (verdict and verdict.failure and verdict.failure.stop)
    in_hindi = re.search("[क-ह]", hint.text.hi) is not None
    return in_hindi and (has_example or (bool(is_explained) and hint.id not in UNEXPLAINED))


def is_specific(hint: Hint) -> bool:
    """A cause or a symptom. A line counts only where the search has confirmed it."""
    return hint.id not in PLAIN_HINTS | MEANING_ONLY | UNEXPLAINED


def milliseconds(attempts: list[Attempt]) -> float:
    start = process_time()
    for attempt in attempts:
        hints_for(attempt)
    return (process_time() - start) / len(attempts) * 1000


def failing(folder: Path, programs: list[dict]) -> list[Attempt]:
    keys = {it.name: answer_key(grader.load(it / "course")) for it in real_class.unpack(folder)}
    return [Attempt.of(keys[it["question"]], it["source"]) for it in programs]


def measure(folder: Path, programs: list[dict]) -> None:
    board, attempts = Scoreboard(), failing(folder, programs)
    board.figure("Processor time for a real program's hints", f"{milliseconds(attempts):.2f} ms")
    key = answer_key(grader.load("nearest-neighbour"))
    made = [it for source in distinct_attempts(500) if not (it := Attempt.of(key, source)).passed]
    hints_for(made[0])
    board.figure("The same, for nearest-neighbour", f"{milliseconds(made):.2f} ms")
    counts: dict[str, Counter[str]] = {}
    for program, attempt in zip(programs, attempts, strict=True):
        hints = hints_for(attempt)
        at_once = is_specific(hints[0])
        located = at_once or repair.locate(attempt, hints, fix=False)[0][0] != hints[0]
        for group in program["question"], "all":
            counts.setdefault(group, Counter()).update(
                all=1, concrete=is_concrete(hints[0], attempt), at_once=at_once, located=located
            )
    for group, count in sorted(counts.items()):
        shares = (f"{count[it] / count['all']:.1%}" for it in ("at_once", "located"))
        board.figure(f"Specific without, with the search: {group}", ", ".join(shares))
    total = counts["all"]
    concrete, specific = total["concrete"] / total["all"], total["located"] / total["all"]
    board.target("An example or explained error, in both", f"{concrete:.1%}", "100%", concrete == 1)
    board.target("A cause, a symptom or a line", f"{specific:.1%}", "90%", specific >= 0.9)
    board.exit()


def sample(folder: Path, programs: list[dict]) -> None:
    for number, attempt in enumerate(failing(folder, programs), 1):
        hint = repair.locate(attempt, hints_for(attempt))[0][0]
        print(f"--- {number}")
        for n, line in enumerate(attempt.program.source.split("\n"), 1):
            if line.strip():
                print(f"{n}{'>' if n == hint.line else ' '}{line}")
        print(f"{hint.id}: {hint.text.en}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tuning", action="store_true", help="sample the tuning questions only")
    options = parser.parse_args()
    programs = [it for it in real_class.programs() if not it["passes"]]
    with tempfile.TemporaryDirectory() as folder:
        if options.sample is None:
            measure(Path(folder), programs)
        programs = [it for it in programs if it["question"] in TUNED_ON or not options.tuning]
        sample(Path(folder), random.Random(options.seed).sample(programs, options.sample))


if __name__ == "__main__":
    main()
