"""What the commands that open a classroom's data share."""

from pathlib import Path

import click

from grader.cli.terminal import helping
from grader.errors import GraderError
from grader.text import say

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help=helping(say("The folder that holds the classroom's data.")),
)


def existing(data: Path | None) -> Path:
    """The data folder of a classroom that is there already. Opening another would create it."""
    from grader.classroom.server import settings

    data = data or settings.default_folder()
    if not settings.holds_classroom(data):
        raise GraderError(say("There is no classroom in {folder}.", folder=settings.place(data)))
    return data
