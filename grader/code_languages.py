"""The languages that an exercise can be written in, and all that the rest needs to know of one.

The sandbox runs Python. Code in another language travels there as a string inside a Python
program, where the captures of its own kind of check find it.
"""

import re
from pathlib import Path
from typing import Literal

from msgspec import Struct

Name = Literal["python", "sql"]

#: The data file that gives an exercise a database, and the package that the sandbox then needs.
DATABASE, DATABASE_PACKAGE = "database.sql", "sqlglot"
_STARTS_AS_SQL = (
    r"(?i)--|/\*|(select|insert|update|delete|create|alter|drop|use|show|desc|describe)"
    r"($|\s*\*[^=]|\s+[\w`'\"])"
)


class CodeLanguage(Struct, frozen=True):
    name: Name
    suffix: str
    #: What starts a comment.
    comment: str
    #: The Python that shows what the code in the variable `script` does. None for Python itself.
    launcher: str | None = None
    #: The key that every check has. It holds the number of the check's TODO, or 0.
    implied_key: str | None = None

    @property
    def solution_file(self) -> str:
        return f"solution{self.suffix}"

    @property
    def starter_file(self) -> str:
        return f"starter{self.suffix}"

    @property
    def is_python(self) -> bool:
        return self.launcher is None

    def to_check(self, source: str) -> str:
        """The Python program that the sandbox is given for an exercise's checks."""
        return source if self.is_python else f"script = {source!r}\n"

    def to_run(self, source: str) -> str:
        """The Python program that shows a person what this code does."""
        return self.to_check(source) + (self.launcher or "")


PYTHON = CodeLanguage("python", ".py", "#")
SQL = CodeLanguage("sql", ".sql", "--", "import sql_client\nsql_client.run(script)\n", "statement")
CODE_LANGUAGES: dict[str, CodeLanguage] = {it.name: it for it in (PYTHON, SQL)}


def of_file(name: str | Path) -> CodeLanguage:
    """By its suffix. Python, unless that is another language's."""
    suffix = Path(name).suffix.lower()
    return next((it for it in CODE_LANGUAGES.values() if it.suffix == suffix), PYTHON)


def of_text(program: str) -> CodeLanguage:
    """For a program that is pasted, and so has no name. No Python starts as SQL does."""
    lines = (it.strip() for it in program.split("\n"))
    first = next((it for it in lines if it and not it.startswith("#")), "")
    return SQL if re.match(_STARTS_AS_SQL, first) else PYTHON


def of_folder(folder: Path) -> CodeLanguage:
    """The language of an exercise's solution."""
    found = (it for it in CODE_LANGUAGES.values() if (folder / it.solution_file).exists())
    return next(found, PYTHON)
