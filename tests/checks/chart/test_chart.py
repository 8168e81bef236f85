from importlib.util import find_spec
from pathlib import Path

import pytest

import grader
from grader.sandbox.walls import selection

TOML = "[[check]]\nchart = true"
START = "import matplotlib.pyplot as plt\nx, a, b = ['p', 'q', 'r'], [3, 1, 2], [5, 6, 4]\n"
FRAME = "import pandas as pd\ndf = pd.DataFrame({'A': a, 'B': b}, index=x)\n"
LINES = "plt.plot(x, a, label='A'); plt.plot(x, b, label='B'); plt.legend()"
GROUPS = """
plt.bar([0, 1, 2], a, 0.3, label='A'); plt.bar([0.3, 1.3, 2.3], b, 0.3, label='B')
plt.xticks([0.15, 1.15, 2.15], x); plt.legend()
"""
STACKS = "plt.bar(x, a); plt.bar(x, b, bottom=a)"
FOUR = """
for n, values in enumerate([a, b, b, a]):
    plt.bar([place + n * 0.2 for place in range(3)], values, 0.2)
plt.xticks([place + {} for place in range(3)], x)
"""
AXES = "plt.plot(x, a); plt.xlabel({!r}); plt.ylabel({!r})"
SIDEWAYS = "plt.hist(a + b, 3, orientation='horizontal')"
PIE = "plt.pie(a, labels=x)"
MONTHS = "import pandas as pd\npd.Series(a, pd.date_range('2024', periods=3, freq='MS')).plot()"
DAYS = "import datetime\nplt.plot([datetime.date(2024, 1, n) for n in (1, 2, 3)], a)"


@pytest.fixture(autouse=True)
def matplotlib(need):
    if selection.chosen() == "wasm":
        pytest.skip("matplotlib does not run behind the WebAssembly wall")
    need(find_spec("matplotlib"), "matplotlib is not installed")


@pytest.mark.parametrize(
    ("solution", "attempt"),
    [
        (LINES, FRAME + "df[['B', 'A']].plot()"),
        (LINES, "plt.plot(x, b, x, a); plt.legend(['B', 'A']); plt.scatter(x, a); plt.axhline(2)"),
        (GROUPS, FRAME + "df.plot.bar()"),
        (FOUR.format(0.3), FOUR.format(0)),
        (FOUR.format(0), FOUR.format(0.6)),
        (AXES.format("Day", "Rain"), AXES.format("Days", "mm")),
        (SIDEWAYS, FRAME + "pd.Series(a + b).plot.hist(bins=3, orientation='horizontal')"),
        (STACKS, FRAME + "df.plot.bar(stacked=True)"),
        ("plt.barh(x, a)", FRAME + "df.A.plot.barh()"),
        ("plt.bar([2021, 2022, 2023], a)", "plt.bar(['2021', '2022', '2023'], a)"),
        ("plt.bar(x, a)", "plt.bar([1, 2, 3], a, tick_label=x); plt.tight_layout()"),
        (PIE, FRAME + "df.A.sort_values().plot.pie(autopct='%d')"),
        (MONTHS, MONTHS.replace("'MS'", "'ME'")),
        (PIE, "plt.pie([30, 10, 20], explode=[0.1, 0, 0], shadow=True); plt.legend(x)"),
        ("plt.hist(a + b, 3)", "plt.hist(b + a, 3, histtype='step')"),
        (DAYS, "import pandas as pd\npd.Series(a, pd.date_range('2024-01-01', periods=3)).plot()"),
        (
            PIE,
            f"import matplotlib\nmatplotlib.use('TkAgg')\n{PIE}; plt.savefig('a.pdf'); plt.show()",
        ),
        (
            f"{PIE}; plt.title('T')",
            f"{PIE}; plt.suptitle('फल $x^2$', fontname='Arial'); plt.savefig('a.png')",
        ),
        (
            f"{PIE}; plt.show(); plt.plot(a)",
            f"plt.plot(a); plt.savefig('a.png'); plt.clf(); {PIE}",
        ),
    ],
)
def test_the_same_data_passes_however_it_is_drawn(grading, solution, attempt):
    report = grading(TOML, START + solution)(START + attempt)
    assert report.passed, report.hints[0].text.en


