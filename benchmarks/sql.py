"""Time a warm check of SQL, and of a Python program that uses MySQL.

python -m benchmarks.sql
"""

import statistics
import time
from pathlib import Path

import grader
from benchmarks.measuring import Scoreboard
from grader.code_languages import SQL
from grader.exercise.loading import assemble
from grader.exercise.model import Exercise

ROUNDS = 100
QUESTION = "SELECT Title, Price FROM book WHERE Price <= 150;"


def milliseconds(exercise: Exercise, attempt: str, *, passes: bool) -> float:
    """The median. Each round's text differs, so that nothing of the last can be used again."""
    times = []
    for n in range(ROUNDS + 5):
        text = attempt.replace("SELECT ", f"SELECT /* {n} */ ")
        start = time.perf_counter()
        assert grader.grade(exercise, text).passed == passes
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[5:])


def main() -> None:
    board, fair, keeper = Scoreboard(), grader.load("book-fair"), grader.load("stock-keeper")
    one = assemble(Path("one"), 'title = "One"\n[[check]]', QUESTION, "", fair.files, SQL)
    for name, exercise, attempt, passes in [
        ("One SQL question, right", one, QUESTION, True),
        ("One SQL question, wrong, with its hint", one, QUESTION.replace("<=", "<"), False),
        ("Four SQL questions, right", fair, fair.solution, True),
        ("Python with MySQL, four checks, right", keeper, keeper.solution, True),
    ]:
        taken = milliseconds(exercise, attempt, passes=passes)
        board.target(name, f"{taken:.1f} ms", "< 15 ms", taken < 15)
    board.exit()


if __name__ == "__main__":
    main()
