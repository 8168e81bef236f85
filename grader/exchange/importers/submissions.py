"""Work out which files are whose, in the folders and zips that a class hands in."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from fnmatch import fnmatchcase
from typing import Literal
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from grader.errors import GraderError
from grader.exchange.importers.file_trees import File, Folder, is_zip, tree_at, unzipped
from grader.exchange.importers.programs import Program, is_program, limit_for, program_of, stem
from grader.exercise.model import Exercise
from grader.text import Text, say

# Moodle starts a folder's name, or in its flat form a file's, with the pupil's name and id.
_MOODLE = re.compile(r"(.*?)_(\d{1,18})_assignsubmission_[a-z]+(?:_(.*))?", re.DOTALL)
# What a pupil hands in by mistake, unlike the lists and notes that a teacher keeps beside it.
_WRONG_KIND = re.compile(
    r"\.(docx?|odt|rtf|pages|pdf|jpe?g|png|heic|webp|rar|7z|tar|t?gz|pyc|lnk|url)$", re.IGNORECASE
)
_NAMES_SHOWN = 6


class Submission(Struct, frozen=True):
    """Everything that one pupil handed in."""

    pupil: str
    place: str
    files: tuple[File, ...]
    #: Moodle's id for this pupil in this assignment.
    participant: int | None = None
    #: One file that stands for a pupil, and is graded whatever its name.
    alone: bool = False


class Found(Struct, frozen=True):
    submissions: list[Submission] = []
    #: The places of files that are nobody's submission.
    left_out: list[str] = []


class Problem(Struct, frozen=True):
    """Why a submission has no marks."""

    kind: Literal["missing", "ambiguous", "unreadable", "not-graded"]
    text: Text


def find(paths: Iterable[str], zips: ExitStack) -> Found:
    """One submission for each pupil: path by path, and by name within each."""
    found = Found()
    for path in dict.fromkeys(paths):
        tree = tree_at(path, zips)
        if isinstance(tree, File):
            here = [_from_moodle(tree) or _alone(tree, "")]
        else:
            here = _merged(_pupils_in(_unwrapped(tree, found.left_out), "", found.left_out))
        found.submissions.extend(sorted(here, key=lambda it: (_in_order(it.pupil), it.place)))
    namesakes = Counter(it.pupil for it in found.submissions)
    return Found(
        [
            replace(it, pupil=it.place) if namesakes[it.pupil] > 1 and not it.participant else it
            for it in found.submissions
        ],
        sorted(found.left_out),
    )


def _in_order(name: str) -> str:
    """Roll number 2 comes before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())


def _is_work(file: File) -> bool:
    return is_program(file.name) or is_zip(file.name)


def _is_a_pupils(file: File) -> bool:
    return _is_work(file) or file.blocked or bool(_WRONG_KIND.search(file.name))


def _unwrapped(folder: Folder, left_out: list[str]) -> Folder:
    """Zipping a class's folder puts one more folder around it."""
    while len(folder.folders) == 1 and not any(map(_is_a_pupils, folder.files)):
        (inner,) = folder.folders
        several = len(inner.folders) > 1 or sum(map(_is_work, inner.all_files())) > 1
        if not several or _from_moodle(inner) or any(map(_from_moodle, folder.files)):
            break
        left_out += (file.place for file in folder.files)
        folder = inner
    return folder


def _is_section(folder: Folder, beside_one: bool = False) -> bool:
    """Whether this is a folder of pupils' folders, and not one pupil's."""
    if _MOODLE.fullmatch(folder.name):
        return False
    if any(_MOODLE.fullmatch(it.name) for kind in (folder.files, folder.folders) for it in kind):
        return True
    if any(is_program(file.name) for file in folder.files):
        return False
    holding = sum(any(map(_is_work, it.all_files())) for it in folder.folders)
    holding += sum(map(_is_work, folder.files))
    return (
        holding > 1
        or (beside_one and bool(folder.folders))
        or any(map(_is_section, folder.folders))
    )


