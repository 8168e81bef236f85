"""Change one of a teacher's own exercises, and show what `verify` finds in it."""

import tomllib

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from grader.authoring.verify.findings import Finding
from grader.classroom import catalogue
from grader.classroom.catalogue import Version
from grader.classroom.desk import (
    authoring_jobs,
    check_boxes,
    editor_fields,
    editor_messages,
    own_marks,
    publishing,
    regrading,
)
from grader.classroom.desk.forms import EditorForm, ZipForm
from grader.classroom.desk.responses import done, form_page
from grader.classroom.models import OwnExercise, SchoolClass, Teacher
from grader.classroom.pages import fragment
from grader.classroom.pupil.views.requests import as_json
from grader.exercise.model import Check
from grader.exercise.normalisation import respelled
from grader.text import say


def editor(request: HttpRequest, teacher: Teacher, own: OwnExercise) -> HttpResponse:
    version = catalogue.version(own.version_id)

    def act() -> HttpResponse:
        if "delete" in request.POST:
            publishing.delete(own)
            return done(request, say("The exercise is deleted."), "desk-exercises")
        if "replace" in request.POST:
            _, folder = ZipForm.of(request).exercise()
            publishing.revise(teacher, own.exercise, version.digest, folder)
        else:
            _save(request, teacher, version)
        if "try" in request.POST:
            return redirect("exercise", own.exercise)
        return done(request, say("Saved"), "desk-editor", own.exercise)

    classes = SchoolClass.objects.filter(assignments__exercise=own.exercise).order_by("id")
    return form_page(
        request,
        "editor.html",
        act,
        version=version,
        outdated=[it for it in classes if regrading.outdated(it, [version])],
        too_high=own_marks.too_high(classes, [version.exercise]),
        new_check=Check(),
        check_boxes=check_boxes,
    )


@require_POST
def findings(request: HttpRequest, teacher: Teacher, own: OwnExercise) -> HttpResponse:
    exercise = catalogue.version(own.version_id).exercise
    verification = authoring_jobs.carry_out(teacher, authoring_jobs.Verifying(exercise))
    worded = [
        (it, editor_messages.of_finding(exercise, it), _offered(it)) for it in verification.findings
    ]
    html = fragment(
        request,
        "desk/findings.html",
        verification=verification,
        findings=worded,
        check_boxes=check_boxes,
    )
    return as_json({"html": html})


def _save(request: HttpRequest, teacher: Teacher, version: Version) -> None:
    data, removed = EditorForm.of(request).valid_data(), request.POST.getlist("remove")
    boxes = editor_fields.decoded(data["boxes"])
    kept = {name: it for name, it in version.exercise.files.items() if name not in removed}
    edited = replace(editor_fields.edited(version.exercise, boxes), files=kept | data["files"])
    publishing.revise(teacher, edited.id, boxes.base, publishing.folder_after(version, edited))


def _offered(finding: Finding) -> Check | None:
    if finding.check is None:
        return None
    table = respelled(tomllib.loads(finding.check.replace("[[todo.check]]", "[[check]]", 1)))
    return msgspec.convert(table["check"][0], Check)