@pytest.mark.parametrize(
    ("solution", "attempt", "words"),
    [
        (LINES, "pass", "no chart"),
        (LINES, "plt.plot(x, a)", "series in the chart should be 2"),
        (LINES, LINES.replace("x, b", "x, [5, 9, 4]"), "series `B`. At `q` your chart shows 9"),
        (LINES, "plt.plot(x, a, x, b); plt.legend(['B', 'A'])", "series `A`"),
        (LINES, "plt.plot(x, a, x, b)", "no legend"),
        (LINES, "plt.plot(x, a, x, b); plt.legend(['A'])", "leaves out"),
        (LINES, "plt.plot(x, a); plt.show(); plt.plot(x, b)", "number of charts"),
        (GROUPS, "plt.bar(x, a); plt.bar(x, b)", "one hides another"),
        (FOUR.format(0.3), FOUR.format(1.3), "At `p` your chart shows"),
        (AXES.format("Day", "Rain"), AXES.format("rain", "day"), "axes have changed places"),
        (SIDEWAYS, "plt.hist(a + b, 3)", "should show a horizontal histogram"),
        ("plt.hist(a + b, 3)", SIDEWAYS, "should show an upright histogram"),
        (STACKS, GROUPS, "on top of one another"),
        ("plt.bar(x, a)", "plt.bar(range(3), a)", "should stand at `p`, `q`, `r`"),
        ("plt.bar(x, a)", "plt.bar(x[::-1], a[::-1])", "their order"),
        ("plt.bar(x, a)", "plt.bar(x[:2], a[:2])", "should be 3, but you show 2"),
        ("plt.bar(x, a); plt.axhline(2)", "plt.bar(x, a); plt.axhline(1)", "shows 1"),
        ("plt.plot(a, b)", "plt.plot(b, a)", "changed places"),
        ("plt.plot(x, b)", "plt.plot(b, x)", "changed places"),
        ("plt.scatter(x, b)", "plt.scatter(b, x)", "changed places"),
        ("plt.bar(x, b)", "plt.bar(b, x)", "changed places"),
        ("plt.bar(x, range(3))", "plt.bar(range(3), range(3))", "should stand at"),
        (LINES, LINES.removesuffix("()"), "`legend` has no brackets"),
        ("plt.plot(a, b); plt.ylabel('y')", "plt.plot(a, b); plt.xlabel('y')", "y axis has no"),
        ("plt.hist(a + b, 3)", "plt.hist(a + b, 2)", "Your bins"),
        ("plt.hist(a + b, 3)", "plt.hist(a + b, 3, cumulative=True)", "shows 4"),
        (PIE, "plt.pie(b, labels=x)", "slice `p` takes 33.3%"),
        (PIE, "plt.plot(range(200_000))", "too large to check"),
        (PIE, "plt.pie(a)", "no slice named"),
        (PIE, f"{PIE}; plt.savefig('a.png', dpi=9000)", "too large"),
    ],
)
def test_other_data_fails_and_the_hint_says_how(grading, solution, attempt, words):
    assert words in grading(TOML, START + solution)(START + attempt).hints[0].text.en


def test_a_solution_with_no_chart_is_refused(grading):
    with pytest.raises(grader.GraderError, match="makes no line"):
        grading(TOML, START)("pass")


def test_only_a_persons_report_has_images(grading):
    grade = grading(TOML, START + PIE)
    assert grade(START + LINES).checks[0].actual_artifact is None
    [check] = grade(START + LINES, pictures=True).checks
    assert check.expected_artifact.png[:4] == check.actual_artifact.png[:4] == b"\x89PNG"
    assert check.expected_artifact != check.actual_artifact


def test_run_saves_each_figure_and_batch_shows_a_wrong_one(command, tmp_path):
    (tmp_path / "two.py").write_text(f"{START}{PIE}; plt.show()\n{LINES}")
    assert command("run", "two.py").returncode == 0
    assert sorted(it.name for it in tmp_path.glob("*.png")) == ["two-1.png", "two-2.png"]
    (tmp_path / "two.py").write_text(START + PIE)
    command("new", "pie", "--from", "two.py")
    (tmp_path / "two.py").write_text(START + LINES)
    command("batch", "pie", "two.py", "--out", "class.html")
    assert (tmp_path / "class.html").read_text("utf-8").count("data:image/png") == 2


def test_a_style_from_one_run_does_not_reach_the_next(grading):
    toml = "check = [{input = 'a', chart = true}, {input = 'b', chart = true}]"
    attempt = f"{START}plt.plot(a)\nplt.rc('lines', linestyle='none')"
    assert grading(toml, START + "plt.plot(a)")(attempt).passed


def test_other_exercises_load_no_matplotlib(grading):
    loaded = "import sys\nprint({'matplotlib', 'numpy'} & sys.modules.keys())"
    assert grading('[[check]]\noutput = "set()"', loaded)(loaded).passed


def test_hindi_is_drawn_with_the_computers_font(grading, need):
    need(any(Path("/usr/share/fonts").rglob("Lohit-Devanagari.ttf")), "fonts-lohit-deva is missing")
    strict = "import warnings; warnings.simplefilter('error', UserWarning)"
    title = f"{strict}\nplt.title('किताबें'); plt.savefig('a.png')"
    assert grading(TOML, START + PIE)(f"{START}{PIE}\n{title}").passed
