"""Time `grader verify` and `grader new --from`: python -m benchmarks.authoring"""

import resource
import statistics
import tempfile
from pathlib import Path

from benchmarks.measuring import GRADER, ROOT, Command, Scoreboard, seconds
from grader.exercise.loading import load
from grader.exercise.lookup import folders

TARGET_SECONDS = 2
ROUNDS = 3
#: Checks so weak that many mutations survive, and a better check is sought for each.
WEAK = 'title = "Weak"\n[[check]]\nvalue = "count_vowels(\'a\'), largest([1]), gcd(0, 0)"\n'


def timed(command: Command, folder: Path, status: int = 0) -> tuple[float, float]:
    """Seconds on the clock, and of the processor in all the command's processes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    wall = seconds(command, folder, status)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def verifying(exercise: str, folder: Path) -> tuple[float, float]:
    return sorted(timed([GRADER, "verify", exercise], folder) for _ in range(ROUNDS))[ROUNDS // 2]


def main() -> None:
    board = Scoreboard()

    def slowest(what: str, times: dict[str, tuple[float, float]], *, has_target: bool) -> None:
        name = max(times, key=lambda it: times[it])
        wall, processor = times[name]
        median = statistics.median(it[0] for it in times.values())
        board.figure(f"{what}: median of {len(times)}", f"{median:.2f} s")
        if has_target:
            met = wall < TARGET_SECONDS
            board.target(f"  slowest, {name}", f"{wall:.2f} s", f"{TARGET_SECONDS} s", met)
        else:
            board.figure(f"  slowest, {name}", f"{wall:.2f} s")
        board.figure("  its processor time", f"{processor:.2f} s")

    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        shipped = {name: verifying(name, folder) for name in folders()}
        heavy = {name: shipped.pop(name) for name in list(shipped) if load(name).packages}
        slowest("verify, shipped exercises", shipped, has_target=True)
        if heavy:
            slowest("verify, with NumPy, pandas or scikit-learn", heavy, has_target=False)
        drafts = {
            it.stem: timed([GRADER, "new", it.stem, "--from", it], folder)
            for it in sorted(ROOT.glob("tests/authoring/samples/*.py"))
        }
        slowest("new --from", drafts, has_target=False)
        slowest("verify, drafts", {it: verifying(it, folder) for it in drafts}, has_target=True)
        (folder / "uncalled/exercise.toml").write_text(WEAK, encoding="utf-8")
        weak = timed([GRADER, "verify", "uncalled"], folder, status=1)
        slowest("verify, weak checks", {"uncalled": weak}, has_target=True)
    board.exit()


if __name__ == "__main__":
    main()
