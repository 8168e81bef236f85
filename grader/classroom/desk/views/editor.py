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
from grader.classroom.desk.expectations import Expectations, Expecting
from grader.classroom.desk.forms import EditorForm, ZipForm, ranges_in
from grader.classroom.desk.responses import done, form_page
from grader.classroom.models import OwnExercise, SchoolClass, Teacher
from grader.classroom.pages import fragment
from grader.classroom.pupil.views.requests import as_json
from grader.errors import GraderError
from grader.exercise.model import Check, Exercise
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
    expected = _expectations(teacher, version.exercise)
    checks = [check_boxes.as_json(it.check) for it in version.exercise.all_checks()]
    return form_page(
        request,
        "editor.html",
        act,
        version=version,
        outdated=[it for it in classes if regrading.outdated(it, [version])],
        too_high=own_marks.too_high(classes, [version.exercise]),
        answers=dict(zip(checks, expected.answers, strict=False)),
        questions=expected.questions,
        is_exact=_is_exact(version.exercise),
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
        answers={},
        check_boxes=check_boxes,
    )
    return as_json({"html": html})


def _save(request: HttpRequest, teacher: Teacher, version: Version) -> None:
    data, removed = EditorForm.of(request).valid_data(), request.POST.getlist("remove")
    boxes = editor_fields.decoded(data["boxes"])
    kept = {name: it for name, it in version.exercise.files.items() if name not in removed}
    edited = replace(editor_fields.edited(version.exercise, boxes), files=kept | data["files"])
    folder = publishing.folder_after(version, edited)
    ranges = ranges_in(request.POST)
    if "redraft" in request.POST:
        job = authoring_jobs.Redrafting(edited, data["exact"], ranges)
        folder["exercise.toml"] = authoring_jobs.carry_out(teacher, job).encode()
    elif ranges or ("exact" in request.POST and data["exact"] != _is_exact(version.exercise)):
        cause = say(
            "You have changed something under “Draft the checks again”. "
            "Press that button, or put it back as it was."
        )
        raise GraderError(cause)
    publishing.revise(teacher, edited.id, boxes.base, folder)


def _is_exact(exercise: Exercise) -> bool:
    return any(it.check.output for it in exercise.all_checks())


def _expectations(teacher: Teacher, exercise: Exercise) -> Expectations:
    """The editor must open even if the exercise cannot run. The findings then say why."""
    try:
        return authoring_jobs.carry_out(teacher, Expecting(exercise))
    except GraderError:
        return Expectations()


def _offered(finding: Finding) -> Check | None:
    if finding.check is None:
        return None
    table = respelled(tomllib.loads(finding.check.replace("[[todo.check]]", "[[check]]", 1)))
    return msgspec.convert(table["check"][0], Check)
