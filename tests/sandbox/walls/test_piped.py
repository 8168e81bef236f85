"""What the WebAssembly worker and the trusted one both promise."""

import csv
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import grader
from grader.sandbox.execution import default_sandbox
from grader.sandbox.observation import on_screen
from grader.sandbox.plan import Limits, Plan, Run

pytestmark = pytest.mark.usefixtures("worker_kind")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="this reads /proc")
BRIEF = Plan((Run(limits=Limits(seconds=0.1)),))


def conversing(source, answers):
    shown = []

    def terminal(part):
        shown.append((part.kind, part.text))
        return answers.pop(0) if part.kind == "ask" else None

    return default_sandbox().run(source, BRIEF, terminal).runs[0], shown


def test_the_worker_is_the_one_that_was_asked_for(worker_kind):
    with default_sandbox().pool.worker(()) as worker:
        assert worker.kind == worker_kind


def test_attempts_get_their_verdicts(attempts):
    exercise = grader.load("nearest-neighbour")
    with (attempts / "expected.csv").open(encoding="utf-8") as table:
        names = [row[0] for row in csv.reader(table)][1::5]
    passed = {it: grader.grade(exercise, (attempts / it).read_bytes()).passed for it in names}
    assert passed == {it: it.startswith("right-") for it in names}
    assert set(passed.values()) == {True, False}


def test_nothing_is_left_for_the_next_attempt(run):
    assert run("import math\nmath.pi = 3\nopen('left', 'w').close()").stop is None
    assert on_screen(run("import math, os\nprint(os.listdir(), math.pi > 3)").transcript) == (
        "[] True\n"
    )


def test_sets_keep_their_order_from_one_process_to_the_next(run):
    first = run("print(set('abcdefghijklmnop'))")
    default_sandbox().close()
    assert run("print(set('abcdefghijklmnop'))") == first


def test_what_is_written_past_the_console_goes_nowhere(run, capfd):
    raw = "io.FileIO(fd, 'w', closefd=False).write(b'\\4\\0\\0\\0Fraw')"
    result = run(f"import io\nfor fd in 1, 2:\n    {raw}\nprint(1)")
    assert (on_screen(result.transcript), result.stop) == ("1\n", None)
    assert "raw" not in "".join(capfd.readouterr())


def test_the_policy_still_applies(run):
    assert run("import socket").stop.type == "NotAllowed"


@pytest.mark.parametrize(
    ("source", "limit", "line"),
    [
        ("xs = [0] * 10**6\nwhile len(xs):\n    ys = xs[::100] + xs[:9999]", "StepLimit", 2),
        ("def f(n):\n    return sum(range(n))\nf(5)\nf(10**13)", "TimeLimit", 2),
        ("def f():\n    return 10**13\nn = sum(range(f()))", "TimeLimit", 3),
        ("n = 1\nxs = [0] * 10**8", "MemoryError", 2),
    ],
)
def test_limits_name_their_line_without_a_timer(source, limit, line):
    stop = default_sandbox().run(source, BRIEF).runs[0].stop
    assert (stop.type, stop.line) == (limit, line)


def test_the_folder_cannot_be_filled(run):
    filling = "for n in range(999):\n    open(str(n), 'w').write('x' * 10**5)"
    assert run(filling, folder=1 << 20).stop.type == "FolderLimit"


def test_recursion_goes_about_1000_deep(run):
    counting = "def f(n):\n    return n and 1 + f(n - 1)\nprint(f({}))"
    assert on_screen(run(counting.format(990)).transcript) == "990\n"
    assert run(counting.format(1000)).stop.type == "RecursionError"
    cached = "import functools\n@functools.cache\n" + counting.format(400)
    assert on_screen(run(cached).transcript) == "400\n"


def test_a_live_program_takes_turns_with_a_person():
    result, shown = conversing("a = input('नाम? ')\nprint(a, input())", ["मीरा", "b"])
    assert result.stop is None
    assert shown == [("ask", "नाम? "), ("ask", ""), ("out", "मीरा b\n")]


def test_a_person_may_take_their_time():
    result = (
        default_sandbox()
        .run("assert input() == 'a'", BRIEF, lambda _: time.sleep(4.5) or "a")
        .runs[0]
    )
    assert result.stop is None


@pytest.mark.parametrize(
    ("ending", "stop"),
    [
        ("def f(n): return list(map(f, [n]))\nf(n)", ("RecursionError", 2)),
        ("sum(range(n**13))", ("TimeLimit", 2)),
    ],
)
def test_a_person_is_not_asked_again_when_the_fault_is_looked_into(ending, stop):
    result, shown = conversing("n = int(input('n? '))\n" + ending, ["10"])
    assert (result.stop.type, result.stop.line) == stop
    assert shown == [("ask", "n? ")]


def children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(it) for path in lists for it in path.read_text().split()]


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@on_linux
def test_a_child_that_is_killed_is_never_the_pupils_failure(run):
    default_sandbox().close()
    others = set(children(os.getpid()))
    run("pass")
    for pid in (ours := set(children(os.getpid())) - others):
        os.kill(pid, signal.SIGKILL)
    assert ours
    assert on_screen(run("print(1)").transcript) == "1\n"


@on_linux
def test_no_process_outlives_a_killed_grader(worker_kind, tmp_path):
    (tmp_path / "wait.py").write_text("input('ready')")
    trust = ["--trust"] if worker_kind == "trust" else []
    with subprocess.Popen(
        [Path(sys.executable).with_name("grader"), "run", "wait.py", *trust],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as command:
        assert command.stdout.read(5) == b"ready"
        family = children(command.pid)
        command.kill()
    for _ in range(600):
        if not any(map(alive, family)):
            break
        time.sleep(0.05)
    assert family and not any(map(alive, family))
