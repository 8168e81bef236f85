"""Accept or refuse the wordings that the grader could not read."""

from django.http import HttpRequest, HttpResponse

from grader.classroom.desk.responses import done, form_page
from grader.classroom.desk.wordings import decide, questions_of
from grader.classroom.models import SchoolClass, Teacher
from grader.errors import GraderError
from grader.text import say


def wordings(request: HttpRequest, teacher: Teacher, school_class: SchoolClass) -> HttpResponse:
    questions = {it.key: it for it in questions_of(school_class)}

    def act() -> HttpResponse:
        accept = "accept" in request.POST
        question = questions.get(request.POST.get("accept" if accept else "refuse", ""))
        if question is None:
            raise GraderError(say("This wording has been decided already."))
        decide(teacher, question, accept=accept)
        if accept:
            news = say("This wording is now right, for everyone who wrote it.")
        else:
            news = say("This wording is now wrong, for everyone who wrote it.")
        return done(request, news, "desk-wordings", school_class.id)

    return form_page(request, "wordings.html", act, school_class=school_class, questions=questions)
