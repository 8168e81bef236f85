"""Time each command and library call on a usual input and on one ten times as large."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import grader
from benchmarks.against_peers import distinct_attempts
from benchmarks.measuring import GRADER, ROOT, Scoreboard, seconds
from grader.exercise.lookup import folders

TODOS = 3, 30
ATTEMPTS = ROOT / "tests/attempts"
RIGHT = (ATTEMPTS / "right-plain.py").read_text()
#: The first four can be proved endless, and the others run to the limit.
ENDLESS = {
    "nothing changes": (ATTEMPTS / "endless-loop.py").read_text(),
    "counts the wrong way": "n = 0\nwhile n < 5:\n    n -= 1\n",
    "inside try": "while True:\n    try:\n        n = 1\n    except:\n        pass\n",
    "prints": "while True:\n    print('hello')\n",
    "never repeats": "n = 1\nwhile n % 2:\n    n += 2\n",
    "slow turns": "xs = list(range(50_000))\nwhile xs:\n    xs = sorted(xs) + [0]\n",
    "one long call": "sum(range(10**13))\n",
}


def padded(functions: int) -> str:
    """The right answer, with four more lines for each function."""
    extra = "def f{0}(xs):\n    for x in xs:\n        xs = [x + {0}]\n    return xs\n"
    return RIGHT + "".join(map(extra.format, range(functions)))


def written_exercise(folder: Path, todos: int) -> Path:
    """An exercise with a function, two checks and a page of lesson for each TODO."""
    todo = (
        '[[todo]]\ntitle = "Scale by {0}"\nhints = ["Multiply."]\n'
        '[[todo.check]]\nvalue = "scale{0}(x)"\nfor_any.x = "randint(-99, 99)"\n'
        '[[todo.check]]\nvalue = "scale{0}(2)"\n'
    )
    page = "## Part {0}\n\n" + "A number can be multiplied by another. " * 40 + "\n\n"
    parts = {
        "exercise.toml": ('title = "Scaling"\n', todo),
        "solution.py": ("", "def scale{0}(x):\n    return x * {0}\n"),
        "starter.py": ("", "def scale{0}(x):\n    # TODO {0}\n    return 0\n"),
        "lesson.en.md": ("# Scaling\n\n", page),
    }
    folder.mkdir(parents=True)
    for name, (head, part) in parts.items():
        (folder / name).write_text(head + "".join(map(part.format, range(1, todos + 1))))
    return folder


def milliseconds(action: Callable[[], object], turns: int) -> float:
    times = []
    for _ in range(turns + 1):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return 1000 * median(times[1:])


def commands(board: Scoreboard, folder: Path) -> None:
    def timed(*arguments: str, status: int = 0, turns: int = 3) -> float:
        return milliseconds(lambda: seconds([GRADER, *arguments], folder, status), turns)

    exercise = "nearest-neighbour"
    for command in "doctor", "schema":
        board.figure(f"grader {command}", f"{timed(command):.0f} ms")
    shipped = len(folders())
    board.figure(f"grader list, {shipped} exercises", f"{timed('list'):.0f} ms")
    for number in range(9 * shipped):
        written_exercise(folder / f"own/own-{number}", 3)
    with patch.dict(os.environ, GRADER_EXERCISES=str(folder / "own")):
        board.figure(f"grader list, {10 * shipped} exercises", f"{timed('list'):.0f} ms")
    for todos in TODOS:
        own = str(written_exercise(folder / f"scaling-{todos}", todos))
        solution = f"{own}/solution.py"
        for arguments in (
            ["start", own],
            ["lesson", own],
            ["check", own, solution],
            ["verify", own],
            ["export", "gradescope", own],
        ):
            board.figure(f"grader {arguments[0]}, {todos} TODOs", f"{timed(*arguments):.0f} ms")
        taken = seconds([GRADER, "new", f"new-{todos}", "--from", solution], folder)
        board.figure(f"grader new --from, {todos} functions", f"{1000 * taken:.0f} ms")
    for functions in 25, 250:
        (folder / "a.py").write_text(padded(functions))
        for arguments in ["run"], ["check", exercise]:
            name = f"grader {arguments[0]}, {padded(functions).count(chr(10))} lines"
            board.figure(name, f"{timed(*arguments, 'a.py'):.0f} ms")
    for name, source in ENDLESS.items():
        (folder / "a.py").write_text(source)
        taken = timed("run", "a.py", status=1, turns=1)
        board.target(f"grader run, endless: {name}", f"{taken:.0f} ms", "3 s", taken < 3000)


def library(board: Scoreboard, folder: Path) -> None:
    for todos in TODOS:
        taken = milliseconds(partial(grader.load, folder / f"scaling-{todos}"), 20)
        board.figure(f"grader.load, {todos} TODOs", f"{taken:.1f} ms")
    exercise = grader.load("nearest-neighbour")
    for count in 200, 2000:
        attempts = [(f"{n}", source) for n, source in enumerate(distinct_attempts(count))]
        taken = milliseconds(lambda it=attempts: list(grader.grade_many(exercise, it)), 3)
        board.figure(f"grader.grade_many, {count} distinct attempts", f"{taken:.0f} ms")

    def graded(source: str, turns: int) -> float:
        return milliseconds(lambda: grader.grade(exercise, source), turns)

    for source in map(padded, (0, 25, 250)):
        board.figure(f"grader.grade, {source.count(chr(10))} lines", f"{graded(source, 20):.1f} ms")
    for count in 1000, 10_000:
        taken = graded(f"for n in range({count}): print('step', n)\n{RIGHT}", 5)
        board.figure(f"grader.grade, {count} lines printed", f"{taken:.1f} ms")
    for name, source in ENDLESS.items():
        taken = graded(source, 1)
        board.target(f"grader.grade, endless: {name}", f"{taken:.0f} ms", "3 s", taken < 3000)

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
