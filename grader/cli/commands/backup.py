import os
from pathlib import Path

import click

from grader.cli.classroom import data_option, existing
from grader.cli.terminal import helping, lang_option, tell
from grader.errors import GraderError
from grader.text import say


@click.command("backup", help=helping(say("Save the whole classroom in one file.")))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
@lang_option
def command(file: Path, data: Path | None) -> None:
    from grader.classroom.server import settings
    from grader.exchange.exporters.atomic_files import replacing

    data = existing(data)
    if file.resolve().parent == data.resolve():
        raise GraderError(say("Keep the backup outside the classroom's own folder."))
    settings.open_classroom(data)

    from grader.classroom.server import backups

    os.umask(0o077)
    with replacing(file) as draft:
        backups.write(draft)
    tell(say("Saved in {path}. It holds every mark and PIN, so keep it private.", path=file))
