"""The first hint for each sample attempt conveys what `expected.csv` says, on its line."""

import csv
from pathlib import Path

import pytest

import grader

with (Path(__file__).parent.parent / "attempts/expected.csv").open(encoding="utf-8") as file:
    FAILING = {it["file"]: it for it in csv.DictReader(file) if it["passes"] == "no"}

CONVEYS = {
    "untouched.py": ["TODO 1 is not started", "such as `[None, 6, 'Fail']`"],
    "only-todo-1.py": ["TODO 1 is done", "It is `0` in every example"],
    "only-todo-2.py": ["TODO 1 is not started", "inside `distance`, on line 16, comes from this"],
    "no-brackets.py": ["`**` before `-`"],
    "no-root.py": ["square of the distance"],
    "manhattan.py": ["`distance([0, 0], [3, 4])` gave `7`, but should give `5`"],
    "caret.py": ["`^` does not mean power"],
    "same-index-twice.py": ["`distance([0, 0], [3, 4])` gave `4.24"],
    "prints-instead-of-returning.py": ["prints its answer but does not return it"],
    "keeps-the-bad-rows.py": ["the wrong way round"],
    "drops-zeros.py": ["0 is a real value"],
    "label-typo.py": ["a small `u` where you have a capital `U`"],
    "count-is-44.py": ["`44` is not `4`"],
    "rows-typed-in.py": ["students = [[0, 8", "right for other data too"],
    "output-typed-in.py": ["right for other data too"],
    "prints-both-answers.py": ["two answers"],
    "equal-to-everything.py": ["gave `7.0`, but should give `5`"],
    "exits-at-the-top.py": ["before its work is done"],
    "endless-loop.py": ["never ends"],
    "missing-colon.py": ["colon"],
    "curly-quotes.py": ["curly quote"],
    "forgot-import.py": ["`math`", "import"],
    "empty.py": ["empty"],
}


@pytest.mark.parametrize("locate", [False, True])
@pytest.mark.parametrize("name", FAILING)
def test_the_first_hint_conveys_the_problem_on_its_line(attempts, name, locate):
    exercise = grader.load("nearest-neighbour")
    hint = grader.grade(exercise, (attempts / name).read_bytes(), locate=locate).hints[0]
    assert [it for it in CONVEYS[name] if it not in hint.text.en] == []
    assert hint.text.hi != hint.text.en
    if line := FAILING[name]["line"]:
        assert hint.line == int(line)


def test_the_starter_itself_is_told_to_begin_at_its_first_placeholder():
    exercise = grader.load("nearest-neighbour")
    hint = grader.grade(exercise, exercise.starter).hints[0]
    assert hint.id == "todo-not-started"
    assert exercise.starter.split("\n")[hint.line - 1] == "clean = students"
