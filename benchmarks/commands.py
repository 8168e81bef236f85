"""Time each command and library call on a usual input and on one ten times as large."""

import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import grader
from benchmarks.measuring import GRADER, ROOT, Scoreboard, seconds

ATTEMPTS = ROOT / "tests/attempts"
RIGHT = (ATTEMPTS / "right-plain.py").read_text()
ENDLESS = {
    "nothing changes": (ATTEMPTS / "endless-loop.py").read_text(),
    "counts the wrong way": "n = 0\nwhile n < 5:\n    n -= 1\n",
    "inside try": "while True:\n    try:\n        n = 1\n    except:\n        pass\n",
    "prints": "while True:\n    print('hello')\n",
}


def padded(functions: int) -> str:
    """The right answer, with four more lines for each function."""
    extra = "def f{0}(xs):\n    for x in xs:\n        xs = [x + {0}]\n    return xs\n"
    return RIGHT + "".join(map(extra.format, range(functions)))


def milliseconds(action: Callable[[], object], turns: int) -> float:
    times = []
    for _ in range(turns + 1):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return 1000 * median(times[1:])


def commands(board: Scoreboard, folder: Path) -> None:
    def timed(*arguments: str, status: int = 0) -> float:
        return milliseconds(lambda: seconds([GRADER, *arguments], folder, status), 3)

    exercise = "nearest-neighbour"
    others = ["schema"], ["export", "gradescope", exercise]
    for arguments in ["list"], ["start", exercise], ["lesson", exercise], ["doctor"], *others:
        board.figure(f"grader {arguments[0]}", f"{timed(*arguments):.0f} ms")
    for functions in 25, 250:
        (folder / "a.py").write_text(padded(functions))
        for arguments in ["run"], ["check", exercise]:
            name = f"grader {arguments[0]}, {padded(functions).count(chr(10))} lines"
            board.figure(name, f"{timed(*arguments, 'a.py'):.0f} ms")
    for name, source in ENDLESS.items():
        (folder / "a.py").write_text(source)
        taken = timed("run", "a.py", status=1)
        board.target(f"grader run, endless: {name}", f"{taken:.0f} ms", "500 ms", taken < 500)


def library(board: Scoreboard, folder: Path) -> None:
    taken = milliseconds(lambda: grader.load("nearest-neighbour"), 20)
    board.figure("grader.load", f"{taken:.1f} ms")
    exercise = grader.load("nearest-neighbour")

    def graded(source: str, turns: int) -> float:
        return milliseconds(lambda: grader.grade(exercise, source), turns)

    for source in map(padded, (0, 25, 250)):
        board.figure(f"grader.grade, {source.count(chr(10))} lines", f"{graded(source, 20):.1f} ms")
    for count in 1000, 10_000:
        taken = graded(f"for n in range({count}): print('step', n)\n{RIGHT}", 5)
        board.figure(f"grader.grade, {count} lines printed", f"{taken:.1f} ms")
    for name, source in ENDLESS.items():
        taken = graded(source, 3)
        board.target(f"grader.grade, endless: {name}", f"{taken:.0f} ms", "500 ms", taken < 500)

    # The program does next to no work, so all of this is ours.
    shutil.rmtree(folder)
    folder.mkdir()
    source = "import numpy as np\nx = np.arange(4).sum()\n"
    (folder / "solution.py").write_text(source)
    (folder / "exercise.toml").write_text(
        'title = "Sum"\npackages = "numpy"\n[[check]]\nvalue = "x"'
    )
    exercise = grader.load(folder)
    taken = graded(source, 30)
    board.target("grader.grade with NumPy", f"{taken:.1f} ms", "15 ms", taken < 15)


def main() -> None:
    board = Scoreboard()
    with tempfile.TemporaryDirectory() as name:
        commands(board, Path(name))
        library(board, Path(name))
    board.exit()


if __name__ == "__main__":
    main()
