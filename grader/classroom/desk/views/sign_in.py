"""The two pages that need no teacher: the first start, and signing in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from grader.classroom.accounts import login_throttle, teachers, visitors
from grader.classroom.desk.forms import FirstTeacherForm, SignInForm
from grader.classroom.desk.responses import form_page
from grader.classroom.models import Teacher
from grader.classroom.server.error_pages import RefusedError
from grader.errors import GraderError
from grader.text import say


def first_start(request: HttpRequest, token: str) -> HttpResponse:
    right, form = teachers.first_start_token(), FirstTeacherForm.of(request)
    if right is None or not constant_time_compare(token, right):
        raise RefusedError(404, say("This link has been used, or it was not copied whole."))

    def create() -> HttpResponse:
        data = form.valid_data()
        teacher = teachers.create(data["name"], data["username"], data["new"], is_admin=True)
        visitors.sign_in(request, teacher)
        return redirect("desk-home")

    return form_page(request, "first_start.html", create, form=form)


def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm.of(request)

    def enter() -> HttpResponse:
        data = form.valid_data()
        teacher = authenticated(request, data["username"], data["password"])
        if teacher is None:
            raise GraderError(say("The username and the password do not match."))
        visitors.sign_in(request, teacher)
        onward = request.GET.get("next", "")
        ours = reverse("desk-home"), reverse("api-tokens")
        return redirect(onward if onward.startswith(ours) else "desk-home")

    unclaimed = not Teacher.objects.exists()
    return form_page(request, "sign_in.html", enter, form=form, unclaimed=unclaimed)


def authenticated(request: HttpRequest, username: str, password: str) -> Teacher | None:
    teacher = Teacher.objects.filter(username=username).first()
    try:
        is_right = login_throttle.guess(
            request, teachers.target(username), lambda: teachers.has_password(teacher, password)
        )
    except login_throttle.TooManyGuessesError as error:
        raise RefusedError(429, error.text) from error
    return teacher if is_right else None
