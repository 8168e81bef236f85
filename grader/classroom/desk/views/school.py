"""A teacher's own password, and what the first teacher does for the school."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_POST

from grader.classroom.accounts import teachers, visitors
from grader.classroom.desk.forms import chosen_id, done, download, form_page, typed
from grader.classroom.desk.views.sign_in import knows_password, new_password
from grader.classroom.models import Teacher
from grader.classroom.server import backups
from grader.errors import GraderError
from grader.text import say


def account(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    def change() -> HttpResponse:
        if not knows_password(request, teacher.username, teacher):
            raise GraderError(say("That is not your present password."))
        teachers.set_password(teacher, new_password(request))
        visitors.sign_in(request, teacher)
        return done(request, say("The password is changed."), "desk-account")

    return form_page(request, "account.html", change)


def school(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    others = Teacher.objects.exclude(id=teacher.id).order_by("name")

    def act() -> HttpResponse:
        if "remove" in request.POST:
            teachers.remove(get_object_or_404(others, id=chosen_id(request, "remove")), teacher)
            news = say("The teacher is removed. Their classes and exercises are yours now.")
        elif "reset" in request.POST:
            other = get_object_or_404(others, id=chosen_id(request, "reset"))
            teachers.set_password(other, typed(request, "new"))
            news = say("The password is changed.")
        else:
            added = teachers.create(*(typed(request, it) for it in ("name", "username", "new")))
            news = say("{name} can sign in now.", name=added.name)
        return done(request, news, "desk-school")

    return form_page(request, "school.html", act, others=others)


@require_POST
def backup(request: HttpRequest, teacher: Teacher) -> HttpResponseBase:
    return download(f"classroom-{timezone.now():%Y-%m-%d}.backup", backups.write)
