"""A teacher's own password, and what the first teacher does for the school."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.views.decorators.http import require_POST

from grader.classroom.accounts import teachers, visitors
from grader.classroom.desk import named_mistakes
from grader.classroom.desk.fields import chosen_row
from grader.classroom.desk.forms import OwnPasswordForm, PasswordForm, TeacherForm
from grader.classroom.desk.responses import done, download, form_page
from grader.classroom.desk.views.sign_in import authenticated
from grader.classroom.models import Teacher
from grader.classroom.server import backups
from grader.classroom.server.database import writing
from grader.errors import GraderError
from grader.text import say


def account(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    def change() -> HttpResponse:
        data = OwnPasswordForm(request.POST).valid_data()
        if not authenticated(request, teacher.username, data["password"]):
            raise GraderError(say("That is not your present password."))
        teachers.set_password(teacher, data["new"])
        visitors.sign_in(request, teacher)
        return done(request, say("The password is changed."), "desk-account")

    return form_page(request, "account.html", change)


def school(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    others, form = Teacher.objects.exclude(id=teacher.id).order_by("name"), TeacherForm.of(request)

    def act() -> HttpResponse:
        if "remove" in request.POST:
            other = chosen_row(request, "remove", others)
            with writing():
                named_mistakes.pass_on(other, teacher)
                teachers.remove(other, teacher)
            news = say("The teacher is removed. Their classes, exercises and hints are yours now.")
        elif "reset" in request.POST:
            password = PasswordForm(request.POST).valid_data()["new"]
            teachers.set_password(chosen_row(request, "reset", others), password)
            news = say("The password is changed.")
        else:
            data = form.valid_data()
            added = teachers.create(data["name"], data["username"], data["new"])
            news = say("{name} can sign in now.", name=added.name)
        return done(request, news, "desk-school")

    return form_page(request, "school.html", act, form=form, others=others)


@require_POST
def backup(request: HttpRequest, teacher: Teacher) -> HttpResponseBase:
    return download(f"classroom-{timezone.now():%Y-%m-%d}.backup", backups.write)
