"""The program's streams, clock, randomness and files. Each holds behind every wall."""

import os
import subprocess
import sys
import time
from importlib import import_module
from textwrap import dedent

import pytest
from msgspec.structs import replace

from grader import running
from grader.sandbox.execution import default_sandbox
from grader.sandbox.guest import allowed_modules
from grader.sandbox.observation import decode, on_screen
from grader.sandbox.plan import Capture, Plan, Run
from grader.sandbox.walls import selection

LINES = "12", "नमस्ते", "56"
#: 23:59:58 on 31 March 2024 in India.
MOMENT = {"started": 1711909798, "utc_offset": 19800}
ONCE = (Run(input=LINES),)


def results(source, runs=ONCE, **options):
    observation = default_sandbox().run(dedent(source), Plan(runs, **options))
    assert observation.refusal is None
    return observation.runs


def printed(source, runs=ONCE, **options):
    """What each run printed, without what was typed."""
    found = results(source, runs, **options)
    assert [it.stop for it in found] == [None] * len(runs)
    return ["".join(part.text for part in it.transcript if part.kind != "error") for it in found]


@pytest.mark.parametrize(
    "source",
    [
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8'); print('क', input('?'))",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8'); print('क')",
        "out = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8'); print('क', file=out)",
        "sys.stdout = open(sys.stdout.fileno(), 'w', encoding='utf8', closefd=False); print('क')",
        "import codecs; sys.stdout = codecs.getwriter('utf8')(sys.stdout.buffer); print('क')",
        "sys.stdout.reconfigure(encoding='utf-8', line_buffering=True); print('क')",
        "sys.stdout.buffer.write('क'.encode())",
        "out = open(1, 'w'); out.write('a')",
        "print('a'); sys.stdout.close()",
        "sys.stdin.reconfigure(encoding='utf-8'); print(input('?'), input())",
        "sys.stdin = io.TextIOWrapper(sys.stdin.buffer, encoding='utf-8'); print(input('?'))",
        "sys.stdin = io.StringIO('own'); print(input('?'))",
        "print(sys.stdin.buffer.readline(), sys.stdin.buffer.read())",
        "print(sys.stdin.read(1), input('?'), sys.stdin.readline(2), sys.stdin.readlines())",
        "print(input(), list(sys.stdin), repr(sys.stdin.read()))",
        "print(open(0).read().split())",
        "print(open(0, 'rb').readline())",
        "with sys.stdin as file: print(next(file))",
        "import fileinput; print(list(fileinput.input()))",
        "import os; print('a', flush=True); os.write(1, os.read(0, 3))",
        "print(sys.stdin.mode, sys.stdout.mode)",
        "while True:\n try: print(input('?'))\n except EOFError: break",
        "try:\n while True: print(input().split())\nexcept (ValueError, EOFError): print('end')",
    ],
)
def test_streams_behave_as_in_cpython_in_every_run(source):
    source = f"import io, sys\n{source}"
    expected = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", source],
        input="".join(f"{line}\n" for line in LINES),
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    assert printed(source, ONCE * 2) == [expected] * 2


@pytest.mark.parametrize(
    "reading", ["input()", "sys.stdin.readline()", "sys.stdin.read()", "open(0).read()"]
)
def test_every_way_of_reading_asks_a_person_who_may_type_more(reading):
    [result] = results(
        f"import sys\na = input()\nb = {reading}", (Run(("a",), after_input="wait"),)
    )
    assert result.stop.type == "InputLimit"
    assert [it.answer for it in result.transcript] == ["a", None]


@pytest.mark.parametrize(
    "source",
    [
        "while True:\n try: a = input()\n except: pass",
        "try: pass\nexcept EOFError: pass\nwhile True: a = input()",
    ],
)
def test_asking_for_too_much_is_a_limit_unless_the_end_is_expected(source):
    assert results(source)[0].stop.type == "InputLimit"


def test_a_person_can_end_the_input():
    source = (
        "import sys\nprint(list(sys.stdin))\ntry: a = input('?')\nexcept EOFError: print('end')"
    )
    assert printed(source, (Run(("a",), after_input="end"),)) == ["['a\\n']\n?end\n"]


@pytest.mark.parametrize(
    "seconds",
    [
        "time.time()",
        "time.time_ns() / 1e9",
        "time.monotonic()",
        "time.perf_counter_ns() / 1e9",
        "time.mktime(time.localtime())",
        "datetime.now().timestamp()",
        "datetime.today().timestamp()",
        "datetime.now(timezone.utc).timestamp()",
    ],
)
def test_sleeping_and_typing_move_every_clock(seconds):
    source = f"""
        import sys, time
        from datetime import datetime, timezone
        for wait in (lambda: time.sleep(60)), input, sys.stdin.readline:
            before = {seconds}
            wait()
            print(round({seconds} - before))
    """
    assert printed(source, (Run(LINES, waits=(7, 500)),)) == ["60\n7\n500\n"]


