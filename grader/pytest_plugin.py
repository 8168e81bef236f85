"""The pytest plugin. Every run of pytest loads this, so it imports the grader only when used."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from grader.report import Report


def pytest_addoption(parser: "pytest.Parser") -> None:
    parser.getgroup("grader").addoption(
        "--exercise",
        metavar="EX",
        dest="grader_exercise",
        help="Grade the given files as attempts at this exercise, in the sandbox.",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: "pytest.Config") -> None:
    # A conftest.py beside an attempt may be the pupil's too.
    if early_config.known_args_namespace.grader_exercise is not None:
        early_config.known_args_namespace.noconftest = True


def pytest_configure(config: "pytest.Config") -> None:
    if (exercise := config.getoption("grader_exercise")) is not None:
        from grader.exchange.pytest_items import Attempts

        config.pluginmanager.register(Attempts(exercise))


def pytest_collect_file(file_path: Path, parent: "pytest.Collector") -> "pytest.Collector | None":
    if file_path.name != "exercise.toml":
        return None
    from grader.code_languages import of_folder

    if not file_path.with_name(of_folder(file_path.parent).solution_file).exists():
        return None
    from grader.exchange.pytest_items import ExerciseFile

    return ExerciseFile.from_parent(parent, path=file_path)


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """An exercise's `files` are for the sandbox, even if one is named like a test."""
    in_exercise = collection_path.name == "files" and collection_path.with_name("exercise.toml")
    return True if in_exercise and in_exercise.exists() else None


@pytest.fixture
def grade(request: "pytest.FixtureRequest") -> "Callable[..., Report]":
    """`grade(exercise, attempt)` gives the grader's report.

    The exercise is an id, a folder or a loaded exercise. The attempt is its source, or its
    file's `Path`. A relative path starts at the test's own folder.
    """
    from functools import partial

    from grader.exchange.pytest_items import grade_sample

    return partial(grade_sample, request.path.parent)
