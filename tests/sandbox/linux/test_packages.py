import pytest

import grader
from grader.errors import MissingPackageError
from grader.resources import shipped
from grader.sandbox.observation import on_screen

ALL = ("matplotlib", "numpy", "pandas", "sklearn")


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("from numpy import *\nprint(tile([0, 1], (2, 1)).sum(axis=0).argsort())", "[0 1]"),
        ("import numpy as np\nprint(np.linalg.det(np.eye(200) @ np.eye(200)))", "1.0"),
        (
            "import numpy as np\nnp.save('a', [1]); print(np.load('a.npy'), np.fft.fft([1]))",
            "[1] [1.+0.j]",
        ),
        (
            "import pandas as pd\n"
            "pd.DataFrame({'a': ['x', 'x'], 'b': [1, 2], 'd': '2024-01-02'}).to_csv('t.csv')\n"
            "t = pd.read_csv('t.csv', parse_dates=['d'])\n"
            "str(t.describe()); t.to_json(date_format='iso')\n"
            "day = t.d.dt.tz_localize('Asia/Kolkata')[0]\n"
            "print(t.groupby('a').b.sum().to_dict(), len(t.query('b > 1')), day)",
            "{'x': 3} 1 2024-01-02 00:00:00+05:30",
        ),
        (
            "from sklearn.datasets import load_iris\n"
            "from sklearn.model_selection import train_test_split, cross_val_score\n"
            "from sklearn.neighbors import KNeighborsClassifier\n"
            "from sklearn.cluster import KMeans\n"
            "from sklearn.linear_model import LinearRegression\n"
            "from sklearn.ensemble import RandomForestClassifier\n"
            "X, y = load_iris(return_X_y=True)\n"
            "a, b, c, d = train_test_split(X, y, random_state=2000)\n"
            "KMeans(3).fit(X); LinearRegression().fit(X, y); RandomForestClassifier(3).fit(X, y)\n"
            "cross_val_score(KNeighborsClassifier(algorithm='brute'), X, y)\n"
            "print(len(a), KNeighborsClassifier().fit(a, c).score(b, d) > 0.9)",
            "112 True",
        ),
    ],
    ids=["star", "blas", "files", "pandas", "sklearn"],
)
def test_real_packages_run(run, source, printed):
    result = run(source, packages=ALL)
    assert (result.stop, on_screen(result.transcript)) == (None, printed + "\n")


def test_an_undeclared_package_cannot_be_imported(run):
    assert run("import numpy").stop.type == "ModuleNotFoundError"


@pytest.mark.parametrize("path", [pytest.__file__, shipped("exercises") / "nearest-neighbour"])
def test_declaring_packages_opens_nothing_else(run, path):
    stop = run(
        f"import os; os.open({str(path)!r}, 0)", packages=(*ALL, "sqlglot"), policy=False
    ).stop
    assert stop.type == "PermissionError"


@pytest.mark.parametrize(
    ("check", "right", "wrong"),
    [
        ('equals = "[[1, 2]]"', "np.array([[1.0, 2.0]])", "np.array([1, 2])"),
        ('equals = "3"', "np.int64(3)", "np.array([3])"),
        ("equals = \"['a', True]\"", "[np.str_('a'), np.bool_(1)]", "['b', True]"),
        ("equals = \"{'a': 1}\"", "pd.Series({'a': 1})", "pd.Series({'b': 1})"),
        ("points = 1", "pd.DataFrame({'a': [1, None]})", "pd.DataFrame({'b': [1, None]})"),
        ("points = 1", "np.random.rand(2)", "np.random.rand(3)[1:]"),
    ],
)
def test_arrays_and_tables_compare_by_their_contents(grading, check, right, wrong):
    program = "import numpy as np, pandas as pd\nx = "
    toml = f'packages = ["pandas", "scikit-learn"]\n[[check]]\nvalue = "x"\n{check}'
    grade = grading(toml, program + right)
    assert grade(program + right + "\n").passed
    assert not grade(program + wrong).passed


def test_a_missing_package_gives_the_install_command_and_no_mark(write_exercise):
    exercise = grader.load(write_exercise('packages = ["not_here"]\n[[check]]', "print(1)"))
    with pytest.raises(MissingPackageError, match="pip install not_here"):
        grader.grade(exercise, "print(1)")


def test_scipy_comes_with_numpy_and_not_without_it(run):
    source = "from scipy import stats\nassert stats.mode([1, 2, 2]).mode == 2"
    assert run(source, packages=("numpy",)).stop is None
    assert run(source).stop.type == "ModuleNotFoundError"


def test_pandas_sees_the_programs_clock_and_files(run):
    source = """
        import pandas as pd
        assert pd.Timestamp.now().year == pd.Timestamp.today().year == 2001
        assert len(pd.read_csv("MARKS.CSV")) == 1
    """
    files = {"marks.csv": b"a\n1\n"}
    assert run(source, packages=("numpy", "pandas"), started=10**9, files=files).stop is None
