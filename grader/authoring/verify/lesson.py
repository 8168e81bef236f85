"""Verify the lesson that comes with an exercise."""

from collections.abc import Iterator

from grader.authoring.verify.findings import Finding
from grader.errors import ExerciseError
from grader.exercise.model import Exercise
from grader.judge.planning import bare_plan
from grader.lessons.example_checks import faults
from grader.lessons.loading import lesson_in
from grader.text import say


def lesson_findings(exercise: Exercise) -> Iterator[Finding]:
    try:
        lesson = lesson_in(exercise.path)
    except ExerciseError as error:
        yield Finding("fault", "lesson-malformed", error.text)
        return
    if lesson is None:
        return
    file = lesson.path.name
    for fault in faults(lesson, bare_plan(exercise)):
        yield Finding("fault", "lesson-untrue", fault.cause, file, fault.line)
    if "hi" not in lesson.languages:
        text = say("The lesson has no Hindi. Write it in lesson.hi.md.")
        yield Finding("advice", "missing-hindi", text, file)
    if "en" not in lesson.languages:
        text = say("The lesson has no English. Write it in lesson.en.md.")
        yield Finding("advice", "missing-english", text, file)
