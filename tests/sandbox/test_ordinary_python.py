"""Differential tests: in the sandbox, a program does what it does in plain CPython."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.sandbox.walls import selection

CASES = tomllib.loads(Path(__file__).with_name("ordinary.toml").read_text(encoding="utf-8"))
CASES["a-long-chain-of-elif"] = "n = 399\nif n < 0: pass\n" + "".join(
    f"elif n == {n}: print({n})\n" for n in range(400)
)
# Messages differ by version, and the WebAssembly wall has a Python of its own.
CPYTHON = os.environ.get("CPYTHON", sys.executable)
INPUT = ["[1, 2]", "a b", "last"]

# Loaded at start-up, so that the program itself is run exactly as `python main.py` runs it.
REPORTER = """
import json, sys, traceback
def report(kind, error, trace):
    lines = [it.lineno for it in traceback.extract_tb(trace) if "main.py" in it.filename]
    stop = [error.msg, error.lineno] if not lines else [str(error), lines[-1]]
    print("\\nSTOP" + json.dumps([kind.__name__, *stop]), file=sys.stderr)
sys.excepthook = report
"""


def in_cpython(source, folder):
    (folder / "main.py").write_text(source, encoding="utf-8")
    (folder / "sitecustomize.py").write_text(REPORTER)
    done = subprocess.run(
        [CPYTHON, "-X", "utf8", "main.py"],
        cwd=folder,
        env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONPATH": str(folder)},
        input="".join(f"{line}\n" for line in INPUT),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    _, stopped, stop = done.stderr.rpartition("\nSTOP")
    return done.stdout, json.loads(stop) if stopped else None


def in_sandbox(run, source):
    result = run(source, INPUT)
    printed = "".join(part.text for part in result.transcript if part.kind != "error")
    return printed, result.stop and [result.stop.type, result.stop.message, result.stop.line]


@pytest.mark.parametrize("name", CASES)
def test_school_programs_behave_as_in_cpython(run, tmp_path, name):
    if name == "order-of-a-set-of-text" and selection.chosen() == "wasm":
        pytest.xfail("pyeryx draws the hash seed when it builds the snapshot")
    expected = in_cpython(CASES[name], tmp_path)
    assert expected != ("", None)
    assert in_sandbox(run, CASES[name]) == expected


def filled(templates, *parts):
    return st.builds(str.format, st.sampled_from(templates), *parts)


ATOMS = st.sampled_from(["0", "1", "2", "-3", "1.5", "a", "b", "a", "b", "xs[0]", "box.n", "xs"])
EXPRESSIONS = st.recursive(
    ATOMS,
    lambda inner: filled(
        [
            "({} + {})",
            "({} - {})",
            "({} // {})",
            "({} ** (say({}) % 3))",
            "({} < {} <= say(a))",
            "({} and {})",
            "({} or {})",
            "({} if say({}) else b)",
            "say({}, {})",
            "(lambda k={}: k + {})()",
            "sum({} for k in range(3) if {} != k)",
            "len({{k: {} for k in (1, 2) for _ in [{}]}})",
            "say(*[{}], **{{'also': {}}})",
        ],
        inner,
        inner,
    ),
    max_leaves=5,
)


def indented(statements):
    return "\n".join(f"    {line}" for line in "\n".join(statements).split("\n"))


SIMPLE = filled(
    [
        "a = {}",
        "b += {}",
        "a, (b, *_) = {}, [{}]",
        "xs[say(0)] -= {}",
        "box.n = a = {}",
        "xs.append({})",
        "print({}, {})",
        "assert {}, {}",
        "b: int = (a := {})",
    ],
    EXPRESSIONS,
    EXPRESSIONS,
)
STATEMENTS = st.recursive(
    SIMPLE,
    lambda inner: filled(
        [
            "if {0}:\n{1}\nelse:\n{2}",
            "for _ in range(2):\n{1}\n    if {0}: break\nelse:\n{2}",
            "while next(fuel, 0):\n{1}\n    if {0}: continue\n{2}",
            "try:\n{1}\nexcept Exception as error:\n    print(repr(error))\nfinally:\n{2}",
            "def f(a=a, b=b):\n{1}\n    return {0}\nprint(f())",
            "def g(a, b):\n    yield {0}\n{1}\n    yield a\nprint(list(g(1, 2)))",
            "with box:\n{1}",
            "match {0}:\n    case 0 | 1: print('low')\n    case [n, *_] if n: print(n)",
        ],
        EXPRESSIONS,
        *[st.lists(inner, min_size=1, max_size=2).map(indented)] * 2,
    ),
    max_leaves=5,
)
PRELUDE = """
def say(value, also=None):
    print(value, also)
    return value
class Box:
    n = 1
    def __enter__(self): print("in")
    def __exit__(self, kind, *_): return print("out", kind) or True
a, b, xs, box, fuel = 2, 5, [4], Box(), iter([1] * 4)
"""


@settings(max_examples=120)
@given(st.lists(STATEMENTS, min_size=1, max_size=4))
def test_generated_programs_behave_as_in_cpython(run, tmp_path, statements):
    source = PRELUDE + "\n".join(statements) + "\nprint(a, b, xs, box.n)\n"
    assert in_sandbox(run, source) == in_cpython(source, tmp_path)
