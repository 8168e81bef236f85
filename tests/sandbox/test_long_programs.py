"""A right program that CPython ends within a second passes, however it loops, on a busy machine."""

import os
import random
import subprocess
import sys

import pytest

from grader.sandbox.execution import default_sandbox
from grader.sandbox.observation import on_screen
from grader.sandbox.plan import Plan, Run

#: Each does BODY for about `n` values of `i`.
SHAPES = {
    "while": [
        "i = 0\nwhile i < n:\n    BODY\n    i += 1",
        "i = n\nwhile True:\n    i -= 1\n    if i < 0: break\n    BODY",
        "k = 0\nwhile k < n // 50:\n    i = 0\n    while i < 50:\n        BODY; i += 1\n    k += 1",
    ],
    "for": [
        "for i in range(n):\n    BODY",
        "import itertools as it\nfor i, _ in it.product(range(n // 99), range(99)):\n    BODY",
        "for i in (k for k in range(n)):\n    BODY",
    ],
    "recursion": [
        "def go(i, t):\n    BODY\n    return go(i - 1, t) if i else t\n"
        "for _ in range(n // 100): t = go(99, t)",
        "def go(i, t):\n    BODY\n    return go(i // 2, go(i - i // 2, t)) if i > 1 else t\n"
        "t = go(n, t)",
    ],
}
BODIES = ["t += i", "t = (t * 3 + i) % 1009", "t += len(str(i))", "t += (i % 7) ** (i % 3)", "pass"]
#: Sizes the program on this computer as it is now, and prints its size and its output.
SIZER = """
import contextlib, io, sys, time
def timed(n):
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(sys.argv[1].replace("SIZE", str(n)), {})
    return n, time.process_time() - start, output.getvalue()
n, seconds, output = timed(20_000)
while seconds < 0.05:
    n, seconds, output = timed(4 * n)
n, seconds, output = timed(int(n * 0.9 / seconds))
while seconds > 1:
    n, seconds, output = timed(int(n * 0.8 / seconds))
print(n, output, end="")
"""


@pytest.fixture(scope="module")
def load():
    """Two processes that spin for as long as their input stays open."""
    spin = "import sys, threading\n"
    spin += "threading.Thread(target=exec, args=['while 1: 0'], daemon=True).start()\n"
    spin += "sys.stdin.read()"
    command = [sys.executable, "-c", spin]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE),
        subprocess.Popen(command, stdin=subprocess.PIPE),
    ):
        yield


def program(kind, seed):
    chance = random.Random(f"{kind} {seed}")
    loop = chance.choice(SHAPES[kind]).replace("BODY", chance.choice(BODIES))
    source = f"n, t = SIZE, 0\n{loop}\nprint(t)"
    if seed % 2:
        return "def main():\n" + "".join(f" {it}\n" for it in source.splitlines()) + "main()"
    return source


@pytest.mark.parametrize("seed", range(int(os.environ.get("LONG_PROGRAMS", 2))))
@pytest.mark.parametrize("kind", SHAPES)
def test_a_program_that_cpython_ends_in_a_second_ends(load, kind, seed):
    source = program(kind, seed)
    sized = subprocess.check_output([sys.executable, "-c", SIZER, source], text=True)
    size, expected = sized.split(" ")
    [result] = default_sandbox().run(source.replace("SIZE", size), Plan((Run(),))).runs
    assert (result.stop, on_screen(result.transcript)) == (None, expected)
