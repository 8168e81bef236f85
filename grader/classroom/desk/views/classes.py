"""The list of classes, and one class's settings, marks and data."""

from functools import cache
from zoneinfo import available_timezones

from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from grader.classroom.accounts.visitors import visitor_of
from grader.classroom.desk import deletion, exports, regrading, teacher_exercises
from grader.classroom.desk.enrolment import pupils_of
from grader.classroom.desk.forms import done, download, form_page, one_line, required, typed
from grader.classroom.grading.marks import marks_of
from grader.classroom.models import SchoolClass, Teacher
from grader.classroom.server.database import writing
from grader.errors import GraderError
from grader.text import say


def home(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    classes = SchoolClass.objects.filter(teacher=teacher).order_by("id")
    newest = classes.last() or SchoolClass()

    def create() -> HttpResponse:
        school_class = SchoolClass(teacher=teacher)
        _describe(request, school_class)
        return redirect("desk-pupils", school_class.id)

    counted = classes.annotate(
        size=Count("pupils", distinct=True), assigned=Count("assignments", distinct=True)
    )
    values = {"classes": counted, "zones": _zones(), "zone": newest.time_zone}
    return form_page(request, "home.html", create, **values)


def settings(request: HttpRequest, teacher: Teacher, school_class: SchoolClass) -> HttpResponse:
    def act() -> HttpResponse:
        if "delete" not in request.POST:
            _describe(request, school_class)
            return done(request, say("Saved"), "desk-settings", school_class.id)
        if one_line(typed(request, "delete")).casefold() != school_class.name.casefold():
            raise GraderError(say("That is not the name of this class, so nothing was deleted."))
        news = deletion.erase(school_class) or say("The class is deleted for good.")
        return done(request, news, "desk-home")

    return form_page(request, "settings.html", act, school_class=school_class, zones=_zones())


def marks(request: HttpRequest, teacher: Teacher, school_class: SchoolClass) -> HttpResponse:
    columns = teacher_exercises.assigned(school_class)
    return form_page(
        request,
        "marks.html",
        school_class=school_class,
        columns=columns,
        rows=[(row, exports.total(row)) for row in marks_of(school_class)],
        outdated=regrading.outdated(school_class, columns),
    )


def marks_file(
    request: HttpRequest, teacher: Teacher, school_class: SchoolClass, kind: str
) -> HttpResponseBase:
    if kind not in ("csv", "xlsx"):
        raise Http404
    lang = visitor_of(request).lang
    return download(
        f"{school_class.name} marks.{kind}",
        lambda file: exports.write_marks(file, school_class, kind, lang),
    )


def export(request: HttpRequest, teacher: Teacher, school_class: SchoolClass) -> HttpResponseBase:
    return download(
        f"{school_class.name}.zip",
        lambda file: exports.write_work(file, school_class, pupils_of(school_class)),
    )


def _describe(request: HttpRequest, school_class: SchoolClass) -> None:
    name = required(typed(request, "name"), say("Name of the class"))
    zone = typed(request, "zone") or school_class.time_zone
    if zone not in _zones():
        raise GraderError(say("Choose a time zone from the list."))
    school_class.name, school_class.time_zone = name, zone
    with writing():
        school_class.save()


@cache
def _zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})
