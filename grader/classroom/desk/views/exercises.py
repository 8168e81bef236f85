"""A teacher's exercises: the list, a new one, a copy, and zips."""

from itertools import groupby
from typing import IO, cast

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from grader import source
from grader.authoring.draft.starter import Region
from grader.authoring.toml_writer import toml_of
from grader.classroom import catalogue
from grader.classroom.desk import authoring_jobs, publishing, teacher_exercises
from grader.classroom.desk.forms import done, download, form_page, required, typed, typed_text
from grader.classroom.models import AdaptedExercise, Teacher
from grader.classroom.pupil import syllabus
from grader.classroom.server.database import writing
from grader.errors import ExerciseError, GraderError
from grader.exercise.loading import MAX_FILES_MB
from grader.text import say


def exercises(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    def act() -> HttpResponse:
        if "restore" in request.POST:
            id = typed(request, "restore")
            with writing():
                AdaptedExercise.objects.filter(teacher=teacher, exercise=id).delete()
            return done(request, say("Your hints are removed from it."), "desk-exercises")
        version = publishing.create(teacher, *uploaded_zip(request))
        return redirect("desk-editor", version.exercise.id)

    return form_page(
        request,
        "exercises.html",
        act,
        own=teacher_exercises.own(teacher),
        adapted=teacher_exercises.adapted(teacher),
        shipped=[catalogue.shipped()[it].exercise for it in syllabus.course().ids],
    )


def new(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    def draft() -> HttpResponse:
        title, program = typed_text(request, "title"), source.decode(typed(request, "solution"))
        required(title.en, say("Title"))
        job = authoring_jobs.Drafting(
            program,
            title,
            _regions(program, set(typed(request, "lines").split())),
            uploaded_files(request),
            tuple(typed(request, "typed").splitlines()),
        )
        try:
            folder = authoring_jobs.carry_out(teacher, job)
        except ExerciseError as error:
            raise GraderError(error.text) from error
        id = publishing.create(teacher, title.en, folder).exercise.id
        news = say("Here is a draft, with checks. Add the task and some hints, and save.")
        return done(request, news, "desk-editor", id)

    return form_page(request, "new_exercise.html", draft)


@require_POST
def copy(request: HttpRequest, teacher: Teacher, id: str) -> HttpResponse:
    version = teacher_exercises.find(teacher, id)
    # Or the two could not be told apart on the board and in the marks.
    titled = replace(version.exercise, title=say("{title} (copy)", title=version.exercise.title))
    folder = publishing.folder_of(version) | {"exercise.toml": toml_of(titled).encode()}
    made = publishing.create(teacher, id, folder)
    news = say("This is your own copy. Change what you like, and then assign it.")
    return done(request, news, "desk-editor", made.exercise.id)


def zipped(request: HttpRequest, teacher: Teacher, id: str) -> HttpResponseBase:
    version = teacher_exercises.find(teacher, id)
    return download(f"{id}.zip", lambda file: publishing.write_zip(file, version))


def uploaded_zip(request: HttpRequest) -> tuple[str, dict[str, bytes]]:
    if (upload := request.FILES.get("zip")) is None:
        raise GraderError(say("Choose a file first."))
    return publishing.read_zip(cast(IO[bytes], upload.file), upload.name or "")


def uploaded_files(request: HttpRequest) -> dict[str, bytes]:
    uploads = request.FILES.getlist("files")
    if sum(it.size or 0 for it in uploads) > MAX_FILES_MB << 20:
        raise GraderError(say("The data files can be up to {size} MB in all.", size=MAX_FILES_MB))
    return {it.name or "": it.read() for it in uploads}


def _regions(program: str, ticked: set[str]) -> tuple[Region, ...]:
    """Each run of ticked lines is one TODO. An empty line does not end a run."""
    filled = [n for n, line in enumerate(program.split("\n"), 1) if line.strip()]
    runs = (list(run) for chosen, run in groupby(filled, lambda n: str(n) in ticked) if chosen)
    return tuple(Region(run[0], run[-1]) for run in runs)
