"""Draft the charts and drawings of `../shared/pictures` with no edit, and grade their answers.

python -m benchmarks.pictures
"""

import statistics
import tempfile
from pathlib import Path

from benchmarks.measuring import ROOT, Scoreboard
from benchmarks.practicals import measure

PICTURES = ROOT.parent / "shared/pictures"
RIGHTLY_JUDGED_PERCENT = 95
CHECK_MILLISECONDS = {"turtle": 15, "chart": 60}


def main() -> None:
    board = Scoreboard()
    for kind, limit in CHECK_MILLISECONDS.items():
        with tempfile.TemporaryDirectory() as temporary:
            folders = sorted(PICTURES.glob(f"{kind}-*"))
            measured = [measure(it, Path(temporary) / it.name) for it in folders]
        for label in "right", "wrong":
            answers = [it for own in measured for it in own.answers if it.label == label]
            good = sum(not it.is_miss for it in answers)
            board.target(
                f"{kind}: {label} answers judged rightly",
                f"{good}/{len(answers)}",
                f">= {RIGHTLY_JUDGED_PERCENT}%",
                100 * good >= RIGHTLY_JUDGED_PERCENT * len(answers),
            )
        median = 1000 * statistics.median(it.check_seconds for it in measured if it.check_seconds)
        board.target(
            f"{kind}: a warm check, median", f"{median:.1f} ms", f"{limit} ms", median < limit
        )
    board.exit()


if __name__ == "__main__":
    main()
