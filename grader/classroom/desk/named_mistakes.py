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
    """Give the heir a teacher's hints on shipped exercises, beside any of the heir's own."""
    heirs = teacher_exercises.adapted(heir)
    for id, version in teacher_exercises.adapted(teacher).items():
        if id in heirs:
            merged = heirs[id].exercise
            for todo, mistake in reversed(_missing_from(merged, version.exercise)):
                if mistake.name in _names(merged):
                    mistake = replace(mistake, name=_new_name(merged, mistake.name))
                fits = todo is not None and todo <= len(merged.todos)
                merged = authoring_jobs.with_mistake(merged, todo if fits else None, mistake)
            version = catalogue.store(id, publishing.folder_after(heirs[id], merged))
        publishing.adapt(heir, version)


def remove(teacher: Teacher, id: str) -> None:
    with writing():
        AdaptedExercise.objects.filter(teacher=teacher, exercise=id).delete()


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
