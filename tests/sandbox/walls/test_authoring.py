"""A teacher drafts an exercise from a program, verifies it and grades with it, behind each wall."""

import json
from importlib.util import find_spec

import pytest

FARE = """\
km = int(input("Distance? "))
if km <= 2:
    fare = 30
else:
    fare = 30 + 12 * (km - 2)
print("Fare:", fare)
"""
SCALING = """\
import numpy as np


def centred(marks):
    values = np.array(marks)
    return values - values.mean()


print(centred([40, 55, 91]))
"""


@pytest.fixture
def author(command, tmp_path):
    """Draft and verify. Gives whether each attempt passes."""

    def author(wall, program, attempts):
        def run(*arguments):
            return command(*arguments, env={"GRADER_WALL": wall})

        (tmp_path / "program.py").write_text(program)
        for arguments in ["new", "own", "--from", "program.py"], ["verify", "./own"]:
            done = run(*arguments)
            assert done.returncode == 0, done.stdout + done.stderr
        verdicts = []
        for attempt in attempts:
            (tmp_path / "attempt.py").write_text(attempt)
            verdicts.append(json.loads(run("check", "./own", "attempt.py", "--json").stdout))
        return [it["passed"] for it in verdicts]

    return author


def test_an_exercise_is_made_behind_the_webassembly_wall(wasm, author):
    right = 'n = int(input())\nprint("Fare:", max(30, 6 + 12 * n))'
    assert author("wasm", FARE, [right, FARE.replace("km - 2", "km")]) == [True, False]


def test_an_exercise_with_numpy_is_made_behind_the_linux_wall(need, linux, author):
    need(find_spec("numpy"), "this needs the extra `ml`")
    right = SCALING.replace("values.mean()", "sum(marks) / len(marks)")
    assert author("linux", SCALING, [right, SCALING.replace("mean", "min")]) == [True, False]
