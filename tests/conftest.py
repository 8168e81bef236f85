import ast
import itertools
import os
import subprocess
import sys
import threading
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings

import grader
from translations import catalogue

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")
catalogue.compile_all()

# pytest parses modules as they are imported, and before Python 3.11.8 that fails beside another
# thread's parse. The grader locks its own; this brings pytest's under a lock too.
_parse, _parsing = ast.parse, threading.RLock()


def _locked_parse(*arguments, **options):
    with _parsing:
        return _parse(*arguments, **options)


ast.parse = _locked_parse
os.environ.pop("GRADER_LANG", None)


@pytest.fixture(scope="session")
def need():
    """Skip a test for want of something, except in CI, which must have everything."""

    def need(present, reason):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return need


@pytest.fixture(scope="session")
def shared(need):
    """The outside data that lies beside the checkout."""
    folder = ROOT.parent / "shared"
    need((folder / "real-class").is_dir(), "the outside data is not at ../shared")
    return folder


@pytest.fixture(scope="session")
def attempts():
    """Attempts at `nearest-neighbour`, with their verdicts in `expected.csv`."""
    return ROOT / "tests/attempts"


@pytest.fixture
def write_exercise(tmp_path):
    """Write an exercise folder from its checks and its solution."""
    numbers = itertools.count(1)

    def write(toml, solution, files=None):
        folder = tmp_path / f"exercise-{next(numbers)}"
        contents = {
            "exercise.toml": 'title = "Test"\n' + dedent(toml),
            "solution.py": dedent(solution),
            **(files or {}),
        }
        for name, content in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    return write


@pytest.fixture
def grading(write_exercise):
    """`grading(toml, solution)` gives a function from an attempt's source to its report."""

    def prepare(toml, solution, files=None):
        exercise = grader.load(write_exercise(toml, solution, files))
        return lambda source, **options: grader.grade(exercise, dedent(source), **options)

    return prepare


@pytest.fixture
def command(tmp_path):
    """Run the real `grader` command in an empty folder."""

    def run(*arguments, input="", env=None):
        return subprocess.run(
            [Path(sys.executable).with_name("grader"), *map(str, arguments)],
            cwd=tmp_path,
            input=input,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            check=False,
        )

    return run
