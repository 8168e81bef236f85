"""Statements that were labelled on a real MySQL, against drafts that no teacher has edited."""

import tomllib

import pytest

import grader
from grader.authoring.new_exercise import create


@pytest.mark.parametrize("topic", ["railway", "school", "shop"])
def test_right_statements_pass_and_wrong_ones_fail(topic, shared, tmp_path):
    folder = shared / "sql" / topic
    (tmp_path / "database.sql").write_bytes((folder / "database.sql").read_bytes())
    misjudged = []
    for n, question in enumerate(
        tomllib.loads((folder / "questions.toml").read_text())["question"]
    ):
        (tmp_path / "answer.sql").write_text(question["solution"])
        create(tmp_path / f"q{n}", tmp_path / "answer.sql")
        exercise = grader.load(tmp_path / f"q{n}")
        misjudged += [it for it in question["right"] if not grader.grade(exercise, it).passed]
        reports = {it: grader.grade(exercise, it) for it in question["wrong"]}
        misjudged += [it for it, report in reports.items() if report.passed or report.undecided]
    assert misjudged == []
