import re
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grader
from grader import running
from grader.checks.drawing.comparison import difference
from grader.checks.drawing.model import BLACK, Canvas, Mark, canvas_of
from grader.sandbox.observation import on_screen

TOML = "[[check]]\ndrawing = true"
START = "from turtle import *\n"
SQUARE = "for _ in range(4):\n    fd(100); lt(90)\n"
FILLED = f"begin_fill()\n{SQUARE}end_fill()\n"
BANDS = "for y, c in {}:\n    pu(); goto(0, y); pd(); color(c); fd(90)"
#: Those that wait for a key, a click or a timer, or open windows of their own.
NEEDS_EVENTS = "onclick|onkey|ontimer|ondrag|onscreenclick|tkinter|TK"


def ran(source):
    return running.run(source, running.plan_for(source, None))


@pytest.mark.parametrize(
    ("solution", "attempt"),
    [
        (SQUARE, "for p in (0, 100), (100, 100), (100, 0), (0, 0): goto(p)"),
        (SQUARE, f"color('red'); pensize(7); bgcolor('yellow')\n{SQUARE}"),
        (SQUARE, f"{SQUARE}fd(300); undo()"),
        (SQUARE, f"circle(30); reset()\n{SQUARE}"),
        (SQUARE, f"{SQUARE}clearstamp(stamp()); color('white'); bk(500)"),
        ("circle(57.3)", "for _ in range(360): fd(1); lt(1)"),
        ("dot(60)", "pu(); sety(-30); begin_fill(); circle(30); end_fill()"),
        (f"color('red')\n{FILLED}", f"colormode(255); color(255, 0, 0)\n{FILLED}"),
        ("fd(50); write('Hello')", "fd(50); write('hello', font=('Courier', 10, 'bold'))"),
        ("lt(90); fd(50)", "mode('logo'); fd(50)"),
    ],
)
def test_the_same_ink_passes(grading, solution, attempt):
    assert grading(TOML, START + solution)(START + attempt).passed


@pytest.mark.parametrize(
    ("solution", "attempt", "words"),
    [
        (SQUARE, "pass", "drawn nothing"),
        (SQUARE, f"{SQUARE}clear()", "drawn nothing"),
        (SQUARE, SQUARE.replace("100", "104"), "104 steps wide"),
        (SQUARE, FILLED, "Line 5 draws a filled shape"),
        (SQUARE, f"{SQUARE}goto(1e300, float('nan'))", "Line 4 draws a stroke"),
        (SQUARE, f"{SQUARE}write('Done')", "the text `Done`"),
        (SQUARE, f"{SQUARE}color('white'); dot(40)", "also has a stroke"),
        (SQUARE, f"bgcolor('black')\n{SQUARE}", "also has a stroke"),
        (SQUARE, "for n in range(9000): goto(n / 90, n % 2 * 100)", "far more"),
        (f"pensize(4)\n{SQUARE}", SQUARE, "width is wrong"),
        (f"bgcolor('pink')\n{SQUARE}", SQUARE, "background"),
        (FILLED, FILLED.replace("90", "93"), "Line 4 draws a stroke"),
        (SQUARE, f"{SQUARE}stamp()", "Line 4 draws a filled shape"),
        (FILLED, FILLED.replace("end_fill()", "end_fill"), "line 5, `end_fill` has no brackets"),
        ("pu(); fd(50); dot()", "t = Turtle(); t.pu; t.fd(50); t.dot()", "`pu` has no brackets"),
        ("dot(90, 'red'); dot(40, 'blue')", "dot(90, 'red')", "also has a dot"),
        ("fd(90); dot(30, 'red')", "goto(80, 0); fd(10)", "also has a dot"),
        ("dot(90, 'red'); dot(40, 'blue')", "dot(90, 'red'); dot(40, 'green')", "its colour"),
        (SQUARE, "fd(100); done", "also has a stroke"),
        (
            BANDS.format("(20, 'red'), (-20, 'blue')"),
            BANDS.format("(20, 'blue'), (-20, 'red')"),
            "its colour is not",
        ),
        (
            BANDS.format("(20, 'red'), (-20, 'blue')"),
            BANDS.format("(-20, 'red'), (20, 'blue')"),
            "its colour is not",
        ),
        ("circle(50)", "circle(50, steps=6)", "Line 2 draws a curve"),
        ("dot(90, 'red'); dot(40, 'blue')", "dot(40, 'blue'); dot(90, 'red')", "a dot"),
    ],
)
def test_other_ink_fails_and_the_hint_says_how(grading, solution, attempt, words):
    assert words in grading(TOML, START + solution)(START + attempt).hints[0].text.en


