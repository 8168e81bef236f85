"""A pupil's draft. Whatever replaces one as a whole leaves the old text among the kept drafts."""

from django.utils import timezone
from msgspec import Struct

from grader.classroom.grading import progress
from grader.classroom.models import Draft, KeptDraft, Pupil
from grader.classroom.server import sql
from grader.classroom.server.database import writing

MAX_KEPT = 30


class Saved(Struct, frozen=True):
    """The draft as it now stands."""

    source: str
    revision: int


def save(pupil: Pupil, exercise: str, source: str, revision: int, *, late: bool = False) -> Saved:
    """Save what was typed over `revision`. `late` text waited in a browser whose page is gone."""
    with writing():
        if not _replace(pupil, exercise, source, revision):
            draft = Draft(pupil_id=pupil.id, exercise=exercise, source=source, revision=1)
            if not sql.insert(draft):
                return _reconcile(pupil, exercise, source, revision, late)
            revision = 0
        progress.touch(pupil.id, exercise)
    return Saved(source, revision + 1)


def _replace(pupil: Pupil, exercise: str, source: str, revision: int) -> bool:
    statement = """UPDATE classroom_draft SET source = %s, revision = revision + 1, saved_at = %s
        WHERE pupil_id = %s AND exercise = %s AND revision = %s AND source <> %s"""
    return bool(sql.change(statement, source, timezone.now(), pupil.id, exercise, revision, source))


def _reconcile(pupil: Pupil, exercise: str, source: str, revision: int, late: bool) -> Saved:
    """The stored draft is the same text, or else is not the one that this page last saw."""
    draft = Draft.objects.select_for_update().get(pupil=pupil, exercise=exercise)
    if draft.source == source:
        return Saved(draft.source, draft.revision)
    # The page may have gone before it heard of its own last save, but of no more than that.
    if late and draft.revision > revision + 1:
        keep(pupil, exercise, source)
        return Saved(draft.source, draft.revision)
    keep(pupil, exercise, draft.source)
    return save(pupil, exercise, source, draft.revision)


def keep(pupil: Pupil, exercise: str, source: str) -> None:
    kept = KeptDraft.objects.filter(pupil=pupil, exercise=exercise)
    with writing():
        kept.filter(source=source).delete()
        KeptDraft.objects.create(pupil=pupil, exercise=exercise, source=source)
        oldest = list(kept.order_by("-id").values_list("id", flat=True)[MAX_KEPT:])
        kept.filter(id__in=oldest).delete()
