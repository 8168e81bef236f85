"""How web nodes share one database: its settings, its set-up, and the secret key kept in it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from django.db import connection
from psycopg.conninfo import conninfo_to_dict

from grader.classroom.cluster import unreadable
from grader.errors import GraderError
from grader.text import say

#: For each web node. PostgreSQL allows 100 in all unless it is told otherwise.
CONNECTIONS = 16

_PATIENCE = 10
#: Held while the tables or the secret key change. Any number would do.
_SET_UP_LOCK = int.from_bytes(b"grader")
#: What this process's connections are called in `pg_stat_activity`.
_OWN_NAME = f"grader {secrets.token_hex(4)}"


def database_settings(url: str) -> dict[str, Any]:
    options = _options(url)
    pool = {"min_size": 1, "max_size": CONNECTIONS, "timeout": _PATIENCE}
    return {
        "ENGINE": __package__,
        "NAME": options.pop("dbname"),
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": options | {"application_name": _OWN_NAME, "pool": pool},
    }


def place(url: str) -> str:
    options = _options(url)
    return f"postgresql://{options.get('host', '')}/{options['dbname']}"


def holds_classroom(url: str) -> bool:
    with _connected(url) as database:
        return database.execute("SELECT to_regclass('classroom_pupil')").fetchone() != (None,)


@contextmanager
def setting_up(url: str) -> Iterator[str]:
    """Give the secret key. Any other node that is starting waits until the body has ended."""
    with _connected(url) as database:
        if database.info.parameter_status("server_encoding") != "UTF8":
            raise GraderError(say("The database must be created with the encoding UTF8."))
        database.execute("SELECT pg_advisory_lock(%s)", [_SET_UP_LOCK])
        database.execute("CREATE TABLE IF NOT EXISTS grader_secret (key text PRIMARY KEY)")
        database.execute(
            "INSERT INTO grader_secret SELECT %s WHERE NOT EXISTS (SELECT FROM grader_secret)",
            [secrets.token_urlsafe(48)],
        )
        [(key,)] = database.execute("SELECT key FROM grader_secret")
        yield key


def claim() -> bool:
    """Whether no web node is running. None can start until this transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_SET_UP_LOCK])
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name LIKE 'grader %%' AND application_name <> %s",
            [_OWN_NAME],
        )
        return cursor.fetchone() is None


def keep_secret(key: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute("UPDATE grader_secret SET key = %s", [key])


def _options(url: str) -> dict[str, Any]:
    try:
        options = conninfo_to_dict(url)
    except psycopg.Error:
        raise unreadable("GRADER_DATABASE_URL") from None
    # A password with a bare `@` or `/` spills into the other parts, which messages do show.
    if any("@" in str(options.get(part)) for part in ("host", "port", "dbname")):
        raise unreadable("GRADER_DATABASE_URL")
    if not options.get("dbname"):
        raise GraderError(say("`GRADER_DATABASE_URL` must end with the database's name."))
    return {"connect_timeout": _PATIENCE, **options}


@contextmanager
def _connected(url: str) -> Iterator[psycopg.Connection[tuple[Any, ...]]]:
    try:
        with psycopg.connect(**_options(url), autocommit=True) as database:
            yield database
    except psycopg.Error as error:
        raise GraderError(
            say(
                "The classroom in {folder} cannot be opened: {cause}",
                folder=place(url),
                cause=str(error).partition("\n")[0],
            )
        ) from error
