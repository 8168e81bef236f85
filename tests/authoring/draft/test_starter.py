import ast
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.authoring.draft.starter import Region, settled, starter_of, unmarked
from grader.errors import ExerciseError
from grader.text import Text

PROGRAMS = [path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("samples/*.py"))]
PROGRAMS.append(
    "@cache\ndef f(a,\n      b):\n\tif a: return 1\n\telif b:\n"
    "\t\tx = 1; y = 2\n\telse:\n\t\tpass\n"
    "try:\n    f(1,\n      2)\nexcept E:\n    pass\nmatch 1:\n    case 1:\n        z = '''\n'''\n"
)


@pytest.mark.parametrize(
    "marked",
    [
        "a = 1\n# TODO\nb = a\n# END\nprint(b)",
        "a = 1\n### BEGIN SOLUTION\nb = a\n### END SOLUTION\nprint(b)",
        "a = 1\n# todo 1:\nb = a\n# end todo 1\nprint(b)",
        "a = 1\nb = a  # TODO\nprint(b)",
        "a = 1\nb = a  # SOLUTION\nprint(b)",
    ],
)
def test_each_way_of_marking_gives_the_same_region(marked):
    assert unmarked(marked) == ("a = 1\nb = a\nprint(b)", [Region(2, 2)])


def test_a_mark_may_carry_a_title_in_both_languages():
    assert unmarked("b = 1  # TODO 1: Add up / जोड़ो")[1][0].title == Text("Add up", "जोड़ो")


def test_text_that_only_looks_like_a_mark_is_kept():
    program = 'a = """\n# TODO\n"""\n# end\n# solution\n'
    assert unmarked(program) == (program, [])


@pytest.mark.parametrize(
    ("marked", "said"),
    [
        ("a = 1\n# TODO\nb = 1", "line 2 needs an `# END`"),
        ("# TODO\na = 1\n# TODO\nb = 1\n# END", "line 1 needs an `# END`"),
        ("a = 1\n# END SOLUTION", "Line 2 ends a region"),
        ("# TODO\na = 1\n# END\n# TODO\n# END", r"no code \(line 4\)"),
    ],
)
def test_a_slip_in_the_marks_is_given_its_line(marked, said):
    with pytest.raises(ExerciseError, match=said):
        unmarked(marked)


def test_the_starter_keeps_only_the_names_that_later_lines_need():
    program = "def f(n):\n    return n\nsecret = 2\ntotal = f(secret)\nprint(total)"
    starter = starter_of(program, settled(program, [Region(1, 4, Text("Do", "करो"))]))
    assert starter == "# TODO 1: Do\n#         करो\ndef f(n):\n    pass\ntotal = None\nprint(total)"


def test_any_chosen_lines_leave_a_starter_that_compiles():
    for program in PROGRAMS:
        lines = program.rstrip().split("\n")
        code = [n for n, it in enumerate(lines, 1) if it.strip()[:1] not in ("", "#")]
        for first in code:
            for last in range(first, len(lines) + 1):
                regions = settled(program, [Region(first, last)])
                assert regions[0].first <= first <= last <= regions[0].last
                compile(starter_of(program, regions), "starter", "exec")


@given(st.lists(st.integers(9, 13), min_size=1, max_size=4))
def test_regions_that_overlap_become_one_todo(lines):
    program = "\n" * 8 + "for a in b:\n    c = a\n    d = c\nprint(d)\nprint(c)"
    regions = settled(program, [Region(it, it) for it in lines])
    starter = starter_of(program, regions)
    assert starter.count("# TODO") == len({9 if 9 in lines and it < 12 else it for it in lines})
    ast.parse(starter)