def _pupils_in(folder: Folder, prefix: str, left_out: list[str]) -> Iterator[Submission]:
    for file in folder.files:
        if submission := _from_moodle(file):
            yield submission
        elif _is_a_pupils(file):
            yield _alone(file, prefix)
        else:
            left_out.append(file.place)
    has_sections = any(map(_is_section, folder.folders))
    for inner in folder.folders:
        if has_sections and _is_section(inner, beside_one=True):
            yield from _pupils_in(inner, f"{prefix}{inner.name}/", left_out)
        else:
            name = normalize("NFC", prefix + inner.name)
            yield _from_moodle(inner) or Submission(name, inner.place, tuple(inner.all_files()))


def _alone(file: File, prefix: str) -> Submission:
    name = stem(file.name) if is_program(file.name) else re.sub(r"\.\w+$", "", file.name)
    alone = file.blocked or not (is_zip(file.name) or _WRONG_KIND.search(file.name))
    return Submission(normalize("NFC", prefix + name), file.place, (file,), alone=alone)


def _from_moodle(node: File | Folder) -> Submission | None:
    named = _MOODLE.fullmatch(node.name)
    if named is None:
        return None
    files = [replace(node, name=named[3] or "")] if isinstance(node, File) else node.all_files()
    return Submission(normalize("NFC", named[1]), node.place, tuple(files), int(named[2]))


def _merged(submissions: Iterable[Submission]) -> list[Submission]:
    """Moodle gives a pupil several entries: one for each file, or for each way of handing in."""
    merged: dict[object, Submission] = {}
    for number, it in enumerate(sorted(submissions, key=lambda it: it.place)):
        key = number if it.participant is None else (it.pupil, it.participant)
        merged[key] = (
            replace(merged[key], files=merged[key].files + it.files) if key in merged else it
        )
    return list(merged.values())


def opened(
    submission: Submission, exercise: Exercise, pattern: str | None = None
) -> tuple[str, Program | Problem]:
    """The place of the pupil's program and the program, or why there is none to grade."""
    try:
        if submission.alone:
            return _read(submission.files[0])
        with ExitStack() as zips:
            files = sorted(_unpacked(submission.files, zips), key=lambda file: file.place)
            chosen = _chosen(files, exercise, pattern)
            return (submission.place, chosen) if isinstance(chosen, Problem) else _read(chosen)
    except GraderError as error:
        return submission.place, Problem("unreadable", error.text)


def _read(file: File) -> tuple[str, Program]:
    return file.place, program_of(file.name, file.read(limit_for(file.name)))


def _unpacked(files: tuple[File, ...], zips: ExitStack) -> Iterator[File]:
    archives = [file for file in files if is_zip(file.name)]
    # Several would all be in memory at once, and which of them counts is anyone's guess.
    for file in files:
        yield from unzipped(file, zips).all_files() if archives == [file] else [file]


def _chosen(files: list[File], exercise: Exercise, pattern: str | None) -> File | Problem:
    if pattern is None:
        programs = list(filter(_is_work, files))
    else:
        programs = [file for file in files if _fits(file.name, pattern)]
    programs = programs or [file for file in files if file.blocked][:1]
    if not files:
        return Problem("missing", say("Nothing was handed in."))
    if not programs:
        names = _listed(files)
        if pattern is not None:
            text = say("No file is named {pattern}. Found: {names}", pattern=pattern, names=names)
            return Problem("missing", text)
        text = say("There is no Python file or notebook. Found: {names}", names=names)
        return Problem("unreadable", text)
    if len(programs) == 1 and not is_zip(programs[0].name):
        return programs[0]
    named = [file for file in programs if _letters(exercise.id) in _letters(file.name)]
    if (
        [_letters(stem(file.name)) for file in named] == [_letters(exercise.id)]
        # If the starter lies there untouched, the work is in one of the others.
        and _read(named[0])[1].text.strip() not in ("", exercise.starter.strip())
    ):
        return named[0]
    text = say("It is not clear which file is the answer: {names}", names=_listed(programs))
    return Problem("ambiguous", text)


def _fits(name: str, pattern: str) -> bool:
    name, pattern = (normalize("NFC", it).casefold() for it in (name, pattern))
    return fnmatchcase(name, pattern) or (is_program(name) and stem(name) == stem(pattern))


def _letters(name: str) -> str:
    return re.sub(r"[-_ ]", "", normalize("NFC", name).casefold())


def _listed(files: list[File]) -> str:
    names = [file.name for file in files[:_NAMES_SHOWN]]
    return ", ".join(names + ["…"] * (len(files) > _NAMES_SHOWN))
