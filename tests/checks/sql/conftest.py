from pathlib import Path

import pytest

from grader.code_languages import SQL
from grader.exercise.loading import assemble

SCHOOL = (Path(__file__).parents[2] / "sandbox/sql/school.sql").read_bytes()


@pytest.fixture(scope="session")
def school():
    """The text of a `database.sql`, with the tables `emp` and `dept`."""
    return SCHOOL.decode()


@pytest.fixture(scope="session")
def question():
    """An SQL exercise from its solution."""

    def make(solution, toml="[[check]]", database=SCHOOL):
        files = {"database.sql": database}
        return assemble(Path("question"), f'title = "Test"\n{toml}', solution, "", files, SQL)

    return make
