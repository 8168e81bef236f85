"""Find exercise folders by id or by path."""

import os
from collections.abc import Iterator
from pathlib import Path

from grader.errors import ExerciseError
from grader.resources import shipped
from grader.text import joined, say


def folders(only: str = "*") -> dict[str, Path]:
    """Every exercise that has an id, and its folder. A teacher's own hides a shipped one."""
    found: dict[str, Path] = {}
    for root in [*_own_roots(), shipped("exercises")]:
        itself = root / "exercise.toml"
        for spec in [itself] if itself.exists() else sorted(root.glob(f"{only}/exercise.toml")):
            found.setdefault(spec.parent.name, spec.parent)
    return found


def _own_roots() -> Iterator[Path]:
    """The folders in `GRADER_EXERCISES`, which is written like `PATH`."""
    for entry in os.environ.get("GRADER_EXERCISES", "").split(os.pathsep):
        # On Windows, `set NAME="..."` keeps the quotes.
        if name := entry.strip().strip('"'):
            root = Path(os.path.abspath(os.path.expanduser(name)))
            if not os.path.isdir(root):
                cause = say("`GRADER_EXERCISES` names {path}, which is not a folder.", path=root)
                raise ExerciseError(cause)
            yield root


def folder_of(exercise: str | os.PathLike[str]) -> Path:
    """An id wins over a folder of that name here, which `./name` reaches."""
    if isinstance(exercise, str):
        plain = exercise.replace("-", "").isalnum()
        if known := folders(exercise if plain else "*").get(exercise):
            return known
    path = Path(exercise)
    if path.name == "exercise.toml":
        return path.parent
    if os.path.isdir(path):
        return path

    import difflib

    cause = say("There is no exercise or folder named `{name}`.", name=os.fspath(exercise))
    if nearest := difflib.get_close_matches(path.name.lower(), folders(), n=1):
        raise ExerciseError(joined(cause, say("Did you mean `{nearest}`?", nearest=nearest[0])))
    raise ExerciseError(joined(cause, say("`grader list` shows the exercises.")))
