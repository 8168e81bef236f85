from pathlib import Path

import click

from grader.cli.classroom import data_option, existing
from grader.cli.terminal import helping, lang_option, tell
from grader.errors import GraderError
from grader.text import say


@click.command("password", help=helping(say("Give a teacher a new password.")))
@click.argument("username", required=False)
@data_option
@lang_option
def command(username: str | None, data: Path | None) -> None:
    import secrets

    from grader.classroom.server import settings

    settings.open_classroom(existing(data))

    from grader.classroom.accounts import teachers as accounts
    from grader.classroom.models import Teacher

    teachers = {it.username: it for it in Teacher.objects.order_by("id")}
    if not teachers:
        raise GraderError(say("There is no teacher yet. `grader serve` prints a link to make one."))
    teacher = teachers.get(accounts.username_of(username or ""))
    if teacher is None:
        raise GraderError(say("Add one of these usernames: {names}", names=", ".join(teachers)))
    password = "-".join(secrets.token_hex(2) for _ in range(4))
    accounts.set_password(teacher, password)
    tell(say("Sign in as {name} with this password, and then change it:", name=teacher.username))
    click.echo(f"\n    {password}\n")
