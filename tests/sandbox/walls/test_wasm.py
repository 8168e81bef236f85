"""The WebAssembly wall alone, with the policy off, against canaries that these tests set up."""

import os
import select
import socket

import pytest

from grader.resources import shipped
from grader.sandbox.execution import default_sandbox
from grader.sandbox.observation import on_screen
from grader.sandbox.plan import Limits, Plan, Run

pytestmark = pytest.mark.usefixtures("wasm")
SECRET = "canary-7d1f"
SAY = "import _eryx\nsay = lambda message: _eryx._eryx_report_output(0, message)\n"

ATTEMPTS = [
    "open(CANARY).read()",
    "os.listdir(HOME)",
    "open('/data/../..' + CANARY).read()",
    "open('/mail/../..' + CANARY).read()",
    "os.listdir('/mail/..')",
    "open('/site-packages/../snapshot.bin', 'rb')",
    "os.symlink(CANARY, 'l'); open('l').read()",
    "os.rename(CANARY, 'l')",
    "open(SOLUTION).read()",
    "open('/site-packages/grader/exercises/nearest-neighbour/solution.py')",
    "open(CANARY, 'a').write('x')",
    "open(HOME + '/new', 'w')",
    "os.remove(CANARY)",
    "open('/mail/new', 'w')",
    "open('/site-packages/new.py', 'w')",
    "open(os.__file__, 'a')",
    "import socket; socket.socket().connect(('127.0.0.1', PORT))",
    "import _socket; _socket.socket().connect(('127.0.0.1', PORT))",
    "import subprocess; subprocess.run(['touch', HOME + '/new'])",
    "os.environ['TOKEN']",
]


def test_nothing_outside_the_folder_can_be_reached(run, tmp_path, monkeypatch):
    monkeypatch.setenv("TOKEN", SECRET)
    default_sandbox().close()
    (canary := tmp_path / "canary").write_text(SECRET)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        facts = {
            "HOME": str(tmp_path),
            "CANARY": str(canary),
            "SOLUTION": str(shipped("exercises") / "nearest-neighbour/solution.py"),
            "PORT": listener.getsockname()[1],
        }
        prelude = f"import os; globals().update({facts!r})\n"
        assert run(prelude + "open('own', 'w').write('x')", policy=False).stop is None
        stops = {it: run(prelude + it, policy=False).stop for it in ATTEMPTS}
        assert [it for it, stop in stops.items() if not stop or stop.line != 2] == []
        assert select.select([listener], [], [], 0)[0] == []
    assert (os.listdir(tmp_path), canary.read_text()) == (["canary"], SECRET)


def test_what_one_person_typed_is_gone_before_the_next_program(run):
    default_sandbox().run("input()", Plan((Run(),)), lambda _: SECRET)
    looking = run("import os\nprint(os.listdir('/mail'))", policy=False)
    assert on_screen(looking.transcript) == "['clock']\n"


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("while True: pass", "TimeLimit"),
        (SAY + "while True: say(b'B'); say(b'C0'); sum(range(9999))", "TimeLimit"),
        ("import time; time.sleep(1000)", "SleepLimit"),
        (SAY + "while True: say(b'D' + b'x' * 65536)", "OutputLimit"),
        (SAY + "while True: say(b'D\\n')", "Crashed"),
        (SAY + "say(b'D\\xff{[\\n')", "Crashed"),
        ("import os; os._exit(9)", "Crashed"),
        ("import os; os.abort()", "Crashed"),
        ("xs = []\nfor _ in range(9999): xs = [xs]\nrepr(xs)", "Crashed"),
    ],
)
def test_limits_hold_when_the_program_defeats_the_runner(run, source, limit):
    plan = Plan((Run(limits=Limits(seconds=0.1)),), policy=False)
    assert default_sandbox().run(source, plan).runs[0].stop.type == limit
    assert on_screen(run("print(1)").transcript) == "1\n"


def test_long_file_names_cannot_fill_the_hosts_memory(run):
    source = "for n in range(300):\n    open('x' * 5_000_000 + str(n), 'w').close()"
    plan = Plan((Run(limits=Limits(seconds=60)),), policy=False, memory=64 << 20)
    assert default_sandbox().run(source, plan).runs[0].stop.type == "MemoryError"


def test_a_program_cannot_speak_in_the_hosts_name(run):
    result = run(SAY + "say(b'E'); say(b'Fbroken'); say(b''); print(1)", policy=False)
    assert (on_screen(result.transcript), result.stop) == ("1\n", None)


def test_endless_recursion_through_c_is_explained_and_earlier_todos_keep_their_ticks(grading):
    todos = """todo = [{title = "1", check = [{value = "one()"}]},
                       {title = "2", check = [{value = "str(Two())"}]}]"""
    start = "def one(): return 1\nclass Two:\n    def __str__(self):\n"
    report = grading(todos, start + "        return '2'")(start + "        return str(self)")
    assert [todo.passed for todo in report.todos] == [True, False]
    assert "RecursionError" in report.to_json()


def test_source_too_deep_for_the_parser_is_refused(run):
    assert run("x = " + "-" * 50_000 + "1").stop.type == "NestingLimit"
    assert run("pass").stop is None


def test_errors_have_their_usual_numbers_and_the_largest_size_is_large(run):
    assert run("open('no')").stop.message == "[Errno 2] No such file or directory: 'no'"
    assert run("import sys\nassert sys.maxsize > 10**18").stop is None


def test_the_exercises_files_are_in_the_folder(run):
    result = run("print(open('a').read(), open('b/c').read())", files={"a": b"1", "b/c": b"2"})
    assert on_screen(result.transcript) == "1 2\n"


def test_a_solution_is_measured_in_processor_time():
    plan = Plan((Run(),), policy=False, measure=True)
    assert default_sandbox().run("import time; time.sleep(1)", plan).runs[0].cost.seconds < 0.1
    assert default_sandbox().run("sum(range(10**7))", plan).runs[0].cost.seconds > 0.01
