import json
import tomllib
from pathlib import Path

import pytest

import grader
from grader.judge.attempt import Attempt
from grader.judge.solving import answer_key

PROGRAMS = tomllib.loads(Path(__file__).with_name("programs.toml").read_text(encoding="utf-8"))


def checks_of(program):
    inputs, contents = program.get("inputs"), program.get("contents")
    for n in range(len(inputs or contents)):
        yield "[[check]]\nanswers = true"
        if inputs:
            yield f"input = {json.dumps(inputs[n])}"
        if contents:
            yield f'files."{program["file"]}" = {json.dumps(contents[n])}'


def verdict_on(key, source):
    statuses = {it.status for it in Attempt.of(key, source).verdicts}
    return next(it for it in ("not-run", "failed", "undecided", "passed") if it in statuses)


@pytest.mark.parametrize("name", PROGRAMS)
def test_answers_in_other_words_get_their_verdicts(write_exercise, name):
    program = PROGRAMS[name]
    start = program.get("start", "")
    files = {program["file"]: program["contents"][0]} if "file" in program else None
    folder = write_exercise("\n".join(checks_of(program)), start + program["solution"], files)
    key = answer_key(grader.load(folder))
    labelled = {
        it: verdict
        for verdict in ("passed", "failed", "undecided")
        for it in program.get(verdict, ())
    }
    # A farewell makes the solution's own output go through the whole judgement.
    labelled[program["solution"] + "print('Bye')"] = "passed"
    assert {it: verdict_on(key, start + it) for it in labelled} == labelled
