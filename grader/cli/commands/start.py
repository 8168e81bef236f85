import os
import re
from pathlib import Path

import click

from grader.cli.shell import quoted
from grader.cli.terminal import complain, helping, lang_option, show
from grader.errors import ExerciseError
from grader.exercise.loading import load
from grader.exercise.model import Exercise
from grader.lessons.course import lesson_for
from grader.sandbox.walls.selection import unavailable
from grader.text import say

# An exercise from a stranger must not be able to leave code or settings in the pupil's folder.
_DATA_FILE = re.compile(r"\w[^/\\:]*\.(txt|csv|tsv)", re.IGNORECASE)


@click.command("start", help=helping(say("Write an exercise's starter file, and show its task.")))
@click.argument("ex")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@lang_option
def command(ex: str, file: Path | None) -> None:
    exercise = load(ex)
    file = file or Path(f"{exercise.id}.py")
    written = _create(file, exercise.starter.replace("\n", os.linesep).encode())
    # Beside the program, where the pupil can read them and an editor's Run button finds them.
    data = filter(_DATA_FILE.fullmatch, exercise.files)
    copied = [name for name in data if _create(file.parent / name, exercise.files[name])]
    show(
        "start.txt",
        exercise=exercise,
        file=file,
        written=written,
        copied=copied,
        obstacle=unavailable(exercise.packages),
        has_lesson=_has_lesson(exercise),
        typed_ex=quoted(ex),
        typed_file=quoted(file),
    )


def _create(path: Path, contents: bytes) -> bool:
    """False if something of that name is there already."""
    try:
        with path.open("xb") as file:
            file.write(contents)
    except FileExistsError:
        return False
    return True


def _has_lesson(exercise: Exercise) -> bool:
    try:
        return lesson_for(exercise.path) is not None
    except ExerciseError as error:
        complain(error.text)
        return False
