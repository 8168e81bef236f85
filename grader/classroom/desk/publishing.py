"""Make versions of a teacher's exercises. Only one that can grade ever reaches a pupil."""

import re
import zipfile
from pathlib import Path, PurePosixPath
from typing import IO

from django.conf import settings
from django.db import IntegrityError

from grader.authoring.verify.findings import parts_of
from grader.classroom import catalogue
from grader.classroom.catalogue import Folder, Version
from grader.classroom.desk import authoring_jobs, teacher_exercises
from grader.classroom.desk.anonymity import Mask
from grader.classroom.models import (
    AdaptedExercise,
    Assignment,
    Attempt,
    Comment,
    Draft,
    KeptDraft,
    OwnExercise,
    Progress,
    Teacher,
)
from grader.classroom.server.database import writing
from grader.classroom.server.error_pages import RefusedError
from grader.errors import ExerciseError, GraderError
from grader.exchange.importers.zips import Zip
from grader.exercise.loading import MAX_FILES, MAX_FILES_MB
from grader.text import Text, say

_LONGEST_PATH = 200
_UNSTORABLE = re.compile(r'[\x00-\x1f:*?"<>|]')


def folder_of(version: Version) -> dict[str, bytes]:
    return catalogue.folder_at(version.exercise.path)


def create(teacher: Teacher, words: str, folder: Folder) -> Version:
    version = _proved(teacher, teacher_exercises.free_id(words), folder)
    try:
        with writing():
            OwnExercise.objects.create(
                teacher=teacher, exercise=version.exercise.id, version_id=version.digest
            )
    except IntegrityError as error:
        raise _overtaken() from error
    return version


def revise(teacher: Teacher, id: str, base: str, folder: Folder) -> Version:
    """Put this folder in the place of the version `base`, unless something else already has."""
    version = _proved(teacher, id, folder)
    with writing():
        if id in catalogue.shipped():
            AdaptedExercise.objects.update_or_create(
                {"version_id": version.digest}, teacher=teacher, exercise=id
            )
        else:
            row = OwnExercise.objects.filter(exercise=id, version__in=(base, version.digest))
            if not row.update(version_id=version.digest):
                raise _overtaken()
    return version


def name_mistake(
    teacher: Teacher, version: Version, program: str, mask: Mask, words: str, hint: Text
) -> None:
    exercise = version.exercise
    taken = [it.name for _, part in parts_of(exercise) for it in part.mistakes]
    name = teacher_exercises.unlike(taken, words, "mistake") if words.isascii() else words
    files = authoring_jobs.carry_out(
        teacher, authoring_jobs.Naming(exercise, program, mask(program), name, hint)
    )
    folder = folder_of(version) | {"exercise.toml": files["exercise.toml"]}
    revise(teacher, exercise.id, version.digest, folder)


def discard(own: OwnExercise) -> None:
    theirs = Progress.objects.filter(exercise=own.exercise, pupil__school_class__isnull=False)
    with writing():
        if theirs.exists() or Assignment.objects.filter(exercise=own.exercise).exists():
            raise GraderError(say("It is assigned, or pupils have worked on it, so it is kept."))
        for model in Progress, Attempt, Draft, KeptDraft, Comment, OwnExercise:
            model._default_manager.filter(exercise=own.exercise).delete()


def write_zip(file: IO[bytes], version: Version) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in sorted(folder_of(version).items()):
            archive.writestr(f"{version.exercise.id}/{name}", content)


def read_zip(file: IO[bytes], name: str) -> tuple[str, dict[str, bytes]]:
    """The name and the files of the one exercise in a zip."""
    with Zip(file, name, max_files=2 * MAX_FILES, max_mb=2 * MAX_FILES_MB) as archive:
        roots = {it.parts[:-1] for it in archive.members if it.parts[-1] == "exercise.toml"}
        if len(roots) != 1:
            raise GraderError(say("The zip must hold one exercise, with its `exercise.toml`."))
        (root,) = roots
        inside = [it for it in archive.members if it.parts[: len(root)] == root]
        folder = {"/".join(it.parts[len(root) :]): archive.read(it) for it in inside}
    return root[-1] if root else PurePosixPath(name).stem, folder


def without_paths(text: Text) -> Text:
    """Where the server unpacks an exercise means nothing to its teacher."""
    unpacked = re.escape(str(Path(settings.DATA_FOLDER, "unpacked"))) + r"([\\/][\w-]+){2}[\\/]?"
    return Text.of(lambda lang: re.sub(unpacked, "", text[lang]))


def _proved(teacher: Teacher, id: str, folder: Folder) -> Version:
    parents = {str(it) for name in folder for it in PurePosixPath(name[:_LONGEST_PATH]).parents}
    for name in folder:
        if name in parents or len(name.encode()) > _LONGEST_PATH or _UNSTORABLE.search(name):
            raise GraderError(say("An exercise cannot hold a file named `{name}`.", name=name[:99]))
    try:
        version = catalogue.store(id, folder)
        authoring_jobs.carry_out(teacher, authoring_jobs.Proving(version.exercise))
    except ExerciseError as error:
        raise GraderError(without_paths(error.text)) from error
    return version


def _overtaken() -> RefusedError:
    cause = say("This exercise was changed on another page meanwhile. Open it again in a new tab.")
    return RefusedError(409, cause)
