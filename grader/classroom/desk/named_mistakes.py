"""Hints that a teacher writes for a mistake on the board."""

from msgspec.structs import replace

from grader.classroom import catalogue
from grader.classroom.catalogue import Version
from grader.classroom.desk import authoring_jobs, publishing, teacher_exercises
from grader.classroom.desk.anonymity import Mask
from grader.classroom.models import AdaptedExercise, Teacher
from grader.classroom.server.database import writing
from grader.exercise.model import Exercise, Mistake
from grader.text import Text


def add(
    teacher: Teacher, version: Version, program: str, mask: Mask, words: str, hint: Text
) -> None:
    exercise = version.exercise
    name = _new_name(exercise, words) if words.isascii() else words
    job = authoring_jobs.NamingMistake(exercise, program, mask(program), name, hint)
    todo, mistake = authoring_jobs.carry_out(teacher, job)
    amended = authoring_jobs.with_mistake(exercise, todo, mistake)
    publishing.revise(
        teacher, exercise.id, version.digest, publishing.folder_after(version, amended)
    )


def added_to(adapted: Exercise) -> list[tuple[int | None, Mistake]]:
    """The mistakes that the shipped exercise has not, each with its TODO's number."""
    shipped = catalogue.shipped().get(adapted.id)
    return _missing_from(shipped.exercise, adapted) if shipped else []


def pass_on(teacher: Teacher, heir: Teacher) -> None:
    """Give the heir what a teacher added to shipped exercises, beside what the heir did."""
    heirs = teacher_exercises.adapted(heir)
    for id, version in teacher_exercises.adapted(teacher).items():
        if own := heirs.get(id):
            folder = publishing.folder_after(own, _merged(own.exercise, version.exercise))
            version = catalogue.store(id, folder)
        publishing.adapt(heir, version)


def remove(teacher: Teacher, id: str) -> None:
    with writing():
        AdaptedExercise.objects.filter(teacher=teacher, exercise=id).delete()


def _merged(exercise: Exercise, other: Exercise) -> Exercise:
    """With the other's mistakes, and its decisions on wordings that this one has not decided."""
    for todo, mistake in reversed(_missing_from(exercise, other)):
        if mistake.name in _names(exercise):
            mistake = replace(mistake, name=_new_name(exercise, mistake.name))
        fits = todo is not None and todo <= len(exercise.todos)
        exercise = authoring_jobs.with_mistake(exercise, todo if fits else None, mistake)
    decided = {*exercise.accept, *exercise.refuse}
    return replace(
        exercise,
        accept=(*exercise.accept, *(it for it in other.accept if it not in decided)),
        refuse=(*exercise.refuse, *(it for it in other.refuse if it not in decided)),
    )


def _mistakes(exercise: Exercise) -> list[tuple[int | None, Mistake]]:
    todos = [None, *range(1, len(exercise.todos) + 1)]
    return [(todo, it) for todo in todos for it in exercise.part(todo).mistakes]


def _missing_from(exercise: Exercise, other: Exercise) -> list[tuple[int | None, Mistake]]:
    known = [it for _, it in _mistakes(exercise)]
    return [(todo, it) for todo, it in _mistakes(other) if it not in known]


def _names(exercise: Exercise) -> set[str]:
    return {it.name for _, it in _mistakes(exercise)}


def _new_name(exercise: Exercise, words: str) -> str:
    return teacher_exercises.unique_name(_names(exercise), words, "mistake")
