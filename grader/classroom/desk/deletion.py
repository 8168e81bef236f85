"""Delete pupils for good."""

from django.db import connection

from grader.classroom.accounts.pins import target
from grader.classroom.models import Pupil, SchoolClass, WrongGuess
from grader.classroom.server.database import writing
from grader.text import Text, say


def erase(doomed: Pupil | SchoolClass) -> Text | None:
    """Gives a warning if the rows are gone, but traces of them stay on the disk."""
    if isinstance(doomed, Pupil):
        guesses = WrongGuess.objects.filter(target=target(doomed.school_class_id, doomed.roll_key))
    else:
        guesses = WrongGuess.objects.filter(target__startswith=target(doomed.id, ""))
    _on_sqlite("PRAGMA secure_delete=ON")
    with writing():
        guesses.delete()
        doomed.delete()
    # Older drafts linger in pages that were freed long ago, and only a rewrite reaches those.
    _on_sqlite("VACUUM")
    if _on_sqlite("PRAGMA wal_checkpoint(TRUNCATE)"):
        return say(
            "It is deleted, but a backup was being made, so traces stay in the database's file "
            "until the next deletion."
        )
    return None


def _on_sqlite(statement: str) -> object:
    """The first value of the answer, which for a checkpoint says that it was blocked."""
    if connection.vendor != "sqlite":
        return None
    with connection.cursor() as cursor:
        return (cursor.execute(statement).fetchone() or [None])[0]
