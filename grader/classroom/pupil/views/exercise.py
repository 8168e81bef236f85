"""The exercise's page, its draft, and the pupil's earlier work."""

from typing import Annotated, TypeVar
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from msgspec import Meta, Struct

from grader.classroom.accounts.rate_limits import Pace
from grader.classroom.accounts.visitors import visitor_of
from grader.classroom.grading import attempts
from grader.classroom.models import Attempt, Comment, Draft, KeptDraft, Pupil, Work
from grader.classroom.pages import fragment, page
from grader.classroom.pupil import drafts, syllabus
from grader.classroom.pupil.views.check import shown
from grader.classroom.pupil.views.requests import (
    SAVES,
    as_json,
    at_work,
    body_of,
    entry_in,
    program,
    standing_of,
)
from grader.classroom.server import sql
from grader.classroom.server.database import writing

W = TypeVar("W", bound=Work)

#: A page keeps what is typed in the browser meanwhile, and sends it when it is closed.
_SAVING = Pace(each_second=100, shortest=0.5, longest=10)
_HISTORY_PAGE = 30
_Number = Annotated[int, Meta(ge=0, lt=2**31)]


class _Save(Struct):
    source: str
    revision: _Number = 0
    late: bool = False
    #: Texts that the page has replaced as a whole since its last save.
    replaced: Annotated[tuple[str, ...], Meta(max_length=drafts.MAX_KEPT)] = ()


class _History(Struct):
    skip: _Number = 0


@require_safe
def exercise(request: HttpRequest, id: str) -> HttpResponse:
    if not visitor_of(request).may_run:
        return redirect(f"{reverse('sign-in')}?{urlencode({'next': request.path})}")
    standing = standing_of(request)
    entry, pupil = entry_in(standing, id), standing.pupil
    attempts.warm_up(entry.version.digest)
    draft, last = _newest(Draft, pupil, id), _newest(Attempt, pupil, id)
    start = {
        "starter": entry.exercise.starter,
        "source": draft.source if draft else last.source if last else entry.exercise.starter,
        "revision": draft.revision if draft else 0,
        "attempt": last and {"id": last.id, "source": last.source},
        "result": shown(request, standing, last) if last and last.report else None,
    }
    return page(
        request,
        "exercise.html",
        entry=entry,
        chapter=syllabus.course().chapter_of(id),
        comments=_read_comments(pupil, id) if pupil else [],
        start=start,
    )


@require_POST
def draft(request: HttpRequest, id: str) -> HttpResponse:
    pupil, asked = at_work(request, SAVES), body_of(request, _Save)
    entry_in(standing_of(request, pupil), id)
    with writing():
        for text in asked.replaced:
            drafts.keep(pupil, id, program(text))
        saved = drafts.save(pupil, id, program(asked.source), asked.revision, late=asked.late)
    source, pause = saved.source if asked.late else None, 1000 * _SAVING.pause_for(pupil.id)
    return as_json({"revision": saved.revision, "source": source, "pause": pause})


@require_POST
def history(request: HttpRequest, id: str) -> HttpResponse:
    pupil, skip = at_work(request, SAVES), body_of(request, _History).skip
    entry = entry_in(standing_of(request, pupil), id)
    made = Attempt.objects.filter(pupil=pupil, exercise=id).defer("report_json").order_by("-id")
    kept = KeptDraft.objects.filter(pupil=pupil, exercise=id).order_by("-id")
    total = made.count()
    html = fragment(
        request,
        "history.html",
        entry=entry,
        attempts=made[skip : skip + _HISTORY_PAGE],
        newest=total - skip,
        more=skip + _HISTORY_PAGE if total > skip + _HISTORY_PAGE else None,
        kept=[] if skip else kept,
    )
    return as_json({"html": html})


def _newest(model: type[W], pupil: Pupil | None, id: str) -> W | None:
    where = "pupil_id = %s AND exercise = %s ORDER BY id DESC LIMIT 1"
    return next(iter(sql.select(model, where, pupil.id, id)), None) if pupil else None


def _read_comments(pupil: Pupil, id: str) -> list[Comment]:
    if not _newest(Comment, pupil, id):
        return []
    comments = Comment.objects.filter(pupil=pupil, exercise=id)
    found = list(comments.select_related("teacher").order_by("-id"))
    if unread := [it.id for it in found if it.seen_at is None]:
        with writing():
            comments.filter(id__in=unread).update(seen_at=timezone.now())
    return found
