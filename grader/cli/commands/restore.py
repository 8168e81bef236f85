import os
from pathlib import Path

import click

from grader.cli.classroom import data_option
from grader.cli.terminal import helping, lang_option, tell
from grader.errors import GraderError
from grader.text import say


@click.command("restore", help=helping(say("Bring a classroom back from its backup.")))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@click.option(
    "--replace",
    is_flag=True,
    help=helping(say("Replace a classroom that is there already, after saving a backup of it.")),
)
@lang_option
def command(file: Path, data: Path | None, replace: bool) -> None:
    from grader.classroom.server import settings
    from grader.exchange.exporters.atomic_files import create_beside

    data = data or settings.default_folder()
    settings.open_classroom(data)
    place = settings.place(data)

    from grader.classroom.server import backups

    if not backups.is_empty():
        if not replace:
            cause = say("{folder} has a classroom already. `--replace` replaces it.", folder=place)
            raise GraderError(cause)
        os.umask(0o077)
        with create_beside(data / "classroom.backup", "replaced") as earlier:
            backups.write(earlier)
            earlier.flush()
            os.fsync(earlier.fileno())
        tell(say("What was there is saved in {path}.", path=earlier.name))
    backups.restore(file)
    tell(say("The classroom is restored in {folder}.", folder=place))
