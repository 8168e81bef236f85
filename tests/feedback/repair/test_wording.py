import json
import os
import tomllib
from pathlib import Path

import pytest

import grader
from grader.feedback.repair import locate
from grader.feedback.repair.edit_messages import advice
from grader.judge.attempt import Attempt
from grader.judge.solving import answer_key
from grader.report import Hint
from grader.text import Text

HERE = Path(__file__).parent
TASKS = tomllib.loads((HERE / "kinds.toml").read_text("utf-8")).values()
SLIPS = [pytest.param(task, it, id=it["kind"]) for task in TASKS for it in task["slips"]]


@pytest.mark.parametrize(("task", "slip"), SLIPS)
def test_slip_gets_its_kind_and_line(write_exercise, task, slip):
    toml = "".join(f"[[check]]\nvalue = {json.dumps(it)}\n" for it in task["checks"])
    exercise = grader.load(write_exercise(toml, task["solution"]))
    source = task["solution"].replace(slip["replace"], slip["with"], 1)

    hints, fix = locate(
        Attempt.of(answer_key(exercise), source), (Hint("any", Text("", "")),), fix=True
    )

    assert (hints[-1].id, hints[-1].line) == (f"look-at-{slip['kind']}", slip["line"])
    assert fix is None if slip["kind"] == "approach" else grader.grade(exercise, fix).passed


def test_every_kind_has_a_slip():
    assert {slip["kind"] for task in TASKS for slip in task["slips"]} == advice(1).keys()


def test_wording_is_as_in_the_transcript():
    said = "".join(f"{kind}\n  {it.en}\n  {it.hi}\n" for kind, it in advice(7).items())
    golden = HERE / "transcript.txt"
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        golden.write_text(said, "utf-8")
    assert said == golden.read_text("utf-8")
