"""Put a new exercise into a folder of its own."""

import ast
import os
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from grader import code_languages, source
from grader.authoring.draft.from_program import draft
from grader.authoring.draft.instructions import refreshed
from grader.authoring.schema import SCHEMA_FILE, schema_text
from grader.authoring.toml_writer import commented, toml_of
from grader.code_languages import DATABASE
from grader.code_search import is_call
from grader.errors import ExerciseError, GraderError
from grader.exercise.loading import MAX_FILES_MB, load, read_text, texts_of
from grader.exercise.model import Exercise
from grader.exercise.toml_positions import fault
from grader.resources import shipped
from grader.text import Text, say


def create(
    folder: Path, program: Path | None = None, *, exact: bool = False, typed: Sequence[str] = ()
) -> None:
    """Write the sample exercise, or one drafted from this program. Nothing is ever replaced."""
    _refuse_to_replace(folder)
    if program is None:
        sample = shipped("templates") / "new-exercise"
        save(folder, {it.name: it.read_bytes() for it in sample.iterdir() if it.is_file()})
        return
    words = folder.name.replace("-", " ").replace("_", " ").capitalize()
    content, code = source.read(program), code_languages.of_file(program)
    try:
        files = _files_read(source.decode(content), program.parent, typed)
        has_one = _is_data_file(PurePosixPath(DATABASE), program.parent)
        needs_one = re.search(r"mysql|sqlite3|sql_client", code.to_run(source.decode(content)))
        if has_one and needs_one and program.name != DATABASE:
            files[DATABASE] = read_text(program.with_name(DATABASE)).encode()
        drafted = draft(
            content, Text(words, words), files=files, exact=exact, typed=typed, code=code
        )
    except (ExerciseError, source.UnreadableError) as error:
        raise fault(program, None, error.text) from error
    save(folder, contents_of(drafted))


def contents_of(exercise: Exercise) -> dict[str, bytes]:
    """The files of the exercise's folder, with comments that explain its TOML."""
    closing = say(
        "You can add to each TODO its `hints` and a `[[todo.mistake]]`.\n"
        "`grader new` without `--from` writes a sample that shows them all."
    )
    toml = toml_of(exercise, _comments(exercise.code.solution_file))
    if not any(it.hints for it in exercise.todos):
        toml += "\n" + "\n".join(commented(closing)) + "\n"
    return {"exercise.toml": f"#:schema ./{SCHEMA_FILE}\n\n{toml}".encode()} | texts_of(exercise)


def save(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Make the folder with these files and the schema for editors, or leave nothing behind."""
    for name in contents:
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise GraderError(say("`{name}` lies outside the exercise's folder.", name=name))
    _refuse_to_replace(folder)
    folder.mkdir(parents=True)
    try:
        for name, content in {SCHEMA_FILE: schema_text().encode(), **contents}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def refresh(name: str) -> None:
    """Bring the sample run in this exercise's starter up to date with its solution."""
    exercise = load(name)
    if exercise.code.is_python and (starter := refreshed(exercise).starter) != exercise.starter:
        written = exercise.path / "starter.py.new"
        written.write_bytes(starter.encode())
        written.replace(exercise.path / "starter.py")


def _refuse_to_replace(folder: Path) -> None:
    if os.path.lexists(folder):
        cause = say(
            "{path} is already here, so nothing was written. Choose another name.", path=folder
        )
        raise GraderError(cause)


def _files_read(program: str, beside: Path, typed: Sequence[str] = ()) -> dict[str, bytes]:
    """The files beside the program that it names, or is told of, and does not write afresh."""
    try:
        tree = source.parse(program)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}  # Drafting says what is wrong, and where.
    nodes = list(ast.walk(tree))
    texts = [it for it in nodes if isinstance(it, ast.Constant) and isinstance(it.value, str)]
    afresh = {it.args[0] for it in nodes if is_call(it, ".to_csv", ".savefig") and it.args}
    for node in nodes:
        match node:
            case ast.Call(ast.Name("open"), [name, ast.Constant(str(mode)), *_]) if "w" in mode:
                afresh.add(name)
    first = {str(it.value): it for it in sorted(texts, key=lambda it: -it.lineno)}
    names = [PurePosixPath(name) for name, node in first.items() if node not in afresh]
    names += map(PurePosixPath, typed[:1])
    return {str(it): _at_most(beside / it) for it in sorted(names) if _is_data_file(it, beside)}


def _is_data_file(name: PurePosixPath, beside: Path) -> bool:
    """Pupils' programs can read these, so programs and hidden files are left behind."""
    hidden = any(part.startswith(".") for part in name.parts)
    return (
        not (hidden or name.is_absolute() or name.suffix == ".py")
        and os.path.isfile(beside / name)
        and (beside / name).resolve().is_relative_to(beside.resolve())
    )


def _at_most(path: Path) -> bytes:
    if path.stat().st_size > MAX_FILES_MB << 20:
        raise ExerciseError(say("{path} is larger than {size} MB.", path=path, size=MAX_FILES_MB))
    return path.read_bytes()


def _comments(solution: str) -> dict[str, Text]:
    return {
        "title": say("For two languages, write `title.en` and `title.hi`. Any text can do this."),
        "check": say(
            "Each check expects what solution.py gives. Delete any that your task does not allow."
        )
        if solution.endswith(".py")
        else say(
            "A check with no keys expects what solution.sql gives, on these rows and on others."
        ),
        "table": say("A table of the database that must end up as the solution leaves it."),
        "value": say("This Python expression is worked out after the program has run."),
        "input": say("The lines that `input()` gets."),
        "given": say("Other data for this variable, so that a typed-in answer fails."),
        "task": say("Say here, in your own words, what the program must do."),
        "answers": say("The solution's answers, in the pupil's own words."),
        "files": say("For this check, the file holds this instead."),
        "chart": say("The chart must show the same data as the solution's."),
        "drawing": say("The turtle must leave the same picture as the solution's."),
        "file": say("This file must end up as the solution leaves it."),
        "stores": say("This file must hold the same data as the solution's, in any layout."),
        "chance": say("The dice are loaded: 0 gives the lowest result, and 0.9999 the highest."),
        "satisfies": say('"True" means that the function may return anything.'),
    }
