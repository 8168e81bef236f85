"""Change one of a teacher's own exercises, and show what `verify` finds in it."""

import tomllib

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from grader.authoring.verify.findings import Finding
from grader.classroom import catalogue
from grader.classroom.desk import (
    authoring_jobs,
    editor_fields,
    publishing,
    regrading,
    teacher_exercises,
)
from grader.classroom.desk.forms import done, form_page, typed
from grader.classroom.desk.views.exercises import uploaded_files, uploaded_zip
from grader.classroom.models import Assignment, OwnExercise, Teacher
from grader.classroom.pages import fragment
from grader.classroom.pupil.views.requests import as_json, body_of
from grader.exercise.model import Check
from grader.exercise.normalisation import respelled
from grader.text import Text, say

_FOR_CHECKS = {"boxes_of": editor_fields.boxes_of, "as_json": editor_fields.as_json}


def editor(request: HttpRequest, teacher: Teacher, own: OwnExercise) -> HttpResponse:
    version = catalogue.version(own.version_id)

    def act() -> HttpResponse:
        if "delete" in request.POST:
            publishing.discard(own)
            return done(request, say("The exercise is deleted."), "desk-exercises")
        if "replace" in request.POST:
            folder = uploaded_zip(request)[1]
        else:
            folder = publishing.folder_of(version)
            folder.pop(f"files/{typed(request, 'remove')}", None)
            folder |= {f"files/{name}": it for name, it in uploaded_files(request).items()}
        publishing.revise(teacher, own.exercise, version.digest, folder)
        return done(request, say("Saved"), "desk-editor", own.exercise)

    given = Assignment.objects.filter(exercise=own.exercise).select_related("school_class")
    outdated = [
        it.school_class
        for it in given.order_by("id")
        if regrading.outdated(it.school_class, [teacher_exercises.Assigned(it, version)])
    ]
    return form_page(
        request,
        "editor.html",
        act,
        version=version,
        outdated=outdated,
        new_check=Check(),
        **_FOR_CHECKS,
    )


@require_POST
def save(request: HttpRequest, teacher: Teacher, own: OwnExercise) -> HttpResponse:
    version, sent = catalogue.version(own.version_id), body_of(request, editor_fields.ExerciseBoxes)
    before = authoring_jobs.files_of(version.exercise)
    after = authoring_jobs.files_of(editor_fields.edited(version.exercise, sent))
    # A file that says the same as before is left as it is, with its comments.
    changed = {name: content for name, content in after.items() if content != before[name]}
    publishing.revise(teacher, own.exercise, sent.base, publishing.folder_of(version) | changed)
    return as_json({"next": done(request, say("Saved"), "desk-editor", own.exercise)["Location"]})


@require_POST
def findings(request: HttpRequest, teacher: Teacher, own: OwnExercise) -> HttpResponse:
    exercise = catalogue.version(own.version_id).exercise
    verification = authoring_jobs.carry_out(teacher, authoring_jobs.Verifying(exercise))
    html = fragment(
        request,
        "desk/findings.html",
        verification=verification,
        findings=[(it, _worded(it), _offered(it)) for it in verification.findings],
        **_FOR_CHECKS,
    )
    return as_json({"html": html})


def _worded(finding: Finding) -> Text:
    """Here a button adds the check, and there is no file to open."""
    by_hand = say("If this case belongs to the task, add this at the end of exercise.toml:")
    text = publishing.without_paths(finding.text)
    return Text.of(lambda lang: text[lang].removesuffix(by_hand[lang]))


def _offered(finding: Finding) -> Check | None:
    if finding.check is None:
        return None
    table = respelled(tomllib.loads(finding.check.replace("[[todo.check]]", "[[check]]", 1)))
    return msgspec.convert(table["check"][0], Check)
