import subprocess
import sys

from grader.sandbox.walls import selection

WATCHED_CHECK = """
import sys
def report(event, arguments):
    if event == "open":
        print(str(arguments[0]).replace("\\\\", "/"), file=sys.stderr)
sys.addaudithook(report)
from grader.cli import main
main()
"""
LATE_USE = """
from concurrent.futures import ThreadPoolExecutor
from grader.cli.deferring import defer_unused
defer_unused()
import json, textwrap
from shutil import rmtree
assert "dumps" not in vars(json) and not hasattr(textwrap, "nothing")
with ThreadPoolExecutor(8) as threads:
    print(*threads.map(lambda n: json.dumps([n]), range(8)), rmtree.__module__)
"""


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True)


def test_a_passing_check_reads_neither_unused_modules_nor_the_whole_catalogue(need, attempts):
    need(selection.chosen() == "linux", "there is no Linux wall")
    done = python(WATCHED_CHECK, "check", "nearest-neighbour", attempts / "right-plain.py")
    assert "/hi/core.mo" in done.stderr
    assert "/jinja2/" in done.stderr
    unwanted = ["/grader.mo", "/ipaddress.", "/json/", "/shutil.", "/textwrap."]
    assert [it for it in unwanted if it in done.stderr] == []


def test_a_deferred_module_works_once_it_is_used():
    assert python(LATE_USE).stdout == "[0] [1] [2] [3] [4] [5] [6] [7] shutil\n"
