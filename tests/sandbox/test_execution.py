import gc

import msgspec
import pytest

from grader.sandbox.execution import Sandbox
from grader.sandbox.observation import decode, on_screen
from grader.sandbox.plan import Capture, Plan, Run


@pytest.fixture(scope="module")
def sandbox():
    yield (sandbox := Sandbox())
    sandbox.close()


def printed(observation):
    return [on_screen(run.transcript) for run in observation.runs]


def test_captures_come_after_the_calls(sandbox):
    source = "open('a', 'w').write('top')\ndef f():\n    open('b', 'w').write('call')"
    captures = tuple(Capture("file", name) for name in "abc")
    [run] = sandbox.run(source, Plan((Run(value="f()", captures=captures),))).runs
    captured = {key: decode(value) for key, value in run.captured.items()}
    assert captured == {"file:a": "top", "file:b": "call", "file:c": None}


def test_the_files_of_a_run_are_for_that_run_only(sandbox):
    source = "import os\nprint({it: open(it).read() for it in sorted(os.listdir())})"
    plan = Plan((Run(files={"a": b"own", "c": b"new"}), Run()), files={"a": b"1", "b": b"2"})
    assert printed(sandbox.run(source, plan)) == [
        "{'a': 'own', 'b': '2', 'c': 'new'}\n",
        "{'a': '1', 'b': '2'}\n",
    ]


@pytest.mark.parametrize("format", [msgspec.json, msgspec.msgpack])
def test_a_plan_that_has_run_can_be_saved_and_loaded(sandbox, format):
    run = Run(input=("7",), files={"a": b"\xff"}, captures=(Capture("file", "a"),))
    plan = Plan((run,), modules=frozenset({"csv"}))
    first = sandbox.run("print(input())", plan)
    loaded = format.decode(format.encode(plan), type=Plan)
    assert loaded == plan
    assert sandbox.run("print(input())", loaded) == first


def test_a_new_plan_never_gets_the_runs_of_one_that_is_gone(sandbox):
    for number in range(20):
        [run] = sandbox.run("", Plan((Run(value=str(number)),))).runs
        assert run.calls[0].value == number
        gc.collect(0)
