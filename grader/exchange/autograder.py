"""What runs on Gradescope for each submission. `run_autograder` starts it."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import msgspec

from grader.errors import GraderError
from grader.exchange.exporters import gradescope
from grader.exchange.exporters.atomic_files import replacing
from grader.exchange.importers.file_trees import File, tree_at
from grader.exchange.importers.submissions import Submission, without_hidden
from grader.exchange.results import grade_all
from grader.exercise.loading import load
from grader.sandbox.walls.selection import unavailable
from grader.text import say


def run(root: Path) -> None:
    """Grade what is in Gradescope's folder. If the grader fails, no score is written."""
    target = root / "results/results.json"
    target.unlink(missing_ok=True)
    (folder,) = (root / "source/exercise").iterdir()
    exercise = load(folder)
    lang = (root / "source/language").read_text("utf-8").strip()
    try:
        with ExitStack() as zips:
            tree = tree_at(str(root / "submission"), zips)
            files = [tree] if isinstance(tree, File) else without_hidden(tree)[0].all_files()
            submission = Submission("", tree.place, tuple(files))
            (result,) = grade_all(exercise, [submission], jobs=1, locate=True)
        _write(target, gradescope.results_of(exercise, result, lang))
    except GraderError:
        if unavailable(exercise.packages):
            cause = say(
                "Your program was not graded, and that is not your fault: this computer cannot "
                "run {names} in a sandbox. Tell your teacher.",
                names=", ".join(exercise.packages),
            )
            _write(target, gradescope.unmarked(cause, lang))
        raise


def _write(target: Path, results: dict[str, Any]) -> None:
    target.parent.mkdir(exist_ok=True)
    with replacing(target) as file:
        file.write(msgspec.json.encode(results))


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]))
    except GraderError as error:
        print(*error.text.shown("both"), sep="\n", file=sys.stderr)
        sys.exit(2)