def test_a_plan_shows_its_own_day_and_time_zone():
    source = """
        import time
        from datetime import date, datetime, timezone
        print(date.today(), f"{datetime.now():%X}", time.ctime(), time.strftime("%H:%M"))
        time.sleep(2)
        print(repr(date.today()), datetime.fromtimestamp(int(time.time())), time.gmtime()[3:5])
        print(datetime.now().astimezone(timezone.utc).hour, datetime(1970, 1, 2).timestamp())
    """
    expected = (
        "2024-03-31 23:59:58 Sun Mar 31 23:59:58 2024 23:59\n"
        "datetime.date(2024, 4, 1) 2024-04-01 00:00:00 (18, 30)\n18 66600.0\n"
    )
    assert printed(source, ONCE * 2, **MOMENT) == [expected] * 2


def test_the_solution_passes_its_own_check_of_the_time(grading):
    source = "from datetime import datetime\nimport time\nprint(datetime.now(), time.time())"
    grade = grading("check = [{output = true}]", source)
    assert grade(source.replace("print", "for _ in 'ab': pass\nprint")).passed


def test_a_run_for_its_own_sake_starts_now():
    before = time.time()
    source = "import time\nprint(time.time())"
    ran = running.run(source, running.plan_for(source, None))
    assert before <= float(on_screen(ran.result.transcript)) <= time.time()


def test_a_loop_that_waits_for_the_clock_ends():
    source = "import time\nend = time.time() + 2\nwhile time.time() < end: pass\nprint('up')"
    assert printed(source) == ["up\n"]


def test_more_steps_take_more_time():
    source = """
        from time import perf_counter
        def timed(turns):
            start = perf_counter()
            for _ in range(turns): pass
            return perf_counter() - start
        print(0 < timed(10) < timed(10_000) < timed(100_000))
    """
    assert printed(source) == ["True\n"]


@pytest.mark.parametrize(
    "draw",
    [
        "random.random()",
        "random.seed() or random.random()",
        "random.seed(1) or random.seed(None) or random.random()",
        "random.Random().random()",
        "random.SystemRandom().random()",
        "secrets.randbelow(10**12)",
        "secrets.token_hex()",
        "os.urandom(8)",
        "uuid.uuid4()",
        "numpy.random.default_rng().random()",
        "numpy.random.seed() or numpy.random.rand()",
    ],
)
def test_all_randomness_follows_from_the_seed(draw):
    module = draw.partition(".")[0]
    packages = ("numpy",) if module == "numpy" else ()
    if selection.unavailable(packages):
        pytest.skip("this wall has no NumPy")
    source = f"import {module}\nprint({draw})\nprint({draw})"
    first, second = printed(source, ONCE * 2, seed=1, packages=packages)
    assert [first] == [second] == printed(source, seed=1, packages=packages)
    assert len({*first.splitlines(), *printed(source, seed=2, packages=packages)[0].split()}) >= 4


def test_a_run_may_have_a_seed_of_its_own():
    one, other, again = printed(
        "import random\nprint(random.random())", (Run(), Run(seed=1), Run())
    )
    assert one == again != other


def test_a_bare_seed_leaves_the_dice_as_the_solution_rolls_them():
    roll = "import random\n{}\nprint(random.random())"
    assert printed(roll.format("random.seed()")) == printed(roll.format(""))


def test_loaded_dice_show_one_face_however_they_are_rolled_and_for_one_run_only():
    source = "from random import *\nprint(randint(1, 6), int(random() * 6) + 1, choice('123456'))"
    loaded, fair = printed(source, (Run(chance=(0.99,) * 3), Run()))
    assert (loaded, [fair]) == ("6 6 6\n", printed(source))


def test_the_dice_are_loaded_anew_for_each_call():
    source = "from random import randint\ndef roll(): return randint(1, 1000)\nprint(roll())"
    [result] = results(source, (Run(value="roll()", draws=({}, {}), chance=(0.0,)),))
    assert [it.value for it in result.calls] == [1, 1]


