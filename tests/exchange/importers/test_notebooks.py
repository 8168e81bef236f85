import pytest

import grader
from grader.exchange.importers.notebooks import naming_cells
from grader.exchange.importers.programs import Cell, program_of
from grader.report import Hint, Report
from grader.text import Text


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%matplotlib inline\nx = 1", "\nx = 1\n"),
        ("!pip install a \\\n  b\nx = 1", "\n\nx = 1\n"),
        ("pip install numpy", "\n"),
        ("if x:\n    !ls 'a\ny = 1", "if x:\n    pass\ny = 1\n"),
        ("files = !ls\nlen?", "files = {}\n\n"),
        ("%time x = f()", "x = f()\n"),
        ("%%time\nx = 1", "\nx = 1\n"),
        ("%%bash\necho (", "\n\n"),
        ("  x = 1\r\n  y = 2", "x = 1\ny = 2\n"),
    ],
)
def test_magics_are_skipped_and_lines_keep_their_numbers(notebook, cell, python):
    assert program_of("a.ipynb", notebook(cell)).source == python


@pytest.mark.parametrize(
    "cell",
    [
        "  # mine\n  y = 1",
        "ls",
        "pip list",
        ">>> f(12)",
        "from __future__ import annotations",
        "x = %time f(1)\nx + 1",
        "from google.colab import files\nuploaded = files.upload()",
    ],
)
def test_a_right_notebook_passes_with_what_only_ipython_takes(notebook, grading, cell):
    right = "def f(n): return n"
    program = program_of("a.ipynb", notebook(right, cell))
    assert grading('[[check]]\nvalue = "f(2)"', right)(program.source).passed


def test_a_hint_names_the_cell_and_the_line_within_it(notebook, grading):
    program = program_of(
        "a.ipynb", notebook("from __future__ import annotations", "", "y = 2\nprint(z)")
    )
    hint = program.placed(grading("[[check]]", "print(1)")(program.source)).hints[0]
    assert (hint.line, hint.cell, hint.cell_line) == (5, 3, 2)
    assert "line 2 of code cell 3" in hint.text.en.lower()
    assert "code cell 3 की line 2" in hint.text.hi.lower()
    assert "line 5" not in (hint.text.en + hint.text.hi).lower()


def test_lines_of_output_and_quoted_code_are_not_taken_for_places():
    text = Text("Line 3 of your output is `line 3`.", "तुम्हारे output की line 3 `line 3` है।")
    report = Report("a", None, False, 0, "", None, (), (), (Hint("a", text, 4),))
    assert naming_cells(report, (Cell(1, 1), Cell(2, 3))).hints[0].text == Text(
        text.en + " Look at line 2 of code cell 2.", text.hi + " Code cell 2 की line 2 देखो।"
    )


def test_every_line_in_a_list_gets_its_cell():
    hint = Hint("a", Text("Line 4 needs lines 1, 3.", ""), 4)
    report = Report("a", None, False, 0, "", None, (), (), (hint,))
    assert naming_cells(report, (Cell(1, 1), Cell(2, 3))).hints[0].text.en == (
        "Line 2 of code cell 2 needs line 1 of code cell 1, line 1 of code cell 2."
    )


@pytest.mark.parametrize("name", ["a.IPYNB", "a.ipynb.txt", "renamed.py"])
def test_a_notebook_is_one_under_any_name(notebook, name):
    assert program_of(name, notebook("x = 1")).source == "x = 1\n"


@pytest.mark.parametrize(
    "content", [b"x = 1", b"[]", b'{"cells": [1]}', b"[" * 10**5, b"\xff"], ids=len
)
def test_a_damaged_notebook_is_an_error_and_not_a_failed_attempt(content):
    with pytest.raises(grader.GraderError, match="cannot be read as a notebook"):
        program_of("a.ipynb", content)


def test_check_takes_a_notebook_and_writes_its_page(command, tmp_path, notebook, write_exercise):
    (tmp_path / "a.ipynb").write_bytes(notebook("%cd x\nx = 1", "print(oops)"))
    done = command("check", write_exercise("[[check]]", "print(1)"), "a.ipynb", "--out", "a.html")
    assert done.returncode == 1
    for shown in done.stdout, (tmp_path / "a.html").read_text():
        assert "code cell 2 की line 1" in shown.lower()
        assert "print(oops)" in shown
