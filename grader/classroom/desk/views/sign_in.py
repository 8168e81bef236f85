"""The two pages that need no teacher: the first start, and signing in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from grader.classroom.accounts import login_throttle, teachers, visitors
from grader.classroom.desk.forms import form_page, typed
from grader.classroom.models import Teacher
from grader.classroom.server.error_pages import RefusedError
from grader.errors import GraderError
from grader.text import say


def first_start(request: HttpRequest, token: str) -> HttpResponse:
    right = teachers.first_start_token()
    if right is None or not constant_time_compare(token, right):
        raise RefusedError(404, say("This link has been used, or it was not copied whole."))

    def create() -> HttpResponse:
        name, username = typed(request, "name"), typed(request, "username")
        teacher = teachers.create(name, username, new_password(request), is_admin=True)
        visitors.sign_in(request, teacher)
        return redirect("desk-home")

    return form_page(request, "first_start.html", create)


def sign_in(request: HttpRequest) -> HttpResponse:
    def enter() -> HttpResponse:
        username = teachers.username_of(typed(request, "username"))
        teacher = Teacher.objects.filter(username=username).first()
        if not (knows_password(request, username, teacher) and teacher):
            raise GraderError(say("The username and the password do not match."))
        visitors.sign_in(request, teacher)
        onward = request.GET.get("next", "")
        ours = reverse("desk-home"), reverse("api-tokens")
        return redirect(onward if onward.startswith(ours) else "desk-home")

    return form_page(request, "sign_in.html", enter, unclaimed=not Teacher.objects.exists())


def knows_password(request: HttpRequest, username: str, teacher: Teacher | None) -> bool:
    def is_right() -> bool:
        return teachers.has_password(teacher, typed(request, "password"))

    try:
        return login_throttle.guess(request, teachers.target(username), is_right)
    except login_throttle.TooManyGuessesError as error:
        raise RefusedError(429, error.text) from error


def new_password(request: HttpRequest) -> str:
    if typed(request, "new") != typed(request, "again"):
        raise GraderError(say("The two passwords differ. Type them again."))
    return typed(request, "new")
