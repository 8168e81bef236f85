"""One pupil, and their work on one exercise."""

from concurrent import futures
from contextlib import suppress

from django.core.paginator import Paginator
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.views.decorators.http import require_POST

from grader.classroom.desk import deletion, exports, teacher_exercises
from grader.classroom.desk.board import NEVER, state_of
from grader.classroom.desk.forms import (
    chosen_id,
    done,
    download,
    form_page,
    in_digits,
    required,
    typed,
)
from grader.classroom.grading import attempts
from grader.classroom.grading.marks import mark_for
from grader.classroom.models import (
    Assignment,
    Attempt,
    Comment,
    Draft,
    Progress,
    Pupil,
    Teacher,
    roll_key,
)
from grader.classroom.pages import fragment
from grader.classroom.pupil.views.check import failing_example
from grader.classroom.pupil.views.requests import as_json
from grader.classroom.server.database import writing
from grader.errors import GraderError
from grader.text import Text, say

_ATTEMPTS_A_PAGE = 20
_LONGEST_COMMENT = 5000


def overview(request: HttpRequest, teacher: Teacher, pupil: Pupil) -> HttpResponse:
    school_class = pupil.school_class

    def act() -> HttpResponse:
        if "delete" in request.POST:
            news = deletion.erase(pupil) or say("The pupil is deleted for good.")
            return done(request, news, "desk-pupils", school_class.id)
        _rename(pupil.id, typed(request, "name"), typed(request, "roll"))
        return done(request, say("Saved"), "desk-pupil", pupil.id)

    versions, now = teacher_exercises.everything(teacher), timezone.now()
    assignments = {it.exercise.id: it.assignment for it in teacher_exercises.assigned(school_class)}
    progress = {it.exercise: it for it in Progress.objects.filter(pupil=pupil).order_by("id")}
    rows = []
    for id in filter(versions.__contains__, assignments | progress):
        exercise, standing = versions[id].exercise, progress.get(id)
        mark = mark_for(assignments.get(id) or Assignment(), exercise.marks, standing)
        rows.append((exercise, id in assignments, standing, state_of(standing, now), mark))
    return form_page(request, "pupil.html", act, school_class=school_class, pupil=pupil, rows=rows)


def export(request: HttpRequest, teacher: Teacher, pupil: Pupil) -> HttpResponseBase:
    return download(
        f"{pupil.name}.zip", lambda file: exports.write_work(file, pupil.school_class, [pupil])
    )


def work(request: HttpRequest, teacher: Teacher, pupil: Pupil, id: str) -> HttpResponse:
    version, theirs = teacher_exercises.find(teacher, id), {"pupil": pupil, "exercise": id}

    def act() -> HttpResponse:
        if "mark" in request.POST:
            _override(pupil, id, _mark(typed(request, "mark"), version.exercise.marks))
            news = say("Saved")
        elif "remove" in request.POST:
            with writing():
                Comment.objects.filter(id=chosen_id(request, "remove"), **theirs).delete()
            news = say("The comment is removed.")
        else:
            news = _comment(teacher, pupil, id, typed(request, "comment").strip())
        return done(request, news, "desk-work", pupil.id, id)

    assignment = Assignment.objects.filter(school_class=pupil.school_class, exercise=id).first()
    progress = Progress.objects.filter(**theirs).first()
    newest_first = Attempt.objects.filter(**theirs).order_by("-id")
    shown = Paginator(newest_first, _ATTEMPTS_A_PAGE).get_page(request.GET.get("page"))
    skipped = (shown.number - 1) * _ATTEMPTS_A_PAGE
    # One more, for the last one to be compared with.
    found = list(newest_first[skipped : skipped + _ATTEMPTS_A_PAGE + 1])
    before = [*(it.source for it in found[1:]), version.exercise.starter]
    return form_page(
        request,
        "work.html",
        act,
        school_class=pupil.school_class,
        pupil=pupil,
        version=version,
        assignment=assignment or Assignment(),
        progress=progress,
        state=state_of(progress, timezone.now()),
        mark=mark_for(assignment or Assignment(), version.exercise.marks, progress),
        draft=Draft.objects.filter(**theirs).first(),
        comments=Comment.objects.filter(**theirs).order_by("id"),
        shown=shown,
        newest=shown.paginator.count - skipped,
        attempts=list(zip(found[:_ATTEMPTS_A_PAGE], before, strict=False)),
        failing_example=failing_example,
    )


@require_POST
def fix(request: HttpRequest, teacher: Teacher, attempt: Attempt) -> HttpResponse:
    # On a busy server the search has to wait its turn, and the page asks again.
    with suppress(futures.CancelledError, TimeoutError):
        attempt = attempts.located(attempts.graded(attempt).result(5), spare=False).result(5)
        return as_json({"html": fragment(request, "desk/fix.html", attempt=attempt)})
    return as_json({"ahead": 0}, status=202)


def _rename(id: int, name: str, roll: str) -> None:
    name, roll = required(name, say("Name")), required(in_digits(roll), say("Roll number"), 40)
    key = required(roll_key(roll), say("Roll number"), 40)
    try:
        with writing():
            Pupil.objects.filter(id=id).update(name=name, roll=roll, roll_key=key)
    except IntegrityError as error:
        raise GraderError(say("Another pupil of this class has that roll number.")) from error


def _mark(text: str, out_of: float) -> float | None:
    if not text.strip():
        return None
    with suppress(ValueError):
        if 0 <= (mark := float(text.replace(",", "."))) <= out_of:
            return abs(round(mark, 2))
    raise GraderError(say("A mark is a number from 0 to {most}.", most=f"{out_of:g}"))


def _override(pupil: Pupil, id: str, mark: float | None) -> None:
    with writing():
        if mark is not None:
            Progress.objects.get_or_create({"active_at": NEVER}, pupil=pupil, exercise=id)
        Progress.objects.filter(pupil=pupil, exercise=id).update(mark_override=mark)


def _comment(teacher: Teacher, pupil: Pupil, id: str, text: str) -> Text:
    required(text, say("Comment"), _LONGEST_COMMENT)
    with writing():
        Comment.objects.create(pupil=pupil, exercise=id, teacher=teacher, text=text)
    return say("The pupil will see your comment on the exercise's page.")