@pytest.mark.parametrize(
    "source",
    [
        "import keyword\nwords = keyword.kwlist\nprint(words.pop())",
        "from keyword import kwlist\nprint(kwlist.pop())",
        "import sys\nsys.argv.append(1)\nprint(sys.argv)",
        "from sys import argv\nargv += [1]\nprint(argv)",
        "import os\nprint(os.environ.get('A'))\nos.environ['A'] = 'a'",
        "import string\nprint(string.__all__.pop())",
        "from collections import Counter\nC = Counter\nprint(hasattr(C, 'n'))\nC.n = 1",
        "import math\nm = math\nm.pi += 1\nprint(m.pi)",
        "import numbers\nprint(isinstance('', numbers.Real))\nnumbers.Real.register(str)",
        "import decimal\nprint(decimal.getcontext().prec)\ndecimal.getcontext().prec = 3",
        "import time\nprint(time.time())\ntime.sleep(9)",
        "import sys\nprint(sys.stdin.read(1))",
        "import sys\nprint(sys.stdout.errors)\nsys.stdout.reconfigure(errors='ignore')",
        "class A:\n def __del__(a): print('gone')\na = A(); a.a = a\nx = [[] for _ in range(9999)]",
    ],
)
def test_nothing_carries_from_one_run_to_the_next(source):
    first, *later = printed(source, (Run(LINES, value="0"),) * 3)
    assert later == [first] * 2


@pytest.mark.parametrize(
    "name", sorted(allowed_modules.STATELESS - allowed_modules.STATELESS_PARTS.keys())
)
def test_a_module_that_runs_share_offers_no_collection_to_change(name):
    members = vars(import_module(name)).items()
    found = {key for key, it in members if isinstance(it, list | dict | set) and key[0] != "_"}
    source = f"import {name}\n" + "".join(f"print(len({name}.{it}))\n" for it in found)
    source += "".join(f"{name}.{it}.clear()\n" for it in found)
    first, second = printed(source, ONCE * 2)
    assert first == second


FILES = {"story.txt": b"once", "data/Marks.csv": b"1"}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("print(open('STORY.TXT').read())", "once"),
        ("print(open(file='./Story.txt').read())", "once"),
        (r"print(open('DATA\\marks.CSV').read())", "1"),
        ("print(open(os.path.join(os.getcwd(), 'STORY.TXT')).read())", "once"),
        (r"print(open(os.getcwd() + '\\Story.txt').read())", "once"),
        (r"print(open(os.path.dirname(__file__) + '\\data\\marks.csv').read())", "1"),
        ("from pathlib import Path; print(Path('Data', 'marks.csv').read_text())", "1"),
        ("print(os.path.exists('Story.TXT'), os.path.isfile('Other.txt'))", "True False"),
        ("os.remove('STORY.TXT'); print(os.listdir())", "['data']"),
        ("open('STORY.TXT', 'a').write('!'); print(open('story.txt').read())", "once!"),
        (
            "os.rename('story.txt', 'Story.txt'); print(sorted(os.listdir()))",
            "['Story.txt', 'data']",
        ),
        (
            "open('t', 'w').write('new'); os.replace('T', 'STORY.txt'); print(*open('story.txt'))",
            "new",
        ),
        ("print(len([open(str(n), 'w') for n in range(200)]))", "200"),
    ],
)
def test_files_are_found_as_on_windows(source, expected):
    assert printed(f"import os\n{source}", files=FILES) == [f"{expected}\n"]


@pytest.mark.skipif(os.name == "nt", reason="two such files cannot exist")
def test_a_name_that_fits_two_files_or_none_is_not_found():
    for name in "A.TXT", "B.TXT":
        [result] = results(f"open({name!r})", files={"a.txt": b"", "A.txt": b""})
        assert (result.stop.type, name in result.stop.message) == ("FileNotFoundError", True)


def test_a_file_that_a_check_reads_may_be_written_in_another_case():
    run = replace(ONCE[0], captures=(Capture("file", "out.txt"),))
    [result] = results("open('Out.TXT', 'w').write('a')", (run,))
    assert decode(result.captured["file:out.txt"]) == "a"


@pytest.mark.parametrize("name", ["f_code", "f_back", "co_code", "cr_code", "f_locals"])
def test_a_program_may_give_its_own_attributes_such_names(name):
    assert printed(f"class A: pass\na = A()\na.{name} = 1\nprint(a.{name})") == ["1\n"]


@pytest.mark.parametrize(
    ("source", "prompt"),
    [
        ("import getpass; print(getpass.getpass('PIN? '))", "PIN? "),
        ("from getpass import getpass; print(getpass())", "Password: "),
        ("from getpass import *; print(getpass(prompt='PIN? ', stream=None))", "PIN? "),
    ],
)
def test_getpass_asks_as_input_does_and_warns_of_nothing(source, prompt):
    (run,) = results(source)
    assert [(it.kind, it.text) for it in run.transcript] == [("ask", prompt), ("out", "12\n")]
