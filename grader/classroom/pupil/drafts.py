"""A pupil's draft. Whatever replaces one as a whole leaves the old text among the kept drafts."""

from django.utils import timezone
from msgspec import Struct

from grader.classroom.grading import progress
from grader.classroom.models import Draft, KeptDraft, Pupil
from grader.classroom.server.database import writing

MAX_KEPT = 30


class Saved(Struct, frozen=True):
    """The draft as it now stands."""

    source: str
    revision: int


def save(pupil: Pupil, exercise: str, source: str, revision: int, *, late: bool = False) -> Saved:
    """Save what was typed over `revision`. `late` text waited in a browser whose page is gone."""
    with writing():
        seen = Draft.objects.filter(pupil=pupil, exercise=exercise, revision=revision)
        changes = {"source": source, "revision": revision + 1, "saved_at": timezone.now()}
        if not seen.exclude(source=source).update(**changes):
            draft, is_new = Draft.objects.select_for_update().get_or_create(
                {"source": source, "revision": 1}, pupil=pupil, exercise=exercise
            )
            if not is_new:
                return _reconcile(pupil, draft, source, revision, late)
            revision = 0
        progress.touch(pupil.id, exercise)
    return Saved(source, revision + 1)


def _reconcile(pupil: Pupil, draft: Draft, source: str, revision: int, late: bool) -> Saved:
    """The stored draft is the same text, or else is not the one that this page last saw."""
    if draft.source == source:
        return Saved(draft.source, draft.revision)
    # The page may have gone before it heard of its own last save, but of no more than that.
    if late and draft.revision > revision + 1:
        keep(pupil, draft.exercise, source)
        return Saved(draft.source, draft.revision)
    keep(pupil, draft.exercise, draft.source)
    return save(pupil, draft.exercise, source, draft.revision)


def keep(pupil: Pupil, exercise: str, source: str) -> None:
    kept = KeptDraft.objects.filter(pupil=pupil, exercise=exercise)
    with writing():
        kept.filter(source=source).delete()
        KeptDraft.objects.create(pupil=pupil, exercise=exercise, source=source)
        oldest = list(kept.order_by("-id").values_list("id", flat=True)[MAX_KEPT:])
        kept.filter(id__in=oldest).delete()
