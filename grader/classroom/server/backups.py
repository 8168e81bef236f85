"""The whole classroom in one file.

A backup is a SQLite database with the classroom's own tables and one more for the secret key,
whatever database the site runs on. An older one is migrated as it is restored.
"""

import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from grader.classroom.models import Pupil, Teacher
from grader.classroom.server.settings import keep_secret
from grader.errors import GraderError
from grader.text import say

_ROWS_AT_ONCE = 500


def write(file: IO[bytes]) -> None:
    """Write the classroom as it is at this moment. Pupils can go on working meanwhile."""
    with _scratch() as path:
        (_from_sqlite if connection.vendor == "sqlite" else _from_postgres)(path)
        with _opened(_sqlite(path)) as backup, connections[backup].cursor() as cursor:
            # A session's key is as good as a password while it lasts.
            cursor.execute("PRAGMA secure_delete=ON")
            Session.objects.using(backup).all().delete()
            cursor.execute("CREATE TABLE backup (secret_key TEXT NOT NULL)")
            cursor.execute("INSERT INTO backup VALUES (%s)", [settings.SECRET_KEY])
        with path.open("rb") as finished:
            shutil.copyfileobj(finished, file)


def restore(file: Path) -> None:
    """Replace every row, and the secret key, with the backup's. An unsound one changes nothing."""
    with _scratch() as path:
        shutil.copyfile(file, path)
        with _opened(_sqlite(path)) as backup:
            secret_key = _checked_key(backup, file)
            call_command("migrate", database=backup, verbosity=0)
            with _alone() as keep_key:
                _copy(backup, "default")
                Session.objects.all().delete()
                connection.check_constraints()
                keep_key(secret_key)


def is_empty() -> bool:
    return not (Teacher.objects.exists() or Pupil.objects.exists())


@contextmanager
def _alone() -> Iterator[Callable[[str], None]]:
    """A transaction, and the way to store a key. A running server would go on with the old one."""
    running = GraderError(say("The classroom is running. Stop it before restoring."))
    if connection.vendor == "postgresql":
        from grader.classroom.cluster.postgres import setup

        with transaction.atomic():
            if not setup.claim():
                raise running
            yield setup.keep_secret
        return
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout=0")
            cursor.execute("PRAGMA locking_mode=EXCLUSIVE")
        with transaction.atomic():
            is_empty()
    except DatabaseError as error:
        raise running from error
    with transaction.atomic():
        yield partial(keep_secret, settings.DATA_FOLDER)


def _checked_key(backup: str, file: Path) -> str:
    unsound = GraderError(say("{path} is not a whole backup of a classroom.", path=file))
    try:
        with connections[backup].cursor() as cursor:
            if cursor.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise unsound
            (key,) = cursor.execute("SELECT secret_key FROM backup").fetchone()
    except (DatabaseError, TypeError) as error:
        raise unsound from error
    loader = MigrationLoader(connections[backup])
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise GraderError(say("{path} was made by a newer grader. Upgrade first.", path=file))
    return str(key)


def _copy(source: str, target: str) -> None:
    # References are checked at the commit, so the tables can go in any order.
    models = list(apps.get_app_config("classroom").get_models())
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for model in models:
            cursor.execute(f'DELETE FROM "{model._meta.db_table}"')
            rows = model._default_manager.using(source).order_by("pk").iterator(_ROWS_AT_ONCE)
            while batch := list(islice(rows, _ROWS_AT_ONCE)):
                model._default_manager.using(target).bulk_create(batch)
        for statement in connections[target].ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _from_sqlite(path: Path) -> None:
    """This sees one moment, holds up no writer and no other thread, and leaves deleted rows out."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])


def _from_postgres(path: Path) -> None:
    """Through a connection of its own, which sees one moment and holds up no writer."""
    database = dict(connections.settings["default"])
    database["OPTIONS"] = database["OPTIONS"] | {"pool": False}
    with (
        _opened(_sqlite(path)) as backup,
        _opened(database) as live,
        transaction.atomic(using=live),
    ):
        with connections[live].cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        call_command("migrate", database=backup, verbosity=0)
        _copy(live, backup)


def _sqlite(path: Path) -> dict[str, Any]:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    return dict(connections.configure_settings({"default": database})["default"])


@contextmanager
def _opened(database: dict[str, Any]) -> Iterator[str]:
    alias = secrets.token_hex(8)
    # A new dictionary each time, since other threads may be walking the old one.
    connections.settings = connections.settings | {alias: database}
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]
        connections.settings = {
            it: value for it, value in connections.settings.items() if it != alias
        }


@contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=settings.DATA_FOLDER) as folder:
        yield Path(folder) / "backup.sqlite3"
