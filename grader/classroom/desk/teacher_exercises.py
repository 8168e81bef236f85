"""The exercises that one teacher has: shipped, adapted and their own."""

from collections.abc import Collection
from itertools import count

from django.http import Http404
from django.utils.text import slugify
from msgspec import Struct

from grader.classroom import catalogue
from grader.classroom.catalogue import Version
from grader.classroom.models import AdaptedExercise, Assignment, OwnExercise, SchoolClass, Teacher
from grader.exercise.model import Exercise


class Assigned(Struct, frozen=True):
    assignment: Assignment
    version: Version

    @property
    def exercise(self) -> Exercise:
        return self.version.exercise


def own(teacher: Teacher) -> dict[str, Version]:
    rows = OwnExercise.objects.filter(teacher=teacher).order_by("-id")
    return {row.exercise: catalogue.version(row.version_id) for row in rows}


def adapted(teacher: Teacher) -> dict[str, Version]:
    rows = AdaptedExercise.objects.filter(teacher=teacher)
    return {row.exercise: catalogue.version(row.version_id) for row in rows}


def everything(teacher: Teacher) -> dict[str, Version]:
    return own(teacher) | catalogue.shipped() | adapted(teacher)


def find(teacher: Teacher, id: str) -> Version:
    if found := everything(teacher).get(id):
        return found
    raise Http404


def assigned(school_class: SchoolClass) -> list[Assigned]:
    """In the order of assigning, as the marks are."""
    versions = everything(school_class.teacher)
    rows = Assignment.objects.filter(school_class=school_class).order_by("id")
    return [Assigned(it, versions[it.exercise]) for it in rows if it.exercise in versions]


def free_id(words: str) -> str:
    taken = {*catalogue.shipped(), *OwnExercise.objects.values_list("exercise", flat=True)}
    return unlike(taken, words, "exercise")


def unlike(taken: Collection[str], words: str, otherwise: str) -> str:
    """An ASCII name from these words, which can be a folder's and a part of an address."""
    stem = slugify(words)[:60].strip("-_") or otherwise
    names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    return next(it for it in names if it not in taken)
