"""Give a class exercises."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse

from grader.classroom.desk import teacher_exercises
from grader.classroom.desk.forms import done, form_page, typed
from grader.classroom.grading import jobs
from grader.classroom.models import Assignment, SchoolClass, Teacher
from grader.classroom.pupil import syllabus
from grader.classroom.server.database import writing
from grader.errors import GraderError
from grader.text import say, say_n


def assign(request: HttpRequest, teacher: Teacher, school_class: SchoolClass) -> HttpResponse:
    versions, zone = teacher_exercises.everything(teacher), ZoneInfo(school_class.time_zone)
    assignments = Assignment.objects.filter(school_class=school_class)

    def act() -> HttpResponse:
        ids = [it for it in dict.fromkeys(request.POST.getlist("exercise")) if it in versions]
        if not ids:
            raise GraderError(say("Tick at least one exercise."))
        if "withdraw" in request.POST:
            with writing():
                assignments.filter(exercise__in=ids).delete()
            news = say("It is no longer assigned. The pupils' work on it is kept.")
            return done(request, news, "desk-assign", school_class.id)
        terms = {"due_at": _due(typed(request, "due"), zone), "test_mode": "test" in request.POST}
        with writing():
            for id in ids:
                if cause := jobs.unavailable(versions[id].exercise.packages):
                    raise GraderError(cause)
                assignments.update_or_create(terms, school_class=school_class, exercise=id)
        if "change" in request.POST:
            return done(request, say("Saved"), "desk-assign", school_class.id)
        news = say_n("{n} exercise is assigned.", "{n} exercises are assigned.", len(ids))
        return done(request, news, "desk-board", school_class.id)

    return form_page(
        request,
        "assign.html",
        act,
        school_class=school_class,
        assigned=teacher_exercises.assigned(school_class),
        versions=versions,
        own=list(teacher_exercises.own(teacher)),
        course=syllabus.course(),
        unavailable=jobs.unavailable,
        zone=zone,
    )


def _due(text: str, zone: ZoneInfo) -> datetime | None:
    if not text:
        return None
    try:
        due = datetime.strptime(text[:16], "%Y-%m-%dT%H:%M").replace(tzinfo=zone)
    except ValueError:
        due = None
    if due is None or not 2000 <= due.year < 2200:
        raise GraderError(say("The due time needs a whole date, and a time of day."))
    return due
