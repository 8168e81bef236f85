"""Read an exercise from its folder."""

import os
import tomllib
from collections.abc import Iterator
from pathlib import Path

import msgspec

from grader import code_languages, source
from grader.code_languages import DATABASE, PYTHON, CodeLanguage
from grader.errors import ExerciseError
from grader.exercise import lookup, validation
from grader.exercise.model import FORMAT, Exercise, Spec
from grader.exercise.normalisation import respelled
from grader.exercise.toml_positions import Place, fault, fault_at
from grader.text import LANGUAGES, say

MAX_FILES_MB = 8
MAX_FILES = 500
MAX_TEXT_KB = 1024


def load(exercise: str | os.PathLike[str]) -> Exercise:
    """The exercise with this id, or in this folder. Raises `ExerciseError` for a faulty one."""
    folder = lookup.folder_of(exercise)
    code = code_languages.of_folder(folder)
    names = "exercise.toml", code.solution_file, code.starter_file, DATABASE
    spec, solution, starter, database = (folder / it for it in names)
    try:
        for path in spec, solution, starter, database:
            _refuse_misnamed(path)
        toml = read_text(spec)
        programs = _program(solution), _program(starter) if starter.exists() else ""
        files = _files(folder / "files")
        if database.exists():
            files[DATABASE] = read_text(database).encode()
    except OSError as error:
        raise ExerciseError(source.cannot_read(Path(error.filename or folder), error)) from error
    return assemble(folder, toml, *programs, files, code)


def assemble(
    folder: Path,
    toml: str,
    solution: str,
    starter: str = "",
    files: dict[str, bytes] | None = None,
    code: CodeLanguage = PYTHON,
) -> Exercise:
    """An exercise from the texts of its files. The folder gives its id, and need not exist."""
    exercise = Exercise(
        **msgspec.structs.asdict(_spec(folder, toml, code)),
        id=folder.resolve().name,
        path=folder,
        solution=solution,
        starter=starter,
        files=(files or {}) if code.is_python else {DATABASE: b""} | (files or {}),
        toml=toml,
        language=code.name,
    )
    needed = (
        name for it in exercise.all_checks() for own in it.check.kinds for name in own.packages
    )
    if unnamed := set(needed).difference(exercise.packages):
        exercise = msgspec.structs.replace(
            exercise, packages=(*exercise.packages, *sorted(unnamed))
        )
    for place, cause in validation.faults(exercise):
        raise fault_at(folder, toml, place, cause)
    if not solution.strip():
        raise fault(
            folder / code.solution_file, None, say("This file is empty. Write your answer in it.")
        )
    return exercise


def texts_of(exercise: Exercise) -> dict[str, bytes]:
    """The files of the exercise's folder, but for `exercise.toml` and its lessons."""
    code = exercise.code
    programs = {code.solution_file: exercise.solution, code.starter_file: exercise.starter}
    data = {it if it == DATABASE else f"files/{it}": data for it, data in exercise.files.items()}
    return {name: text.encode() for name, text in programs.items()} | data


def _refuse_misnamed(path: Path) -> None:
    # Notepad adds `.txt`, and Windows then hides it.
    if not path.exists() and (saved := path.with_name(f"{path.name}.txt")).exists():
        raise fault(saved, None, say("Rename this file to {name}.", name=path.name))


def _inside(path: Path) -> Path:
    # An exercise from a stranger must not be able to hand the teacher's own files to a program.
    if path.is_symlink() and not path.resolve().is_relative_to(path.parent.resolve()):
        raise fault(path, None, say("This is a link to another place. Put the real file here."))
    # Reading a named pipe or a device could wait for ever.
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise fault(path, None, say("This is not an ordinary file. Put the real file here."))
    return path


def read_text(path: Path) -> str:
    """One of an exercise's text files, with plain line ends. May raise `OSError`."""
    if _inside(path).stat().st_size > MAX_TEXT_KB << 10:
        raise fault(path, None, say("This file can be up to {size} KB.", size=MAX_TEXT_KB))
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise fault(path, line, say("Save this file with the encoding UTF-8.")) from error
    if "\0" in text:
        raise fault(path, None, say("Save this file with the encoding UTF-8."))
    return text


def _spec(folder: Path, toml: str, code: CodeLanguage) -> Spec:
    try:
        table = tomllib.loads(toml)
    except (ValueError, RecursionError) as error:
        from grader.exercise.error_messages import explain_syntax

        raise fault(folder / "exercise.toml", *explain_syntax(error, toml)) from error
    if isinstance(version := table.get("format"), int) and version > FORMAT:
        cause = say("This exercise is in format {n}, which needs a newer grader.", n=version)
        raise fault_at(folder, toml, ("format",), cause)
    try:
        spec = msgspec.convert(respelled(table, code.implied_key), Spec)
    except msgspec.ValidationError as error:
        from grader.exercise.error_messages import explain_mismatch

        raise fault_at(folder, toml, *explain_mismatch(error)) from error
    for place in _unknown_languages(table, ()):
        from grader.exercise.error_messages import explain_language

        raise fault_at(folder, toml, place, explain_language(str(place[-1])))
    return spec


def _unknown_languages(part: object, place: Place) -> Iterator[Place]:
    """`Text` passes over a language that it does not know, which would hide a teacher's slip."""
    if isinstance(part, list):
        for position, item in enumerate(part):
            yield from _unknown_languages(item, (*place, position))
    elif isinstance(part, dict) and "en" in part:
        yield from ((*place, key) for key in part if key not in LANGUAGES)
    elif isinstance(part, dict):
        for key in part.keys() - {"check"}:
            yield from _unknown_languages(part[key], (*place, key))


def _program(path: Path) -> str:
    try:
        return source.decode(_inside(path).read_bytes())
    except source.UnreadableError as error:
        raise fault(path, None, error.text) from error


def _files(folder: Path) -> dict[str, bytes]:
    found = [_inside(path) for path in sorted(_inside(folder).rglob("*"))]
    paths = [path for path in found if path.is_file() and "__pycache__" not in path.parts]
    if len(paths) > MAX_FILES or sum(path.stat().st_size for path in paths) > MAX_FILES_MB << 20:
        cause = say(
            "An exercise can bring up to {count} files, of {size} MB in all.",
            count=MAX_FILES,
            size=MAX_FILES_MB,
        )
        raise fault(folder, None, cause)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
