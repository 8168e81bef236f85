import os
from pathlib import Path

import click

from grader.authoring.new_exercise import create
from grader.cli.shell import quoted
from grader.cli.terminal import helping, lang_option, show
from grader.errors import GraderError
from grader.exercise.loading import load
from grader.exercise.lookup import folders
from grader.text import say


@click.command("new", help=helping(say("For teachers: write a new exercise in the folder ID.")))
@click.argument("folder", metavar="ID", type=click.Path(path_type=Path))
@click.option(
    "--from",
    "program",
    type=click.Path(path_type=Path),
    metavar="PROGRAM",
    help=helping(say("Start from this working program.")),
)
@click.option(
    "--exact",
    is_flag=True,
    help=helping(say("Ask for the program's very words, not the pupil's own.")),
)
@click.option(
    "--input",
    "typed",
    multiple=True,
    metavar="LINE",
    help=helping(say("One line to type, for a program whose input the grader cannot find.")),
)
@lang_option
def command(folder: Path, program: Path | None, exact: bool, typed: tuple[str, ...]) -> None:
    if program is None and (exact or typed):
        raise GraderError(say("`--exact` and `--input` need `--from`."))
    # An id wins over a folder of the same name.
    ex = os.path.join(".", folder) if str(folder) in folders() else str(folder)
    create(folder, program, exact=exact, typed=typed)
    show("new.txt", exercise=load(folder), ex=quoted(ex))