def test_the_hint_keeps_the_line_of_the_first_stray_stroke_inside_a_function(grading):
    attempt = f"{START}def jump():\n    goto(50, 50)\n{SQUARE}jump()\nfd(9)"
    assert grading(TOML, START + SQUARE)(attempt, locate=True).hints[0].line == 3


def test_each_check_starts_with_a_clean_screen(grading):
    toml = "check = [{input = '90', drawing = true}, {input = '20', drawing = true}]"
    grade = grading(toml, f"{START}fd(int(input()))")
    assert grade(f"{START}goto(numinput('', 'How far?'), 0)").passed
    assert [it.status for it in grade(f"{START}fd(90)").checks] == ["passed", "failed"]


def test_a_solution_that_draws_nothing_is_refused(grading):
    with pytest.raises(grader.GraderError, match="draws nothing"):
        grading(TOML, START)("pass")


def test_only_a_persons_report_has_pictures_and_text_in_them_stays_text(grading):
    grade, attempt = grading(TOML, START + SQUARE), START + "write('<script>\\0&</script>')"
    assert grade(attempt).checks[0].actual_artifact is None
    svg = ElementTree.fromstring(grade(attempt, pictures=True).checks[0].actual_artifact.svg)
    assert {it.text for it in svg.iterfind(".//{*}text")} == {"<script> &</script>"}


def test_an_endless_turtle_leaves_a_small_report(grading):
    report = grading(TOML, START + SQUARE)(START + "while True: circle(9); fd(1)", pictures=True)
    assert report.checks[0].actual_artifact
    assert len(report.to_json()) < 200_000


def test_a_hidden_check_shows_no_picture(grading):
    report = grading(TOML + "\nhidden = true", START + SQUARE)(START + "fd(9)", pictures=True)
    assert report.checks[0].expected_artifact is None


def test_the_turtle_answers_as_pythons_own_does():
    asked = """
fd(30); lt(450); circle(-10, 90); print(pos(), heading(), round(distance(0, 0), 2))
home(); radians(); print(round(towards(0, 5), 3), isdown(), speed(), pensize())
color("Light Blue", (1, 0, 0)); print(color(), filling(), Vec2D(1, 2) * 2 + Vec2D(1, 1))
"""
    assert on_screen(ran(START + asked).result.transcript).splitlines() == [
        "(40.00,10.00) 0.0 41.23",
        "1.571 True 3 1",
        "('Light Blue', (1.0, 0.0, 0.0)) False (3.00,5.00)",
    ]


def demos():
    spec = find_spec("turtledemo")
    paths = sorted(Path(spec.origin).parent.glob("[a-z]*.py")) if spec else []
    return [it for it in paths if not re.search(NEEDS_EVENTS, it.read_text("utf-8"))]


@pytest.mark.parametrize("path", demos(), ids=lambda it: it.stem)
def test_pythons_own_demos_draw(path):
    source = path.read_text("utf-8")
    plan = running.plan_for(source, None)
    result = running.run(source, plan)
    assert result.stop is None
    assert canvas_of(result.result).marks or "undo()" in source


def test_run_saves_the_picture_and_replaces_no_file(command, tmp_path):
    (tmp_path / "box.py").write_text(START + SQUARE)
    (tmp_path / "box-1.svg").write_text("mine")
    done = command("run", "box.py", "--lang", "en")
    assert done.returncode == 0
    assert "box-2.svg" in done.stderr
    assert (tmp_path / "box-1.svg").read_text() == "mine"
    assert ElementTree.parse(tmp_path / "box-2.svg").find(".//{*}path") is not None


def stroke(*coordinates):
    return Mark("stroke", 1, BLACK, 1, coordinates, "")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(*[st.floats(-300, 300)] * 4), min_size=1, max_size=6), st.floats(0, 1))
def test_order_direction_and_cutting_of_strokes_never_matter(lines, cut):
    pieces = []
    for x, y, end_x, end_y in reversed(lines):
        middle = x + (end_x - x) * cut, y + (end_y - y) * cut
        pieces += stroke(end_x, end_y, *middle), stroke(x, y, *middle)
    whole = Canvas(marks=tuple(stroke(*it) for it in lines))
    assert difference(whole, Canvas(marks=tuple(pieces))) is None
    assert difference(whole, Canvas(marks=(*pieces, stroke(320, 0, 320, 9)))).stray
