"""The example in docs/architecture.md is a whole kind of check."""

import json
import re
import subprocess
import sys

from translations.catalogue import ROOT

GRADING = """
import sys
import grader.checks
grader.checks.__path__.append(sys.argv[1])
exercise = grader.load(sys.argv[2])
for source in sys.argv[3:]:
    print(grader.grade(exercise, source, fix=True).to_json())
"""


def test_one_module_adds_a_kind_of_check(tmp_path, write_exercise):
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    (module,) = re.findall(r'```python\n("""`max_lines`.*?)```', page, re.DOTALL)
    (tmp_path / "max_lines.py").write_text(module, "utf-8")
    loop = "for n in range({}):\n    print('*')"
    folder = write_exercise("[[check]]\nmax_lines = 2", loop.format(2))
    command = [sys.executable, "-c", GRADING, tmp_path, folder, "print('any')", loop.format(3)]
    short, long = map(json.loads, subprocess.check_output(command, text=True).splitlines())
    assert short["passed"]
    assert long["hints"][0]["id"] == "wrong-max_lines"
    assert "You printed 3 lines, but at most 2" in long["hints"][0]["text"]["en"]
    assert long["fix"] == loop.format(2)
