import os
import sys
import time
from pathlib import Path

import click
from msgspec.structs import replace

from grader import code_languages, running, source
from grader.cli.terminal import helping, lang_option, show, tell
from grader.errors import GraderError
from grader.exercise.loading import load
from grader.rendering import inert
from grader.report import Drawing, Hint, Image
from grader.sandbox.observation import Part
from grader.text import say

_MAX_SLEEP = 10**6


@click.command("run", help=helping(say("Run a program in the sandbox.")))
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--exercise", metavar="EX", help=helping(say("Use this exercise's files, packages and limits."))
)
@click.option(
    "--with",
    "extras",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=helping(say("Put a copy of this file in the program's folder.")),
)
@lang_option
def command(file: Path, exercise: str | None, extras: tuple[Path, ...]) -> None:
    try:
        text = source.decode(source.read(file))
    except source.UnreadableError as error:
        show("stopped.txt", err=True, hint=Hint(error.kind, error.text), source="")
        sys.exit(1)
    code = code_languages.of_file(file)
    plan = running.plan_for(code.to_run(text), load(exercise) if exercise else None)
    database = file.with_name(code_languages.DATABASE)
    needs_one = code_languages.DATABASE_PACKAGE in plan.packages and not exercise
    if needs_one and database.is_file() and database != file:
        extras = (database, *extras)
    plan = replace(plan, files=plan.files | {path.name: path.read_bytes() for path in extras})
    ran = running.run(text, plan, _converse, code)
    for picture in ran.pictures():
        tell(say("The picture is saved as {path}", path=_saved(picture, file.stem)), err=True)
    if ran.hint is not None:
        show("stopped.txt", err=True, hint=ran.hint, source=text)
        if ran.hint.id == "file-not-found":
            advice = say(
                "The program runs in a folder of its own. To put a file there, add "
                "`--with` and the file's name to the command."
            )
            tell(advice, err=True)
        sys.exit(1)
    status = ran.result.exit.message if ran.result.exit else ""
    if status not in ("", "0", "None", "False"):
        if not status.lstrip("-").isdigit():
            click.echo(inert(status), err=True)
        sys.exit(1)


def _saved(picture: Image | Drawing, stem: str) -> Path:
    """In the current folder, under a name that no file has yet."""
    is_png = isinstance(picture, Image)
    content = picture.png if isinstance(picture, Image) else picture.svg.encode()
    number = 1
    while os.path.lexists(path := Path(f"{stem}-{number}.{'png' if is_png else 'svg'}")):
        number += 1
    try:
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        cause = say(
            "The picture could not be saved as {path}: {cause}", path=path, cause=error.strerror
        )
        raise GraderError(cause) from error
    return path.resolve()


def _converse(part: Part) -> str | None:
    if part.kind == "sleep":
        time.sleep(_seconds(part.text))
        return None
    click.echo(inert(part.text), nl=False, err=part.kind == "error")
    if part.kind != "ask":
        return None
    line = sys.stdin.readline() if sys.stdin else ""
    return line.rstrip("\r\n") if line else None


def _seconds(text: str) -> float:
    try:
        return min(max(0, float(text)), _MAX_SLEEP)
    except ValueError:
        return 0
